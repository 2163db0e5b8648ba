"""The words for what naval rule sets share: the field, the victory table, and the events of sim.space."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.page import Page, columns, figure, joined, line, place
from render.text.refusals import REFUSALS
from sim.core.events import Event
from sim.core.game import Scenario
from sim.core.names import counted, listed
from sim.core.status import Cause, Status
from sim.core.victory import Level
from sim.files.records import Record
from sim.space import events, jump
from sim.space.colours import GUARD_RANGE, PRIZE_CREW_RANGE
from sim.space.field import FATAL, Field
from sim.space.scenario import Entrance, NavalScenario

E = TypeVar("E", bound=Event)
Parts = tuple[str | Text | tuple[str, str], ...]

MOST_NAMED = 5
CAUSES = {
    Cause.FIRE: "enemy fire",
    Cause.MINE: "a mine",
    Cause.CORONA: "the corona",
    Cause.HEAT: "the sun's heat",
    Cause.FRICTION: "friction in the jump",
    Cause.JUMP: f"jumping at a speed above {jump.MAX_SPEED}",
    Cause.CARRIER: "what befell her carrier",
    Cause.COLLISION: "a collision",
    Cause.ACCIDENT: "an accident",
    Cause.OVERBURN: "overburn",
}
STRIKING = (
    "Striking the colours: at each threshold a ship may surrender. It is then steered by the enemy, "
    f'and neither fires nor is fired on. A captor within {PRIZE_CREW_RANGE:g}" puts a prize crew aboard. '
    f'With no captor within {GUARD_RANGE:g}", a struck ship returns to action, and a prize is recaptured if '
    "one of its own side is that near."
)


def of_kind(kind: type[E], happened: Sequence[Event]) -> list[E]:
    return [event for event in happened if isinstance(event, kind)]


def some_of(names: Sequence[str | Text], noun: str) -> list[str | Text]:
    """The first few of a long list, and a count of the rest."""
    if len(names) <= MOST_NAMED:
        return list(names)
    return [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} {noun}"]


def with_dice(scenario: Scenario, event: Event, parts: Parts) -> Text:
    """An event's sentence, from the words that follow its ship's name."""
    ship = getattr(event, "ship", None)
    subject = () if ship is None else (unit_name(scenario, ship), " ")
    return line(*subject, *parts, ".", (f" [{' '.join(map(str, event.dice))}]" if event.dice else "", "dim"))


def words_for(scenario: Scenario, event: Event) -> Parts:
    """Nothing, if it is no event of sim.space."""
    return _of_colours(scenario, event) or _of_craft(event) or _of_carrying(scenario, event)


def arrivals(record: Record, number: int) -> Iterator[Text]:
    for by_jump_point, verb in ((True, "Through the jump point"), (False, "Onto the field")):
        arrived = of_kind(events.Arrived, record.turns[number].events)
        if names := [unit_name(record.scenario, each.ship) for each in arrived if each.by_jump_point == by_jump_point]:
            yield line(f"{verb} {'comes' if len(names) == 1 else 'come'} ", joined(some_of(names, "others")), ".")


def entrance_notes(entrance: Entrance) -> list[str]:
    state = entrance.state
    notes = (
        "by the jump point" if entrance.by_jump_point else "",
        f"on turn {entrance.arrival_turn}" if entrance.arrival_turn > 1 else "",
        state.status.word if state.status not in (Status.ACTIVE, Status.WAITING) else "",
        counted(state.lapsed_strikes, "lapsed strike") if state.lapsed_strikes else "",
    )
    return list(filter(None, notes))


def victory_levels(scenario: NavalScenario) -> Page:
    victory = scenario.victory
    if not victory.levels:
        return [line("A side that holds the field wins. Otherwise the sign of the score decides.", indent=2)]
    page = columns(("Score", "Level"), [(_figures(level), level.name) for level in victory.levels], "><")
    return page + [
        line(f"Holding the field gains the {side} side {counted(shift, 'level')}.", indent=2)
        for side, shift in zip(scenario.sides, victory.field_shift, strict=True)
        if shift
    ]


def _of_carrying(scenario: Scenario, event: Event) -> Parts:
    match event:
        case events.Launched():
            rest = f", {event.count} of them, with {event.still_aboard} to come" if event.still_aboard else ""
            return "launches from ", unit_name(scenario, event.carrier), rest
        case events.Recovered():
            fighters = f" {counted(event.count, 'fighter')}" if scenario.units[event.ship].fighters else ""
            return f"lands{fighters} on ", unit_name(scenario, event.carrier)
        case events.LeftAboard():
            return f"goes off, leaving {counted(event.count, 'fighter')} aboard ", unit_name(scenario, event.carrier)
        case events.Docked():
            return "docks with ", unit_name(scenario, event.carrier)
        case events.Undocked():
            return "undocks from ", unit_name(scenario, event.carrier)
        case events.ChargeTested(charged=True):
            return ("has charged her drive", "bold"), ", and will jump at the end of the next turn"
        case events.ChargeTested():
            return (f"is still charging her drive, having needed {event.need}+",)
        case events.Boarded():
            return ("is boarded", "bold"), " by troops from ", unit_name(scenario, event.boarder)
        case events.InitiativeWon():
            return "The ", side_name(scenario, event.side), " side wins the initiative"
    return ()


def _of_colours(scenario: Scenario, event: Event) -> Parts:
    match event:
        case events.ColoursTested(struck=True):
            return (("strikes her colours", "bold"),)
        case events.ColoursTested():
            return (f"fights on, where {event.need}+ would have struck",)
        case events.StrikeLapsed():
            return (f'has no enemy within {GUARD_RANGE:g}" to surrender to, and ', ("returns to action", "bold"))
        case events.PrizeTaken():
            return ("is taken", "bold"), " by a prize crew from ", unit_name(scenario, event.captor)
        case events.Recaptured():
            return ("is recaptured", "bold"), " by her own crew, with ", unit_name(scenario, event.rescuer), " near"
        case events.BreakOffOffered():
            return "The ", side_name(scenario, event.side), " side offers to break off"
    return ()


def _of_craft(event: Event) -> Parts:
    match event:
        case events.OrderRefused():
            return ((REFUSALS[event.reason], "yellow"),)
        case events.Arrived():
            return ("comes through the jump point" if event.by_jump_point else "arrives",)
        case events.Exposed():
            return (f"rolls for {CAUSES[event.cause]}",)
        case events.Damaged():
            return (f"takes {event.points} from {CAUSES[event.cause]}",)
        case events.Destroyed():
            return ("is destroyed", "bold"), f" by {CAUSES[event.cause]}"
        case events.JumpedOut():
            return (("jumps out", "bold"),)
        case events.Withdrew():
            return (("leaves the field", "bold"),)
    return ()


def field_rules(field: Field) -> list[str]:
    rules = []
    if field.corona:
        bands = [
            f"{'is destroyed' if band.damage == FATAL else f'takes {band.damage}'} at x <= {band.up_to:g}"
            for band in reversed(field.corona)
        ]
        rules.append(f"Corona: at the end of a turn a ship {listed(bands)}.")
    if field.heat:
        bands = [
            f"{f'1 point, one time in {band.die},' if band.only_on_one else f'1d{band.die}'} "
            f"at {band.above:g} < x <= {band.up_to:g}"
            for band in field.heat
        ]
        rules.append(f"Set-up: before the game a deployed ship or mine takes {listed(bands)}. A point destroys a mine.")
    if (point := field.jump_point).exists:
        rules.append(
            f"Jump point: at {place(point.x, point.y)}. A ship that enters faster than {jump.SAFE_ENTRY_SPEED} takes "
            f"1d{jump.FRICTION_DIE}, or 2d{jump.FRICTION_DIE} above {jump.ONE_DIE_SPEED}, up to its speed less "
            f'{jump.SAFE_ENTRY_SPEED}. To leave, order a jump and end the turn within {point.radius:g}" at speed '
            f"{jump.MIN_SPEED} to {jump.MAX_SPEED}; any faster destroys the ship."
        )
    return rules


def _figures(level: Level) -> str:
    if level.at_least is not None:
        return f"{figure(level.at_least)} or more"
    return "in between" if level.at_most is None else f"{figure(level.at_most)} or less"
