"""This module holds a MegaMek .board map, as one of our mapsheets.

A hex of ours holds one terrain, so the rest are named as lost.
"""

import re
import shlex
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import attrs

from sim.core.entries import Entry
from sim.core.names import counted, fold, quote, straighten
from sim.core.problems import Problem, Problems, refusal
from sim.files.importers.blocks import as_number
from sim.files.importers.imported import Imported, as_name, numbered_lines
from sim.ground.loading.maps import LEVELS, is_within_limits, write_hex
from sim.ground.state.board import MAX_SIDE
from sim.ground.state.terrain import BUILDINGS, MAX_HEIGHT, Terrain

MAX_RECORD = 2000
MAX_LEVEL = 1_000_000
MAX_LOSSES = 1000
TREE_HEIGHT = 2


class Played(NamedTuple):
    terrains: tuple[Terrain, ...]  # by its level, from 1; the last serves for any higher
    is_exact: bool = True


PLAYED = {
    "building": Played(BUILDINGS),
    "impassable": Played((Terrain.WALL,), is_exact=False),
    "fuel_tank": Played((Terrain.LIGHT_BUILDING,), is_exact=False),
    "bridge": Played((Terrain.ROAD,), is_exact=False),
    "ice": Played((Terrain.CLEAR,), is_exact=False),
    "water": Played((Terrain.SHALLOW_WATER, Terrain.DEEP_WATER)),
    "road": Played((Terrain.ROAD,) * 4),
    "woods": Played((Terrain.LIGHT_WOODS, Terrain.HEAVY_WOODS)),
    "jungle": Played((Terrain.LIGHT_WOODS, Terrain.HEAVY_WOODS), is_exact=False),
    "rubble": Played((Terrain.RUBBLE,) * 5),
    "rough": Played((Terrain.ROUGH,)),
    "pavement": Played((Terrain.ROAD,)),
    **dict.fromkeys(("swamp", "mud", "magma"), Played((Terrain.ROUGH,), is_exact=False)),
}
"""Where a hex has several, the first of these counts. Ice counts only on water."""
DETAILS = re.compile(r".*fluff|incline_.*|cliff_bottom|bldg_elev|bridge_elev|bridge_cf|fuel_tank_.*")
"""These are artwork, and figures that are read with their terrain or lost with it."""


def read_board_file(text: str, file: str) -> Imported:
    problems = Problems()
    columns, rows, records = _read_records(text, file, problems)
    sheet = _Sheet()
    words = [sheet.read_hex(record) for record in records] + ["."] * (columns * rows - len(records))
    problems.raise_any()
    _check_labels(records, columns, rows)
    name, width = as_name(Path(file).stem), max(map(len, words))
    name = name if fold(name) else "board"
    lines = [
        " ".join(word.ljust(width) for word in words[at : at + columns]).rstrip()
        for at in range(0, len(words), columns)
    ]
    losses = [
        Problem(
            file, sheet.lines[loss], f"{loss[0]} is not modelled; {counted(count, 'hex', 'hexes')} played as {loss[1]}"
        )
        for loss, count in sheet.losses.items()
    ]
    unsupported = list(dict.fromkeys(what for what, _ in sheet.losses))
    return Imported(
        file=file,
        tables={"maps": {name: lines}},
        summaries=({"name": name, "kind": "map", "columns": columns, "rows": rows, "unsupported": unsupported},),
        warnings=tuple(sorted([*problems.warnings, *losses])),
    )


def _read_records(text: str, file: str, problems: Problems) -> tuple[int, int, list[Entry]]:
    """Return a board's columns, its rows, and the fields of each hex."""
    size: list[int] = []
    hexes: list[Entry] = []
    number, keyword = 0, ""
    for number, line in numbered_lines(text):
        keyword = re.split(r"[\s#]", line, maxsplit=1)[0].lower()
        if keyword == "end":
            break
        if keyword in ("size", "hex"):
            record = _split(Entry(line, keyword, file, number, problems))
            if (keyword == "size") == bool(size) or (size and len(hexes) == size[0] * size[1]):
                raise refusal(
                    f"{quote(line)} is out of place; expected one size, and then that many hexes", file, number
                )
            if size:
                hexes.append(record)
            else:
                size = _read_size(record)
    if not size:
        number, line = next(numbered_lines(text), (0, ""))
        cause = "looks like a unit, whose name should end in .blk" if line[:1] == "<" else f"starts with {quote(line)}"
        raise refusal(f'this is no MegaMek board, which has a line such as "size 16 17": it {cause}', file, number)
    if len(hexes) < size[0] * size[1]:
        short = f"it has {len(hexes):,} of its {size[0] * size[1]:,} hexes"
        if keyword != "end":
            raise refusal(f'the file is truncated: {short}, and no "end"', file, number)
        problems.warnings.append(Problem(file, number, f"{short}; the rest are played as clear"))
    return size[0], size[1], hexes


def _split(record: Entry) -> Entry:
    if len(record.value) > MAX_RECORD:
        raise refusal(f"the line is too long; the limit is {MAX_RECORD:,} characters", record.file, record.line)
    try:
        return attrs.evolve(record, value=shlex.split(straighten(record.value), comments=True)[1:])
    except ValueError:
        message = f"{quote(record.value)} has an open quote, so the file may be truncated; expected quotes in pairs"
        raise refusal(message, record.file, record.line) from None


def _read_size(record: Entry) -> list[int]:
    size = [_integer(record, "the size", word, 1, MAX_SIDE) for word in record.value]
    if len(size) != 2:
        record.refuse("size needs two numbers, the columns and the rows")
    elif not record.problems.faults:
        is_within_limits(record, *size)
    record.problems.raise_any()
    return size


def _integer(record: Entry, what: str, word: str, low: int = -MAX_LEVEL, high: int = MAX_LEVEL) -> int:
    return as_number(attrs.evolve(record, key=what, value=word)).integer(low, high)


def _check_labels(records: list[Entry], columns: int, rows: int) -> None:
    for index, record in enumerate(records if max(columns, rows) < 100 else ()):
        label = f"{index % columns + 1:02}{index // columns + 1:02}"
        if record.value[0].zfill(4) != label:
            record.warn(f"hex {quote(record.value[0])} is laid at {label}: as in MegaMek, hexes go by their order")
            return


@attrs.define
class _Sheet:
    losses: Counter[tuple[str, str]] = attrs.Factory(Counter)  # hexes, by what they lose and what they are played as
    lines: dict[tuple[str, str], int] = attrs.Factory(dict)  # the first of each

    def read_hex(self, record: Entry) -> str:
        if len(record.value) < 3 or len(record.value) > 4 or ":" in "".join(record.value[3:]):
            record.refuse('cannot read this hex, which may be truncated; expected such as hex 0101 0 "woods:1" ""')
            return "."
        level, found = _integer(record, "the hex's level", record.value[1]), _read_terrains(record)
        terrain, lost = _choose(found)
        level += found.get("bridge_elev", 0) if "bridge" in found and terrain == Terrain.ROAD else 0
        height = found.get("bldg_elev", found.get("fuel_tank_elev", 1)) if terrain in BUILDINGS else 0
        kept_level = min(max(level, LEVELS[0]), LEVELS[-1])
        kept_height = min(max(height, 1), MAX_HEIGHT) if terrain in BUILDINGS else 0
        losses = [(what, terrain.word) for what in lost]
        losses += [(f"a level beyond {kept_level}", f"level {kept_level}")] * (kept_level != level)
        losses += [(f"a height beyond {kept_height}", f"height {kept_height}")] * (kept_height != height)
        for loss in losses:
            self.losses[loss] += 1
            self.lines.setdefault(loss, record.line)
        if len(self.losses) > MAX_LOSSES:
            raise refusal(f"there are too many kinds of terrain; the limit is {MAX_LOSSES:,}", record.file, record.line)
        return write_hex(terrain, kept_level, kept_height)


def _read_terrains(record: Entry) -> dict[str, int]:
    """Return the level of each terrain. A road's exits are not kept, since ours join any beside them."""
    found = {}
    for item in filter(str.strip, record.value[2].split(";")):
        name, *fields = item.split(":")
        if not fold(name) or not fields:
            record.refuse(f"cannot read the terrain {quote(item)}; expected a name and a level, such as woods:1")
        else:
            name = as_name(fold(name).replace(" ", "_"))
            found[name] = _integer(record, f"the level of {name}", fields[0])
    return found


def _choose(found: dict[str, int]) -> tuple[Terrain, list[str]]:
    """Return what a hex is played as, and what that leaves out."""
    present = [name for name in PLAYED if found.get(name, 0) > 0 and (name != "ice" or "water" in found)]
    terrain, lost = Terrain.CLEAR, []
    if present:
        played, level = PLAYED[present[0]], found[present[0]]
        terrain = played.terrains[min(level, len(played.terrains)) - 1]
        if not played.is_exact or level > len(played.terrains):
            lost.append(f"{present[0]}:{level}" if played.is_exact else present[0])
    for name, level in found.items():
        is_paving = name == "pavement" and terrain in (Terrain.ROAD, *BUILDINGS)
        if (
            name in present[:1]
            or is_paving
            or DETAILS.fullmatch(name)
            or (name, level) == ("foliage_elev", TREE_HEIGHT)
        ):
            continue
        if name in present:
            lost.append(f"{name} with {present[0]}")
        else:
            lost.append(f"{name}:{level}" if name in ("water", "foliage_elev") else name)
    return terrain, lost
