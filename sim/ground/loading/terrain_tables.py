"""This module rolls for mapsheets on a table of terrain, as many as the forces call for."""

import math
from typing import NamedTuple

import attrs

from sim.core.dice import MAX_SEED, Dice, roll, seed_dice
from sim.core.entries import Entry
from sim.core.names import fold
from sim.core.scenario import Option
from sim.ground.state.board import MAX_SIDE

UNITS_TO_A_SHEET = 5
FACES = 6
MAP_STREAM = 2000  # of dice, which no battle rolls


class Rolled(NamedTuple):
    tables: set[str]  # folded names of what the scenario needs in order to roll again
    sheets: set[str]
    settings: list[Option]


def layout_for(units: int) -> tuple[int, int]:
    """Return the sheets across and deep: one for every five units, and enough more to make a nearly
    square rectangle.
    """
    count = max(1, -(-units // UNITS_TO_A_SHEET))
    return -(-count // math.isqrt(count)), math.isqrt(count)


def roll_for_sheets(table: dict[str, Entry], units: int) -> Rolled:
    """If the scenario's field has `terrain`, put `sheets` in its place, and take `map` out of its options."""
    field, options = table["field"].members(), table["options"].members()
    terrain = field.pop("terrain", None)
    others = [field.pop(key) for key in ("sheets", "map") if key in field]
    if terrain is None:
        return Rolled(set(), set(), [])
    if own := [each for each in others if each.file == table["field"].file]:
        if terrain.file == table["field"].file:
            own[0].refuse(f"the field has both terrain and {own[0].key}; keep one")
        return Rolled(set(), set(), [])
    names, dice = read_table(terrain, table["terrain_tables"]), Dice()
    seed = options.pop("map").integer(0, MAX_SEED) if "map" in options else 1
    seed_dice(dice, seed, MAP_STREAM)
    across, deep = layout_for(units)
    rows = [attrs.evolve(terrain, value=[names[roll(dice, FACES) - 1] for _ in range(across)]) for _ in range(deep)]
    field["sheets"] = attrs.evolve(table["field"], key="sheets", value=rows)
    table["field"] = attrs.evolve(table["field"], value={each.key: each for each in field.values()})
    if isinstance(table["options"].value, dict):
        table["options"] = attrs.evolve(table["options"], value={each.key: each for each in options.values()})
    setting = Option("map", seed, "any whole number", "the seed with which the mapsheets are rolled")
    return Rolled({fold(terrain.value)}, {fold(each.name()) for each in names}, [setting])


def read_table(name: Entry, tables: Entry) -> list[Entry]:
    """Reading cannot go on without the table."""
    known = {each.key: each for each in tables.members().values()}
    if not known:
        name.refuse('there is no table of terrain; add maps_from = ["mapsheets"], or [terrain_tables]')
    table = name.choice(known) if known else None
    sheets = [] if table is None else table.items(MAX_SIDE)
    if table is not None and len(sheets) != FACES:
        table.expect(f"the names of {FACES} mapsheets, one for each face of a die")
    if len(sheets) != FACES:
        name.problems.raise_any()
    return sheets
