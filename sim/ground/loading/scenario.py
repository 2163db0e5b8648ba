"""This module reads a ground scenario's data."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from sim.core.clauses import AUTO
from sim.core.entries import Entry
from sim.core.names import fold, plainly_keyed
from sim.core.roster import hold_to_limit
from sim.core.scenario import HEADING_KEYS, Heading, Unit
from sim.ground.clauses import GROUND_CLAUSES
from sim.ground.loading.deployment import Deployment
from sim.ground.loading.maps import read_board
from sim.ground.loading.sides import MAX_GROUND_UNITS, GroundRoster, Numbering
from sim.ground.loading.terrain_tables import roll_for_sheets
from sim.ground.loading.variants import choose_variants
from sim.ground.loading.victory import VICTORY_KEYS, read_terms
from sim.ground.profile import Profile
from sim.ground.specials.special import Special
from sim.ground.state.board import Board
from sim.ground.state.grid import hex_in_words
from sim.ground.state.piece import Card
from sim.ground.state.scenario import GroundScenario, Stage
from sim.ground.state.selection import Context
from sim.ground.state.terrain import BUILDINGS, Structure
from sim.ground.vocabulary import GroundVocabulary

MAX_SPECIALS = 50


class Reading(NamedTuple):
    stage: Stage
    sides: tuple[str, ...]
    units: tuple[Unit, ...]  # that have been in no earlier battle
    cards: tuple[Card, ...]
    data: dict[str, Any]  # with only the designs and maps that it uses


def read_scenario(profile: Profile, heading: Heading, file: Entry) -> GroundScenario:
    reading = read_stage(profile, file, heading.title, heading.turn_limit, Numbering(0, {}))
    fields = scenario_fields(profile, attrs.evolve(heading, data=reading.data), [reading], file)
    return GroundScenario(**fields, levels=reading.stage.victory.levels)


def scenario_fields(profile: Profile, heading: Heading, readings: Sequence[Reading], file: Entry) -> dict[str, Any]:
    units, boards = tuple(unit for each in readings for unit in each.units), [each.stage.board for each in readings]
    size = max(board.columns for board in boards), max(board.rows for board in boards)
    cards, has_blinds = tuple(card for each in readings for card in each.cards), readings[0].stage.scale.has_blinds
    added = dict.fromkeys(clause for each in readings for rule in each.stage.specials for clause in rule.clauses)
    clauses = (*GROUND_CLAUSES, *profile.clauses, *added, AUTO)
    return {
        "heading": heading,
        "sides": readings[0].sides,
        "units": units,
        "has_fog": has_blinds,
        "mines": readings[0].stage.mines,
        "settings": readings[0].stage.scale.settings,
        "vocabulary": GroundVocabulary(clauses, "hexside", tuple(profile.kinds), map_size=size),
        "warnings": tuple(sorted(set(file.problems.warnings))),
        "cards": cards,
        "nouns": profile.kinds,
        "stages": tuple(each.stage for each in readings),
    }


def read_stage(profile: Profile, file: Entry, title: str, turn_limit: int, numbering: Numbering) -> Reading:
    keys = ("options", "field", "maps", "terrain_tables", "designs", "sides", "special_rules", *VICTORY_KEYS)
    table = file.table([*HEADING_KEYS, *keys, "variants"])
    table["sides"], variants = with_units_unfolded(profile, table["sides"]), choose_variants(table, keys)
    rolled = roll_for_sheets(table, _count_units(table["sides"]))
    scale, (bare_board, sheets) = profile.read_options(table["options"]), read_board(table["field"], table["maps"])
    scale = attrs.evolve(scale, settings=(*variants, *rolled.settings, *scale.settings))
    if table["designs"] and not profile.has_designs:
        table["designs"].refuse(f"{profile.name} has no designs; each unit's design is written out")
        file.problems.raise_any()
    designs = table["designs"].catalogue(lambda entry: entry)
    roster = GroundRoster(profile=profile, scale=scale, board=bare_board, designs=designs, numbering=numbering)
    for key in (key for key, entry in designs.items() if entry.file == file.file):
        roster.card_of(key)  # a borrowed one is read only if it is used
    roster.read(table["sides"])
    context = Context(
        sides=tuple(roster.sides),
        units={each.number: each.unit for each in roster.listings},
        types={each.number: each.card.type_name for each in roster.listings},
        formations={each.number: each.formation for each in roster.listings},
        nouns=profile.kinds,
        board=bare_board,
        scale=scale,
    )
    specials, structures = _read_specials(profile, table["special_rules"], context)
    victory = read_terms(table, attrs.evolve(context, structures=frozenset(each.terrain for each in structures)))
    if profile.is_contest:
        victory = attrs.evolve(victory, is_contest=True)
        for key in (key for key in ("victory", "scoring", "claims", "multipliers") if table[key]):
            table[key].refuse(f"{profile.name} has its own victory points; remove {key}")
    board = bare_board.with_structures(structures) if structures else bare_board
    is_dark = any(rule.brings_darkness for rule in specials)
    stage = Stage(
        title=title,
        scale=scale,
        bare_board=bare_board,
        board=board,
        structures=structures,
        zones=tuple(roster.zones),
        starts=Deployment(roster, board, specials).starts(),
        parties=roster.parties(),
        specials=specials,
        victory=victory,
        turn_limit=turn_limit,
        optics=profile.optics(is_dark),
        is_dark=is_dark,
        mines=tuple(roster.mines),
        camps=tuple(roster.camps),
    )
    if deployer := next((rule for rule in specials if rule.deploys), None):
        for each in [e for e in roster.listings if len(stage.starts[e.number].zone.hexes) < len(board.cells)][:1]:
            each.entry.refuse(
                f'the rule "{deployer.title}" deploys {each.unit.name}; remove its or its side\'s deployment'
            )
    for each in (each for each in roster.listings if each.table["position"]):
        if fault := stage.why_cannot_start(each.unit.side, each.card, stage.starts[each.number].hex):
            each.table["position"].refuse(f"{each.unit.name} {fault}")
    data = plainly_keyed(file.bare()) | {"sides": table["sides"].bare()}
    for key, used in (
        ("designs", roster.cards.keys()),
        ("maps", sheets | rolled.sheets),
        ("terrain_tables", rolled.tables),
    ):
        if key in data:
            data[key] = {name: each for name, each in data[key].items() if fold(name) in used}
    new = [each for each in roster.listings if each.number >= numbering.first]
    data = {key: value for key, value in data.items() if value or key != "terrain_tables"}
    return Reading(stage, context.sides, tuple(each.unit for each in new), tuple(each.card for each in new), data)


def _count_units(sides: Entry) -> int:
    """Units are counted before they are read, so this passes over whatever is amiss."""

    def within(entry: Entry, key: str) -> list[Entry]:
        found = entry.value.items() if isinstance(entry.value, dict) else ()
        return next((each.value for name, each in found if fold(name) == key and isinstance(each.value, list)), [])

    units = (unit for side in (sides.value if isinstance(sides.value, list) else ()) for unit in within(side, "units"))
    return min(MAX_GROUND_UNITS, sum(len(within(unit, "names")) or 1 for unit in units))


def with_units_unfolded(profile: Profile, sides: Entry) -> Entry:
    """A ground file may call them ships, as a naval one does."""

    def unfolded(units: Entry) -> Entry:
        if not isinstance(units.value, list) or len(units.value) > MAX_GROUND_UNITS:
            return units
        tables: list[Entry] = []
        for each in units.value:
            tables += profile.unfold(each)
            hold_to_limit(len(tables) - 1, MAX_GROUND_UNITS, "units", each)
        return attrs.evolve(units, value=tables)

    def tidied(side: Entry) -> Entry:
        if not isinstance(side.value, dict):
            return side
        key = next((key for name in ("units", "ships") for key in side.value if fold(key) == name), None)
        members = {
            "units" if name == key else name: unfolded(e) if name == key else e for name, e in side.value.items()
        }
        return attrs.evolve(side, value=members)

    return attrs.evolve(sides, value=list(map(tidied, sides.value))) if isinstance(sides.value, list) else sides


def _read_specials(
    profile: Profile, entry: Entry, context: Context
) -> tuple[tuple[Special, ...], tuple[Structure, ...]]:
    specials: list[Special] = []
    structures = {
        spot: Structure(
            name=cell.terrain.word,
            hex=spot,
            terrain=cell.terrain,
            height=cell.top - cell.level,
            strength=profile.building_strength(cell.terrain, context.scale),
        )
        for spot, cell in context.board.cells.items()
        if cell.terrain in BUILDINGS
    }
    for each in entry.items(MAX_SPECIALS):
        named = each.members().get("rule", attrs.evolve(each, key="rule", value=None))
        if isinstance(named.value, str):
            named = attrs.evolve(named, value=fold(named.value).replace("honor", "honour"))
        if (kind := named.choice(profile.specials)) is None:
            continue
        table = each.table(["rule", "name", *kind.keys])
        title = table["name"].name() if table["name"] else named.value
        specials.append(kind(title=title, number=len(specials), **kind.read(table, context)))
        _add_structures(structures, specials[-1], each, context.board)
    entry.problems.raise_any()
    for title, standing in profile.standing_rules(context.scale).items():
        specials.append(standing(title=title, number=len(specials)))
    return tuple(specials), tuple(structures.values())


def _add_structures(structures: dict[int, Structure], special: Special, entry: Entry, board: Board) -> None:
    for each in special.structures():
        cell, place = board.cells[each.hex], hex_in_words(each.hex)
        if each.hex in structures:
            entry.refuse(f"there are two structures at {place}; expected one to a hex")
        elif cell.floor < cell.level or cell.terrain.word == "wall":
            entry.refuse(f"a {each.terrain.word} cannot stand at {place}, in {cell.terrain.word}")
        structures[each.hex] = each
