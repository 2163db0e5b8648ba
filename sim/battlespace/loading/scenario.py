"""This module reads a BattleSpace scenario's data: its options, field, sides and scoring."""

import attrs

from sim.battlespace.loading.condition import impose
from sim.battlespace.loading.damage import HARM_KEYS, Harm, inflict
from sim.battlespace.loading.designs import read_catalogue
from sim.battlespace.loading.scoring import usual_objectives
from sim.battlespace.loading.sides import FOR_TWO_SIDES, MAX_POINTS, TaskForceRoster
from sim.battlespace.rules.arcs import Arc
from sim.battlespace.rules.directed_fire import WEAPON_SETS
from sim.battlespace.rules.parts import Kind
from sim.battlespace.state.build import ship_as_built
from sim.battlespace.state.capabilities import update_capabilities
from sim.battlespace.state.scenario import Options, ShipState, TaskForceScenario
from sim.battlespace.state.ship import Worth
from sim.battlespace.state.snapshots import state_of
from sim.core.clauses import HEAT, Clause, Part, Takes
from sim.core.entries import Entry
from sim.core.hexes import ROW_HEIGHT, axial
from sim.core.orders import TaskKind
from sim.core.scenario import HEADING_KEYS, Heading, Option
from sim.core.unsupported import Unsupported, read_unsupported_option
from sim.space.clauses import BOARD, DOCK_WITH, FIRE_WEAPONS, LAUNCH, NAVAL_CLAUSES, RAM, UNDOCK
from sim.space.field import Edges, Field, MapSize, Region
from sim.space.hexmove import centre_of
from sim.space.loading.field import FIELD_KEYS, read_field
from sim.space.loading.objectives import ObjectiveReader
from sim.space.loading.terms import read_table, read_terms
from sim.space.scenario import read_fog
from sim.space.vocabulary import NavalVocabulary

MAX_MAP = 10_000
USUAL_POINTS = {Kind.JUMPSHIP: 10, Kind.WARSHIP: 10, Kind.DROPSHIP: 3, Kind.SMALL_CRAFT: 1, Kind.SQUADRON: 2}
"""These points are our own. A side with no scoring table gains them for a unit destroyed or taken."""
VOCABULARY = NavalVocabulary(
    (
        Clause("after", "turning after {hexes}", "after", Takes.NUMBER, part=Part.MOVE),
        Clause("then", "then {}", "then", Takes.MOVE, part=Part.MOVE),
        Clause("evade", "evade", "evade"),
        Clause("roll", "roll over", "roll", spelt="roll( over)?"),
        BOARD,
        RAM,
        LAUNCH,
        Clause(
            "scramble",
            "scramble {} past the safe rate",
            TaskKind.SCRAMBLE,
            Takes.FRIEND,
            bare="scramble( all)?",
            anyone="whatever can",
        ),
        Clause("recover", "recover {}", TaskKind.RECOVER, Takes.FRIEND, anyone="whatever can"),
        *(DOCK_WITH, UNDOCK, attrs.evolve(FIRE_WEAPONS, keyword="fire bay"), HEAT, *NAVAL_CLAUSES),
    ),
    "hexside",
    tuple(kind.word for kind in Kind),
    WEAPON_SETS,
    arcs=tuple(arc.word for arc in Arc),
    is_on_hexes=True,
    weapons_for_points=("screens",),
)


def read_scenario(heading: Heading, file: Entry) -> TaskForceScenario:
    table = file.table([*HEADING_KEYS, "options", "field", "weapons", "designs", "scoring", "victory", "sides"])
    options, has_fog, unsupported, settings = _read_options(table["options"])
    field, catalogue = _read_field(table["field"]), read_catalogue(table["weapons"], table["designs"])
    roster = TaskForceRoster(designs=catalogue.designs, field=field, unsupported=unsupported)
    roster.read(table["sides"])
    sides = tuple(roster.sides)
    if table["scoring"] and len(sides) > 2:
        table["scoring"].refuse(FOR_TWO_SIDES)
    victory = read_table(table, roster)
    signs = [1 if team == victory.scored_for else -1 for team in roster.teams]
    worths = [
        _read_worths(entry, -sign) for sign, entry in zip(signs, table["scoring"].table(sides).values(), strict=True)
    ]
    ships = [
        ship if ship.worth.is_objective else attrs.evolve(ship, worth=worths[unit.side][ship.kind])
        for unit, ship in zip(roster.units, roster.ships, strict=True)
    ]
    points = [max(abs(ship.worth.destroyed), abs(ship.worth.captured)) for ship in ships]
    with_troops = {unit.side for unit, ship in zip(roster.units, ships, strict=True) if ship.troops}
    can_capture = [options.striking or any(roster.teams[each] == team for each in with_troops) for team in roster.teams]
    reader = ObjectiveReader(roster, VOCABULARY.kinds, heading.turn_limit, can_capture)
    terms = read_terms(table["victory"], victory, reader, usual_objectives(roster.units, ships, signs))
    scenario = TaskForceScenario(
        heading=heading,
        units=tuple(attrs.evolve(unit, points=worth) for unit, worth in zip(roster.units, points, strict=True)),
        has_fog=has_fog,
        ships=tuple(ships),
        mines=(),
        weapons=catalogue.weapons,
        weapon_names=catalogue.weapon_names,
        options=options,
        settings=settings,
        vocabulary=VOCABULARY,
        warnings=tuple(sorted(set(file.problems.warnings))),
        **terms,
    )
    for number, keys in roster.starting_states.items():
        ships[number] = attrs.evolve(ships[number], state=_read_starting_state(scenario, number, keys))
    return attrs.evolve(scenario, ships=tuple(ships))


def _read_starting_state(scenario: TaskForceScenario, number: int, table: dict[str, Entry]) -> ShipState:
    if table["drift"] and not scenario.options.is_vector:
        table["drift"].refuse('drift is only for vector movement; remove it, or set movement = "vector"')
    ship = ship_as_built(scenario, number)
    others = [(each.name, n, each.side == ship.side) for n, each in enumerate(scenario.units) if n != number]
    friends, enemies = ({name: n for name, n, is_own in others if is_own == own} for own in (True, False))
    inflict(ship, Harm(*(table[key] for key in HARM_KEYS)))
    impose(ship, table, friends, enemies)
    update_capabilities(ship, scenario.weapons)
    return state_of(ship)


def _read_options(entry: Entry) -> tuple[Options, bool, Unsupported, tuple[Option, ...]]:
    table = entry.table(["movement", "capital_ranges", "bracketing", "striking", "fog_of_war", "unsupported"])
    unsupported = read_unsupported_option(table["unsupported"])
    has_fog, fog = read_fog(table["fog_of_war"])
    movement = table["movement"].choice({word: word for word in ("standard", "vector")}, "standard") or ""
    ranges = table["capital_ranges"].choice({word: word for word in ("long", "short")}, "long") or ""
    striking = table["striking"].flag(default=False)
    bracketing = table["bracketing"].flag(default=False)
    options = Options(
        is_vector=movement == "vector", has_short_ranges=ranges == "short", bracketing=bracketing, striking=striking
    )
    return (
        options,
        has_fog,
        unsupported,
        (
            Option("movement", movement, "standard or vector", "whether a craft always goes the way that it faces"),
            Option("capital_ranges", ranges, "long or short", "whether capital weapons reach twice as far as others"),
            Option("bracketing", bracketing, "true or false", "whether capital bays may trade damage for accuracy"),
            Option(
                "striking", striking, "true or false", "whether ships may strike their colours, as in Age of Iridium"
            ),
            fog,
            unsupported.option,
        ),
    )


def _read_field(entry: Entry) -> Field:
    table = entry.table([*FIELD_KEYS, "map"])
    field, map_size = read_field(table), MapSize()
    if table["map"] and table["map"].value is not False:
        size = [side.integer(1, MAX_MAP) for side in table["map"].items(2)]
        if len(size) == 2:
            map_size = MapSize(*size)
        else:
            table["map"].expect("[columns, rows]")
    edges = Edges(0, map_size.columns - 0.5, 0, (map_size.rows - 1) * ROW_HEIGHT) if map_size.columns else Edges()
    return Field(tuple(map(_centred_on_its_hex, field.regions)), map_size, edges)


def _centred_on_its_hex(region: Region) -> Region:
    x, y = centre_of(*axial(round(region.x), round(region.y)))
    return attrs.evolve(region, x=x, y=y)


def _read_worths(entry: Entry, sign: int) -> dict[Kind, Worth]:
    """Read what one side's units are worth, by kind."""
    if not entry:
        return {kind: Worth(destroyed=sign * points, captured=sign * points) for kind, points in USUAL_POINTS.items()}
    table = entry.table(["destroyed", "captured", "ends_without"])
    destroyed, captured = (
        [
            each.integer(-MAX_POINTS, MAX_POINTS, default=0)
            for each in table[fate].table(k.name.lower() for k in Kind).values()
        ]
        for fate in ("destroyed", "captured")
    )
    vital = table["ends_without"].choice({kind.word: kind for kind in Kind}) if table["ends_without"] else None
    return {kind: Worth(destroyed=destroyed[kind], captured=captured[kind], is_vital=kind == vital) for kind in Kind}
