"""A Full Thrust scenario's forces, field and victory table, from the same data that plays and scores it."""

from collections import Counter
from collections.abc import Iterable

from render.text.names import unit_name
from render.text.page import Page, columns, figure, heading, line, place
from sim.core.names import counted, listed
from sim.core.status import Status
from sim.core.victory import Level
from sim.fullthrust.ending import PURSUIT_TURNS
from sim.fullthrust.mines import MINE_DICE, MINE_RADIUS
from sim.fullthrust.scenario import FleetScenario, Placement, ShipState
from sim.space import jump
from sim.space.colours import GUARD_RANGE, PRIZE_CREW_RANGE
from sim.space.field import FATAL, Field

SOURCES = (
    (
        "Published",
        "Full Thrust, 2nd edition, with More Thrust's damage control and striking, and Age of Iridium's prizes, "
        "endings and aft fire. We know the two rulebooks only at second hand, from players' tools and letters.",
    ),
    (
        "From later editions",
        "the sweeping table; mines going off anywhere along a ship's path; one threshold check for several rows, "
        "one easier for each extra row.",
    ),
    (
        "Our rulings",
        "the order of a turn's phases, with simultaneous fire; exact halves for odd speeds; torpedoes hitting on "
        "3+, 4+, 5+ and 6 by 6\" band; a minesweeper's mass of 5; rounding uneven masses and prices up; mines "
        "attacking only active enemy ships, the earliest first; distances being inclusive; only active ships guarding "
        "or taking prizes; lapsed strikes adding up; the choice of target and of repairs for a ship with no order; "
        "the sum for being out of reach; withdrawing where there is no jump point; the turn limit. "
        "docs/full-thrust.md gives each in full.",
    ),
)


def brief(scenario: FleetScenario) -> Page:
    page = [text for side in range(len(scenario.sides)) for text in _force(scenario, side)]
    page += _designs(scenario)
    if rules := [*_field_rules(scenario.field), *_other_rules(scenario)]:
        page += heading("Special rules") + [line(rule, indent=2) for rule in rules]
    return page + _victory(scenario)


def whereabouts(state: ShipState) -> str:
    return f"{place(state.x, state.y)}, course {state.course}, speed {state.speed}"


def with_counts(names: Iterable[str]) -> list[str]:
    return [name if count == 1 else f"{count} x {name}" for name, count in Counter(names).items()]


def _force(scenario: FleetScenario, side: int) -> Page:
    numbers = [number for number, unit in enumerate(scenario.units) if unit.side == side]
    points = sum(scenario.units[number].points for number in numbers)
    rows = [
        (unit_name(scenario, number), scenario.units[number].design, _entrance(scenario.ships[number]))
        for number in numbers
    ]
    page = heading(f"{scenario.sides[side]}: {counted(len(numbers), 'ship')}, {counted(points, 'point')}")
    page += columns(("Ship", "Design", "Starts"), rows, "<<<")
    if mines := [mine for mine in scenario.mines if mine.side == side]:
        xs, ys = [mine.x for mine in mines], [mine.y for mine in mines]
        extent = f"from {place(min(xs), min(ys))} to {place(max(xs), max(ys))}"
        page.append(line(f"{counted(len(mines), 'mine')}, {extent}", indent=2))
    return page


def _entrance(ship: Placement) -> str:
    state = ship.state
    notes = (
        whereabouts(state),
        "by the jump point" if ship.by_jump_point else "",
        f"on turn {ship.arrival_turn}" if ship.arrival_turn > 1 else "",
        state.status.word if state.status not in (Status.ACTIVE, Status.WAITING) else "",
        f"{state.damage} damage" if state.damage else "",
        f"has lost {listed(with_counts(state.lost))}" if state.lost else "",
        counted(state.lapsed_strikes, "lapsed strike") if state.lapsed_strikes else "",
    )
    return ", ".join(filter(None, notes))


def _designs(scenario: FleetScenario) -> Page:
    page = heading("Designs")
    for design in dict.fromkeys(ship.design for ship in scenario.ships):
        figures = f"mass {design.mass}, thrust {design.thrust}, hull {design.hull} in {design.rows} rows"
        ftl = "" if design.has_ftl else ", no FTL drive"
        page.append(line((design.name, "italic"), f": {design.kind}, {figures}{ftl}, {design.points} points", indent=2))
        page.append(line(", ".join(with_counts(map(str, design.fittings))) or "no systems", indent=4))
    return page


def _field_rules(field: Field) -> list[str]:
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


def _other_rules(scenario: FleetScenario) -> list[str]:
    rules = []
    if scenario.mines:
        rules.append(
            f'Mines: one attacks with {MINE_DICE} beam dice the first active enemy to pass within {MINE_RADIUS:g}". '
            "A minesweeper may sweep in place of firing."
        )
    if scenario.options.striking:
        rules.append(
            "Striking the colours: at each threshold check a ship may surrender. It is then steered by the enemy, "
            f'and neither fires nor is fired on. A captor within {PRIZE_CREW_RANGE:g}" puts a prize crew aboard. '
            f'With no captor within {GUARD_RANGE:g}", a struck ship returns to action, and a prize is recaptured if '
            "one of its own side is that near."
        )
    return rules


def _victory(scenario: FleetScenario) -> Page:
    victory, sides = scenario.victory, scenario.sides
    page = heading("Victory")
    page.append(
        line(
            f"The score is the {sides[1 - victory.scored_for]} side's losses less the {sides[victory.scored_for]} "
            "side's: full points for a ship destroyed, struck or captured, and half for one that escapes.",
            indent=2,
        )
    )
    if victory.levels:
        page += columns(("Score", "Level"), [(_figures(level), level.name) for level in victory.levels], "><")
        for side, shift in zip(sides, victory.field_shift, strict=True):
            page += [line(f"Holding the field gains the {side} side {counted(shift, 'level')}.", indent=2)] * bool(
                shift
            )
    else:
        page.append(line("A side that holds the field wins. Otherwise the side that lost fewer points does.", indent=2))
    ending = (
        "The battle ends when only one side has active ships; when no ship has both thrust and weapons; when, out of "
        f"range, both sides break off or one could not be caught in {PURSUIT_TURNS} turns; or after turn "
        f"{scenario.heading.turn_limit}."
    )
    return [*page, line(ending, indent=2)]


def _figures(level: Level) -> str:
    if level.at_least is not None:
        return f"{figure(level.at_least)} or more"
    return "in between" if level.at_most is None else f"{figure(level.at_most)} or less"
