"""Reading a ground scenario's data."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, plainly_keyed
from sim.core.scenario import HEADING_KEYS, Heading, Unit, Vocabulary
from sim.ground.board import Board
from sim.ground.choosing import Context
from sim.ground.grid import place_of
from sim.ground.maps import read_board
from sim.ground.piece import Card
from sim.ground.profile import Profile
from sim.ground.roster import GroundRoster, Muster
from sim.ground.scenario import GroundScenario, Stage
from sim.ground.specials.special import Special
from sim.ground.terms import VICTORY_KEYS, read_terms
from sim.ground.terrain import Structure

MAX_SPECIALS = 50
CLAUSES = (
    *("move to", "hold", "face", "jump", "sprint", "close to", "keep", "intercept", "exit", "withdraw", "attack"),
    *("fire at", "prefer", "fire at will", "hold fire", "challenge", "refuse challenge"),
)


class Reading(NamedTuple):
    stage: Stage
    sides: tuple[str, ...]
    units: tuple[Unit, ...]
    cards: tuple[Card, ...]
    data: dict[str, Any]  # with only the designs and maps that it uses


def read_scenario(profile: Profile, heading: Heading, file: Entry) -> GroundScenario:
    reading = read_stage(profile, file, heading.title, heading.turn_limit, 0)
    fields = scenario_fields(profile, attrs.evolve(heading, data=reading.data), [reading], file)
    return GroundScenario(**fields, levels=reading.stage.victory.levels)


def scenario_fields(profile: Profile, heading: Heading, readings: Sequence[Reading], file: Entry) -> dict[str, Any]:
    units, boards = tuple(unit for each in readings for unit in each.units), [each.stage.board for each in readings]
    size = max(board.columns for board in boards), max(board.rows for board in boards)
    clauses = (*CLAUSES, *profile.clauses, "auto")
    return {
        "heading": heading,
        "sides": readings[0].sides,
        "units": units,
        "contacts": units,
        "has_fog": False,
        "mines": (),
        "settings": readings[0].stage.scale.settings,
        "vocabulary": Vocabulary(clauses, "hexside", tuple(profile.kinds), (), is_on_hexes=True, map_size=size),
        "warnings": tuple(sorted(set(file.problems.warnings))),
        "cards": tuple(card for each in readings for card in each.cards),
        "nouns": profile.kinds,
        "stages": tuple(each.stage for each in readings),
    }


def read_stage(profile: Profile, file: Entry, title: str, turn_limit: int, first: int) -> Reading:
    """Its units are numbered from `first`."""
    keys = ("options", "field", "maps", "designs", "sides", "special_rules", *VICTORY_KEYS)
    table = file.table([*HEADING_KEYS, *keys])
    table["sides"] = _with_ships_as_units(table["sides"])
    scale, (bare_board, sheets) = profile.read_options(table["options"]), read_board(table["field"], table["maps"])
    designs = table["designs"].catalogue(lambda entry: entry)
    roster = GroundRoster(profile=profile, scale=scale, board=bare_board, designs=designs, first=first)
    for key in (key for key, entry in designs.items() if entry.file == file.file):
        roster.card_of(key)  # a borrowed one is read only if it is used
    roster.read(table["sides"])
    units = dict(enumerate(roster.units, first))
    context = Context(sides=tuple(roster.sides), units=units, nouns=profile.kinds, board=bare_board, scale=scale)
    specials, structures = _read_specials(profile, table["special_rules"], context)
    victory = read_terms(table, attrs.evolve(context, structures=frozenset(each.terrain for each in structures)))
    board = bare_board.with_structures(structures) if structures else bare_board
    stage = Stage(
        title=title,
        scale=scale,
        bare_board=bare_board,
        board=board,
        structures=structures,
        zones=tuple(roster.zones),
        starts=Muster(roster, board, lambda unit: any(rule.allows_hiding(unit) for rule in specials)).starts(),
        parties=roster.parties(),
        specials=specials,
        victory=victory,
        turn_limit=turn_limit,
        blinding_woods=profile.blinding_woods,
    )
    data = plainly_keyed(file.bare()) | {"sides": table["sides"].bare()}
    for key, used in (("designs", roster.cards.keys()), ("maps", sheets)):
        if key in data:
            data[key] = {name: each for name, each in data[key].items() if fold(name) in used}
    return Reading(stage, context.sides, tuple(roster.units), tuple(each.card for each in roster.listings), data)


def _with_ships_as_units(sides: Entry) -> Entry:
    """A ground file may list its units as a naval one does."""

    def renamed(side: Entry) -> Entry:
        if not isinstance(side.value, dict) or "units" in map(fold, side.value):
            return side
        return attrs.evolve(side, value={"units" if fold(k) == "ships" else k: v for k, v in side.value.items()})

    return attrs.evolve(sides, value=list(map(renamed, sides.value))) if isinstance(sides.value, list) else sides


def _read_specials(
    profile: Profile, entry: Entry, context: Context
) -> tuple[tuple[Special, ...], tuple[Structure, ...]]:
    specials: list[Special] = []
    structures: dict[int, Structure] = {}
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
    return tuple(specials), tuple(structures.values())


def _add_structures(structures: dict[int, Structure], special: Special, entry: Entry, board: Board) -> None:
    for each in special.structures():
        cell, place = board.cells[each.hex], "{},{}".format(*place_of(each.hex))
        if each.hex in structures:
            entry.refuse(f"there are two structures at {place}; expected one to a hex")
        elif cell.floor < cell.level or cell.terrain.word == "wall":
            entry.refuse(f"a {each.terrain.word} cannot stand at {place}, in {cell.terrain.word}")
        structures[each.hex] = each
