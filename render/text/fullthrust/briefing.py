"""This writes a Full Thrust scenario's forces, field and victory table, from the same data that plays and scores it."""

from collections.abc import Sequence

from render.text.fullthrust.weapons import weapon_in_words
from render.text.names import force_in_words, unit_name
from render.text.naval.briefing import STILL_TO_WIN, STRIKING, entrance_notes, players_rules, victory_rules
from render.text.naval.objectives import objectives_brief
from render.text.naval.terrain import field_rules, terrain_table
from render.text.page import Page, columns, heading, line, place
from sim.core.names import counted, listed, with_counts
from sim.fullthrust.rules.docking import DOCKING_RANGE
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.ending import PURSUIT_TURNS
from sim.fullthrust.rules.fighters.combat import ATTACK_RANGE
from sim.fullthrust.rules.fighters.traits import full_endurance, move_of
from sim.fullthrust.rules.mines import MINE_DICE, MINE_RADIUS
from sim.fullthrust.rules.ordnance import salvo_radius
from sim.fullthrust.rules.systems import CORE, JAMMERS, SALVOS, SENSORS, Kind, is_among, kinds_of
from sim.fullthrust.state.capabilities import SALVO_RANGE
from sim.fullthrust.state.scenario import FleetScenario, Placement, ShipState
from sim.space.objectives import Aim

SOURCES = (
    (
        "Published",
        "Full Thrust, 2nd edition, with More Thrust's damage control, striking, asteroid fields, dust and orbits, "
        "and Age of Iridium's prizes, "
        "endings and aft fire. We know the two rulebooks only at second hand, from players' tools and letters.",
    ),
    (
        "From later editions",
        "the two Fleet Books, for a scenario of their designs; vector movement, if it is chosen; "
        "from Project Continuum, salvos, docking, gravity, ramming, collisions, laying mines "
        "and the Fleet Book's fighters; the sweeping table; "
        "mines going off anywhere along a ship's path; one threshold check for several rows, "
        "one easier for each extra row; the sensor ranges, for fog of war.",
    ),
    (
        "Our rulings",
        "the order of a turn's phases, with simultaneous fire; exact halves for odd speeds; torpedoes hitting on "
        "3+, 4+, 5+ and 6 by 6\" band; a minesweeper's mass of 5; rounding uneven masses and prices up; mines "
        "attacking only active enemy ships, the earliest first; distances being inclusive; only active ships guarding "
        "or taking prizes; lapsed strikes adding up; the choice of target and of repairs for a ship with no order; "
        "the sum for being out of reach; withdrawing where there is no jump point; the turn limit; "
        "striking by choice, and refusing a surrender; how missiles and fighters steer, and where point defence "
        "fires; what a dock is good for; objectives, teams, and how more than two sides score. "
        "The pages in docs/rules give each in full.",
    ),
)
FLEET_BOOK = (
    "Fleet Book: six arcs; each 6 on a beam die earns another, which screens and armour do not stop; "
    'torpedoes hit on 2+ at 6", and one worse for each 6" more.'
)
VECTORS = (
    "Vector movement: a ship drifts, whichever way she faces. Her main drive (MD) burns up to her thrust, and "
    "thrusters of half that pay for one rotation (TP, TS) and one push (PP, PS, PR), as in TP3,MD4."
)
FIGHTERS = (
    'Fighters: a standard group moves {:g}" a turn, attacks from '
    f'{ATTACK_RANGE:g}" and has endurance for '
    "{} attacks. Its carrier must hold steady to launch or recover it. Only point defence and fighters can hit it."
)
SALVO_RULE = (
    f'Salvos: one is fired before the ships move, at a point within {SALVO_RANGE:g}", and attacks the nearest enemy '
    'to end within {:g}" of it.'
)
ADVANCED_DRIVES = (
    "An advanced drive may use all its thrust to turn.",
    "An advanced drive rotates for nothing, and thrusts in any direction: AD4/2 is 4 toward 2 o'clock from the bow.",
)
LAYERS = (
    "Armour in layers is listed from the inside, and lost from the outside. Each reroll of a 6 begins a layer deeper."
)
SHROUDS = "A ship ordered to shroud has screen 2 against beams and plasma for the turn, and fires nothing at all."
ADVANCED_SCREENS = (
    "Advanced screens also count against packs, and take a point a level off each die of a torpedo or a missile."
)
SENSOR_RULE = "Under fog of war, a scan by enhanced sensors reads an enemy's damage on a 6, and by superior ones on 4+."
ECM_RULES = (
    "A ship ordered to jam stops ordinary scans, to her or from her, and takes a die off better ones. "
    'Area ECM covers 12".',
    'Each level of ECM takes 6" off the range of identifying its ship, and 1" off the reach of missiles and fighters. '
    'Area ECM, ordered by jam, covers friends within 6", and its ship cannot fire at ships.',
)
CORE_RULE = (
    "Core systems test at each threshold with 1 off the die. A bridge hit leaves a ship out of control, "
    "lost life support leaves her a hulk in a die of turns, "
    "and a damaged power core explodes on 5+ each turn unless mended or dumped."
)
DOCKING = (
    f'Docking: a ship that ends within {DOCKING_RANGE:g}" of a friend with a dock, moving as it does, may dock. She is '
    "then out of the fight, shares its fate, and is reloaded after a turn."
)


def brief(scenario: FleetScenario, sides: Sequence[int]) -> Page:
    page = [text for side in sides for text in _force(scenario, side)]
    ships = [ship for unit, ship in zip(scenario.units, scenario.ships, strict=True) if unit.side in sides]
    page += _designs(ships) + _weapons(ships) + terrain_table(scenario)
    if rules := [
        *field_rules(scenario),
        *_other_rules(scenario),
        *_rules_of_fittings(scenario),
        *players_rules(scenario, sides),
    ]:
        page += heading("Special rules") + [line(rule, indent=2) for rule in rules]
    return page


def how_to_win(scenario: FleetScenario, sides: Sequence[int]) -> Page:
    return objectives_brief(scenario) + _victory(scenario)


def whereabouts(state: ShipState) -> str:
    if state.group:
        return place(state.x, state.y)
    if state.vector is not None:
        motion = f"speed {state.speed} on {round(state.heading) % 360:03}\u00b0" if state.speed else "at rest"
        return f"{place(state.x, state.y)}, facing {state.course}, {motion}"
    return f"{place(state.x, state.y)}, course {state.course}, speed {state.speed}"


def _force(scenario: FleetScenario, side: int) -> Page:
    numbers = [number for number, unit in enumerate(scenario.units) if unit.side == side]
    rows = [
        (unit_name(scenario, number), scenario.units[number].design, _entrance(scenario, scenario.ships[number]))
        for number in numbers
    ]
    page = heading(
        f"{scenario.sides[side]}: {force_in_words(scenario, [scenario.units[number] for number in numbers])}"
    )
    page += columns(("Ship", "Design", "Starts"), rows, "<<<")
    if mines := [mine for mine in scenario.mines if mine.side == side]:
        xs, ys = [mine.x for mine in mines], [mine.y for mine in mines]
        extent = f"from {place(min(xs), min(ys))} to {place(max(xs), max(ys))}"
        page.append(line(f"{counted(len(mines), 'mine')}, {extent}", indent=2))
    return page


def _entrance(scenario: FleetScenario, ship: Placement) -> str:
    state = ship.state
    if state.carrier is not None:
        harm = f", {state.damage} {'short' if state.group else 'damage'}" * (state.damage > 0)
        return f"aboard {scenario.units[state.carrier].name}{harm}"
    notes = (
        whereabouts(state),
        *entrance_notes(ship),
        f"{state.damage} damage" if state.damage else "",
        f"has lost {listed(with_counts(state.lost))}" if state.lost else "",
        f"{state.armour_lost} armour lost" if state.armour_lost else "",
        "short of ammunition" if state.loads else "",
        "" if ship.bound_for is None else f"bound for {scenario.units[ship.bound_for].name}",
    )
    return ", ".join(filter(None, notes))


def _designs(ships: list[Placement]) -> Page:
    page = heading("Designs")
    for design in dict.fromkeys(ship.design for ship in ships if not ship.state.group):
        figures = f"mass {design.mass}, thrust {design.thrust}, hull {design.hull} in {design.rows} rows"
        figures += f", armour {' + '.join(map(str, design.layers))}" if design.armour else ""
        figures += ", advanced drive" * design.has_advanced_drive
        figures += f", {counted(design.docks, 'dock')}" if design.docks else ""
        ftl = "" if design.has_ftl else ", no FTL drive"
        page.append(line((design.name, "italic"), f": {design.kind}, {figures}{ftl}, {design.points} points", indent=2))
        page.append(line(", ".join(with_counts(map(str, design.fittings))) or "no systems", indent=4))
        if design.unsupported:
            page.append(line(f"unsupported, and left out: {listed(design.unsupported)}", indent=4))
    return page


def _weapons(ships: list[Placement]) -> Page:
    """Describe those that are not in the edition's own book."""
    weapons = {each.name: each for ship in ships if not ship.state.group for each in ship.design.models if each.source}
    lines = [
        line((name, "italic"), f" ({each.source}): {weapon_in_words(each)}.", indent=2)
        for name, each in weapons.items()
    ]
    return heading("Weapons") + lines if lines else []


def _rules_of_fittings(scenario: FleetScenario) -> list[str]:
    designs, is_later = scenario.designs, scenario.options.edition == Edition.FLEET_BOOK
    kinds = kinds_of(*{each.kind for design in designs for each in design.systems})
    applies = {
        ADVANCED_DRIVES[scenario.options.vector_movement]: any(design.has_advanced_drive for design in designs),
        LAYERS: any(design.layers[1:] for design in designs),
        SHROUDS: is_among(Kind.VAPOUR_SHROUD, kinds),
        ADVANCED_SCREENS: is_among(Kind.ADVANCED_SCREEN, kinds),
        SENSOR_RULE: kinds & SENSORS,
        ECM_RULES[is_later]: kinds & JAMMERS,
        CORE_RULE: kinds & CORE,
    }
    return [rule for rule, does in applies.items() if does]


def _other_rules(scenario: FleetScenario) -> list[str]:
    options, rules = scenario.options, []
    if options.edition == Edition.FLEET_BOOK:
        rules.append(FLEET_BOOK)
    if options.vector_movement:
        rules.append(VECTORS)
    if any(ship.state.group for ship in scenario.ships):
        rules.append(FIGHTERS.format(move_of(options.edition, 0), full_endurance(options.edition, 0)))
    if any(is_among(each.kind, SALVOS) for design in scenario.designs for each in design.fittings):
        rules.append(SALVO_RULE.format(salvo_radius(options.vector_movement)))
    if any(design.docks for design in scenario.designs):
        rules.append(DOCKING)
    if scenario.most_mines:
        rules.append(
            f'Mines: one attacks with {MINE_DICE} beam dice the first active enemy to pass within {MINE_RADIUS:g}". '
            "A minesweeper may sweep in place of firing."
        )
    if scenario.options.striking:
        rules.append(STRIKING)
    return rules


def _victory(scenario: FleetScenario) -> Page:
    names, favoured, has_objectives = scenario.contenders, scenario.victory.scored_for, scenario.has_written_objectives
    worth = "full points for a ship destroyed, struck or captured, and half for one that escapes"
    worth += ", unless to exit is her objective" * any(each.aim == Aim.EXIT for each in scenario.objectives)
    if not scenario.victory.scores_losses:
        score = "Only the objectives score."
    elif has_objectives or len(scenario.sides) > 2:
        score = f"Each side scores {'its objectives and ' * has_objectives}its enemies' losses: {worth}."
    else:
        score = f"The score is the {names[1 - favoured]} side's losses less the {names[favoured]} side's: {worth}."
    if any(ship.bound_for is not None for ship in scenario.ships):
        score += " A ship that docks where she is bound earns her side her points."
    if has_objectives and len(names) == 2:
        score += f" The score shown is the {names[favoured]} side's lead."
    escape = f" or one could not be caught in {PURSUIT_TURNS} turns" * (not scenario.field.has_edges)
    ending = (
        "The battle ends when only one side has active ships; when no ship has both thrust and weapons; when, out of "
        f"range, {'both' if len(scenario.sides) == 2 else 'all'} sides break off{escape}; or after turn "
        f"{scenario.heading.turn_limit}.{f' {STILL_TO_WIN}' * has_objectives}"
    )
    return [*heading("Victory"), line(score, indent=2), *victory_rules(scenario), line(ending, indent=2)]
