"""This module writes a sentence for each event of sim.space."""

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.naval.refusals import REFUSALS
from render.text.page import line
from sim.core.events import Damaged, Destroyed, Event, InitiativeWon, Withdrew
from sim.core.names import counted
from sim.core.scenario import Scenario
from sim.core.status import Cause
from sim.space import events, jump
from sim.space.colours import GUARD_RANGE

Parts = tuple[str | Text | tuple[str, str], ...]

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
    Cause.STRANDED: "having nowhere to land in time",
    Cause.ASTEROID: "hitting an asteroid",
    Cause.ASTEROID_FIELD: "an asteroid field",
    Cause.DUST: "the dust",
    Cause.PLANET: "hitting a planet",
    Cause.POWER_CORE: "an exploding power core",
}


def with_dice(scenario: Scenario, event: Event, parts: Parts) -> Text:
    """Make an event's sentence from the words that follow its ship's name."""
    ship = getattr(event, "ship", None)
    subject = () if ship is None else (unit_name(scenario, ship), " ")
    return line(*subject, *parts, ".", (f" [{' '.join(map(str, event.dice))}]" if event.dice else "", "dim"))


def words_for(scenario: Scenario, event: Event) -> Parts:
    """Return the words for an event of sim.space, and nothing for any other."""
    return (
        _of_colours(scenario, event)
        or _of_craft(event)
        or _of_carrying(scenario, event)
        or _of_terrain(scenario, event)
    )


def _of_terrain(scenario: Scenario, event: Event) -> Parts:
    match event:
        case events.RockMet():
            need = f", needing {event.need}+" if 0 < event.need <= 6 else ", far too fast" * bool(event.need)
            return (("scrapes past an asteroid" if event.is_clear else "cannot clear an asteroid") + need,)
        case events.Swung():
            return (f"is pulled by the {event.body.word}, to course {event.course} and speed {event.speed}",)
        case events.LockTried():
            verb = "finds " if event.is_locked else "loses "
            return verb, unit_name(scenario, event.target), " in the dust"
    return ()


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
        case InitiativeWon():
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
        case events.SurrenderRefused():
            return "has her surrender refused, and ", ("fights on", "bold")
        case events.PrizeTaken():
            return ("is taken", "bold"), " by a prize crew from ", unit_name(scenario, event.captor)
        case events.Recaptured():
            return ("is recaptured", "bold"), " by her own crew, with ", unit_name(scenario, event.rescuer), " near"
        case events.BreakOffOffered():
            return "The ", side_name(scenario, event.side), " side offers to break off"
        case events.Identified(by=int(side)):
            return "is identified by the ", side_name(scenario, side), " side"
        case events.BrokeOff():
            return "The ", side_name(scenario, event.side), " side has lost too much, and ", ("breaks off", "bold")
    return ()


def _of_craft(event: Event) -> Parts:
    match event:
        case events.OrderRefused():
            return ((REFUSALS[event.reason], "yellow"),)
        case events.Arrived():
            return ("comes through the jump point" if event.by_jump_point else "arrives",)
        case events.ArrivalRolled():
            return (f"{'will arrive next turn' if event.is_coming else 'is delayed'}, needing {event.need}+",)
        case events.Identified():
            return ("is identified",)
        case events.Exposed():
            return (f"rolls for {CAUSES[event.cause]}",)
        case Damaged():
            return (f"takes {event.points} from {CAUSES[event.cause]}",)
        case Destroyed():
            return ("is destroyed", "bold"), f" by {CAUSES[event.cause]}"
        case events.JumpedOut():
            return (("jumps out", "bold"),)
        case Withdrew():
            return (("leaves the field", "bold"),)
    return ()
