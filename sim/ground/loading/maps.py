"""This module reads mapsheets, and lays them side by side."""

import re

from sim.core.entries import Entry
from sim.core.names import fold, listed, quote, straighten, suggest
from sim.ground.state.board import MAX_HEXES, MAX_SIDE, Board
from sim.ground.state.grid import hex_at
from sim.ground.state.terrain import BUILDINGS, DEPTHS, MAX_HEIGHT, Cell, Terrain, cell_of

LETTERS = {
    ".": Terrain.CLEAR,
    "=": Terrain.ROAD,
    "w": Terrain.LIGHT_WOODS,
    "h": Terrain.HEAVY_WOODS,
    "r": Terrain.ROUGH,
    "x": Terrain.RUBBLE,
    "s": Terrain.SHALLOW_WATER,
    "d": Terrain.DEEP_WATER,
    "#": Terrain.WALL,
    "l": Terrain.LIGHT_BUILDING,
    "b": Terrain.MEDIUM_BUILDING,
    "v": Terrain.HEAVY_BUILDING,
    "f": Terrain.HARDENED_BUILDING,
}
HEIGHTS = dict.fromkeys(BUILDINGS, 2) | {Terrain.LIGHT_BUILDING: 1}
"""These are the heights unless a hex gives its own, as b1^4 does."""
LEVELS = range(-9, 21)
CELLS = {
    f"{letter}{level}{f'^{height}' * bool(height)}": cell_of(
        terrain, int(level or 0), height or HEIGHTS.get(terrain, 0)
    )
    for letter, terrain in LETTERS.items()
    for level in ("", *map(str, LEVELS))
    for height in range(1 + MAX_HEIGHT * (terrain in BUILDINGS))
}
FIELD_KEYS = ("sheets", "map", "terrain", "dry")

Sheet = list[list[Cell]]


def read_board(field: Entry, maps: Entry) -> tuple[Board, set[str]]:
    """Return the board, and the folded names of the sheets that it uses. Without a board, reading cannot go on."""
    table, known = field.table(FIELD_KEYS), len(field.problems.faults)
    entries, used = maps.members(), set[str]()
    if table["sheets"] and table["map"] and table["sheets"].file == table["map"].file:
        table["map"].refuse("the field has both sheets and map; keep one")
    if table["map"] and not (table["sheets"] and table["sheets"].file == field.file):
        rows = _open_ground(table["map"])
    elif table["sheets"]:
        rows = _laid_out(table["sheets"], entries, used)
    else:
        field.refuse('the scenario has no map; expected [field] with sheets = [["NAME"]], terrain or map')
    if field.problems.faults[known:]:
        field.problems.raise_any()
    is_dry = table["dry"].flag(default=False)
    cells = {
        hex_at(column, row): cell_of(Terrain.CLEAR, cell.level) if is_dry and cell.terrain in DEPTHS else cell
        for row, line in enumerate(rows, 1)
        for column, cell in enumerate(line, 1)
    }
    return Board(len(rows[0]), len(rows), cells), used


def write_hex(terrain: Terrain, level: int, height: int) -> str:
    letter = next(letter for letter, meaning in LETTERS.items() if meaning == terrain)
    return f"{letter}{level or ''}" + f"^{height}" * (height != HEIGHTS.get(terrain, 0))


def _open_ground(entry: Entry) -> Sheet:
    size = [side.integer(1, MAX_SIDE) for side in entry.items(2)]
    if len(size) != 2:
        entry.expect("[columns, rows]")
        return []
    return [[CELLS["."]] * size[0]] * size[1] if is_within_limits(entry, *size) else []


def _laid_out(entry: Entry, maps: dict[str, Entry], used: set[str]) -> Sheet:
    """Each item is a row of sheets from west to east, or one sheet alone."""
    read: dict[str, Sheet] = {}
    rows: Sheet = []
    for band in entry.items(MAX_SIDE):
        sheets = []
        for name in [band] if isinstance(band.value, str) else band.items(MAX_SIDE):
            if (key := fold(name.name())) not in maps:
                hint = suggest(key, (each.key for each in maps.values())) if maps else "add maps_from or [maps]"
                name.refuse(f"unknown mapsheet {quote(name.name())}; {hint}")
                return []
            sheets.append(read.get(key) or read.setdefault(key, _read_sheet(maps[key])))
        if not sheets or not all(sheets):
            entry.problems.raise_any()
            break
        width = sum(len(sheet[0]) for sheet in sheets)
        if len({len(sheet) for sheet in sheets}) > 1 or (rows and width != len(rows[0])):
            band.refuse("these sheets do not make a rectangle; expected sheets of one size, and as many in each row")
        elif any(len(sheet[0]) % 2 for sheet in sheets[:-1]):
            band.refuse("a sheet with another to its east needs an even number of columns, or the hexes will not meet")
        elif is_within_limits(band, width, len(rows) + len(sheets[0])):
            rows += [[cell for part in parts for cell in part] for parts in zip(*sheets, strict=True)]
            continue
        return []
    if not rows:
        entry.expect('rows of names, such as [["Rolling Hills 1", "Rolling Hills 2"]]')
    used.update(read)
    return rows


def _read_sheet(entry: Entry) -> Sheet:
    sheet: Sheet = []
    for row in entry.items(MAX_SIDE):
        words = re.findall(r"\S-?[0-9]*(?:\^[0-9]*)?", straighten(row.text()).lower().replace(",", " "))
        if unknown := [word for word in words if word not in CELLS]:
            row.refuse(f"cannot read the hex {quote(unknown[0])}; expected {listed(LETTERS, 'or')}, and then any level")
        elif not words or (sheet and len(words) != len(sheet[0])):
            row.refuse(f"this row has {len(words)} hexes; expected {len(sheet[0]) if sheet else 'some'}")
        else:
            sheet.append([CELLS[word] for word in words])
    if entry.value == []:
        entry.expect('a list of rows, such as ". . w h1"')
    return sheet


def is_within_limits(entry: Entry, columns: int, rows: int) -> bool:
    if max(columns, rows) > MAX_SIDE or columns * rows > MAX_HEXES:
        entry.refuse(f"the map is too large; the limit is {MAX_SIDE} hexes a side, and {MAX_HEXES:,} in all")
        return False
    return True
