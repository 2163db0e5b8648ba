"""This writes a BattleSpace scenario's forces, field and scoring, from the same data that plays and scores it."""

from collections.abc import Sequence

from render.text.battlespace.sentences import hex_name
from render.text.names import force_in_words, unit_name
from render.text.naval.briefing import STILL_TO_WIN, STRIKING, entrance_notes, players_rules, victory_rules
from render.text.naval.objectives import objectives_brief
from render.text.naval.terrain import field_rules, terrain_table
from render.text.page import Page, columns, heading, line
from sim.battlespace.rules.arcs import Arc
from sim.battlespace.rules.design import Design, build_bays
from sim.battlespace.rules.parts import Kind
from sim.battlespace.state.scenario import ShipState, TaskForceScenario
from sim.battlespace.state.ship import Bay
from sim.core.names import listed
from sim.space.charging import FIRST_NEED

SOURCES = (
    (
        "Published",
        "the phases of BattleSpace's turn and its list of actions, and Twilight of the Clans' Overburn rule. "
        "We could not consult the BattleSpace rulebook beyond its contents page.",
    ),
    (
        "From later editions",
        "every table and figure for movement, control, fire, damage, point defence, launching and ramming "
        "is from Total Warfare and "
        "Strategic Operations, and the marine fight from Tactical Operations, all as MegaMek plays them.",
    ),
    (
        "Our rulings",
        "a turn each to dock and undock; docked DropShips neither firing, launching nor being fired on; squadrons "
        "keeping station while they launch; boarding by the roll to land; heat kept for each fighter; carried craft "
        "sharing their carrier's fate; the helmsman, and the choice of target for a unit with no order; the corona "
        "and striking on hexes; Full Thrust's terrain, at a hex to the inch; objectives and teams; "
        "fog of war, by Full Thrust's sensor ranges. docs/rules/battlespace.md gives each in full.",
    ),
)


def brief(scenario: TaskForceScenario, sides: Sequence[int]) -> Page:
    page = [text for side in sides for text in _force(scenario, side)]
    page += heading("Designs, with bays numbered as orders know them")
    shown = [number for number, unit in enumerate(scenario.units) if unit.side in sides]
    for number in {scenario.ships[number].designs: number for number in shown}.values():
        page += _design(scenario, number)
    page += terrain_table(scenario)
    if rules := [*_special_rules(scenario, sides), *players_rules(scenario, sides)]:
        page += heading("Special rules") + [line(rule, indent=2) for rule in rules]
    return page


def how_to_win(scenario: TaskForceScenario, sides: Sequence[int]) -> Page:
    return objectives_brief(scenario) + _victory(scenario, sides)


def whereabouts(state: ShipState) -> str:
    return _at(state.axial, state.course, state.speed)


def _at(axial: tuple[int, int], course: int, speed: int) -> str:
    return f"{hex_name(*axial)}, course {course}, speed {speed}"


def _force(scenario: TaskForceScenario, side: int) -> Page:
    rows = []
    for number, (unit, ship) in enumerate(zip(scenario.units, scenario.ships, strict=True)):
        state = ship.entrance.state
        notes = [_at(ship.axial, state.course, state.speed), *entrance_notes(ship.entrance)]
        if ship.carrier is not None:
            notes = [f"{'docked with' if ship.kind == Kind.DROPSHIP else 'aboard'} {scenario.units[ship.carrier].name}"]
        notes += ["damaged"] * ship.is_harmed
        notes += [f"with {ship.troops} points of troops"] * bool(ship.troops)
        if unit.side == side:
            rows.append((unit_name(scenario, number), unit.kind, ship.crew.word, ", ".join(notes), unit.design))
    force = force_in_words(scenario, [unit for unit in scenario.units if unit.side == side])
    return heading(f"{scenario.sides[side]}: {force}") + columns(
        ("Unit", "Kind", "Crew", "Starts", "Design"), rows, "<<<<<"
    )


def _design(scenario: TaskForceScenario, unit_number: int) -> Page:
    unit, ship = scenario.units[unit_number], scenario.ships[unit_number]
    first = ship.designs[0]
    figures = f"thrust {min(design.thrust for design in ship.designs)}, "
    if ship.kind == Kind.SQUADRON:
        figures += f"armour {'/'.join(str(design.hull) for design in ship.designs)}"
    else:
        armour = "/".join(str(points) for points in first.armour if points)
        figures += f"armour {armour}, structure {first.structure}, heat capacity {first.heat_capacity}"
    figures += "".join(
        f", {words}" for words in dict.fromkeys(each for design in ship.designs for each in _specials(design))
    )
    by_arc: dict[int, list[str]] = {}
    for number, bay in enumerate(build_bays(ship.designs), 1):
        by_arc.setdefault(bay.arc, []).append(f"({number}) {_contents(scenario, bay, ship.kind)}")
    bays = [line(f"{Arc(arc).word}: {', '.join(names)}", indent=4) for arc, names in by_arc.items()]
    if left_out := dict.fromkeys(system for design in ship.designs for system in design.unsupported):
        bays.append(line(f"unsupported, and left out: {listed(left_out)}", indent=4))
    bays += [
        line(f"idle: {why}", indent=4) for why in dict.fromkeys(each for design in ship.designs for each in design.idle)
    ]
    return [line((unit.design, "italic"), f": {figures}", indent=2), *bays]


def _specials(design: Design) -> list[str]:
    armour, cockpit = design.armour_type, design.cockpit
    words = {"a station": design.is_station, f"{armour.word} armour": armour, f"{cockpit.word} cockpit": cockpit}
    return [each for each, is_so in words.items() if is_so]


def _contents(scenario: TaskForceScenario, bay: Bay, kind: Kind) -> str:
    counts = [(mount.count, mount.weapon) for mount in bay.mounts]
    if kind == Kind.SQUADRON:
        counts = [(sum(count for count, _ in counts), counts[0][1])]
    names = [f"{count} x " * (count > 1) + scenario.weapon_names[weapon] for count, weapon in counts]
    return (" or " if bay.is_one_at_a_time else " + ").join(names)


def _special_rules(scenario: TaskForceScenario, sides: Sequence[int]) -> list[str]:
    map_size, rules = scenario.field.map_size, field_rules(scenario)
    if map_size.columns:
        rules.append(
            f"Map: {map_size.columns} by {map_size.rows} hexes, from 0,0 in the south-west, "
            "with rows running east and west. A unit that leaves it is withdrawn, and scores nothing"
            + (" but for an objective." if scenario.has_written_objectives else ".")
        )
    for unit, ship in zip(scenario.units, scenario.ships, strict=True):
        if ship.charges_from and (unit.side in sides or ship.worth.is_objective):
            rules.append(
                f"Countdown: {unit.name} rolls a die at the end of each turn from turn {ship.charges_from}, needing "
                f"{FIRST_NEED} at first and one less each turn. She jumps at the end of the turn after she makes it, "
                "unless her drive is disabled."
            )
    if any(unit.fighters for unit in scenario.units if unit.side in sides):
        rules.append("Overburn: fighters may run hotter than their sinks can shed, at a cost to their aim, or worse.")
    if scenario.options.bracketing:
        rules.append(
            "Bracketing: a bay of capital guns takes up to 3 off its number to hit, for a fifth of its damage each."
        )
    return rules + [STRIKING] * scenario.options.striking


def _victory(scenario: TaskForceScenario, sides: Sequence[int]) -> Page:
    points: dict[str, int] = {}
    endings = []
    for unit, ship in zip(scenario.units, scenario.ships, strict=True):
        worth, side = ship.worth, scenario.sides[unit.side]
        if worth.is_objective:
            fates = {"destroyed": worth.destroyed, "disabled": worth.disabled, "boarded": worth.captured}
            points |= {f"{unit.name} {fate}": value for fate, value in (fates | {"escapes": worth.escaped}).items()}
            endings.append(f"when {unit.name} is boarded, destroyed or gone")
        elif unit.side in sides:
            sign = 1 if len(scenario.sides) == 2 or not scenario.are_allies(unit.side, scenario.scored_for) else -1
            fates = {"destroyed": worth.destroyed, "taken": worth.captured} if scenario.victory.scores_losses else {}
            fates = {fate: sign * value for fate, value in fates.items()}
            points |= {f"Each {side} {unit.kind} {fate}": value for fate, value in fates.items() if value}
            endings += [f"when every {side} {unit.kind} is destroyed"] * worth.is_vital
    endings += ["when only one side has active units", f"after turn {scenario.heading.turn_limit}"]
    rows = [(f"{value:+}", what) for what, value in points.items()]
    has_objectives, favoured = scenario.has_written_objectives, scenario.contenders[scenario.victory.scored_for]
    page = heading("Victory") + (columns(("Points", "For"), rows, "><") if rows else [])
    if has_objectives and len(scenario.contenders) == 2:
        page.append(line(f"The score shown is the {favoured} side's lead.", indent=2))
    ending = f"The battle ends {listed(dict.fromkeys(endings), 'or')}.{f' {STILL_TO_WIN}' * has_objectives}"
    return [*page, *victory_rules(scenario), line(ending, indent=2)]
