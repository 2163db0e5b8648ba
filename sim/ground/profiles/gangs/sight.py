"""This module covers sight in the underhive, by a rule of our own.

Its hindrance is 1 for partial cover and 2 for full.
"""

from sim.ground.rules.sight import Sight
from sim.ground.state.board import Board
from sim.ground.state.grid import Hex, length, lines_along
from sim.ground.state.terrain import BUILDINGS, WOODS, Terrain

FULL = 2
SOLID = frozenset((Terrain.WALL, Terrain.LOCKED_DOOR, *BUILDINGS))
LOW = frozenset((Terrain.BARRICADE, Terrain.ROUGH, *WOODS))
SHELTER = 2  # inches within which an obstacle or a ledge covers a fighter


def trace(board: Board, start: Hex, height: int, end: Hex, target_height: int) -> Sight | None:
    """Seen past a corner, a fighter is in full cover."""
    covers = [_cover_along(board, line, start, end) for line in lines_along(end - start)]
    if all(cover is None for cover in covers):
        return None
    cover = min(FULL, max(FULL if cover is None else cover for cover in covers))
    return Sight(cover, has_partial_cover=cover > 0)


def _cover_along(board: Board, line: tuple[int, ...], start: Hex, end: Hex) -> int | None:
    cells = board.cells
    low, high = sorted((cells[start].level, cells[end].level))
    cover, is_ledged = int(cells[end].terrain in LOW), False
    for step in line:
        if (cell := cells.get(start + step)) is None or (cell.terrain is Terrain.CLEAR and cell.level <= low):
            continue
        from_start, from_end = length(step), length(end - start - step)
        from_upper = from_end if cells[end].level == high else from_start
        if cell.terrain in SOLID or cell.level > high or (cell.level > low and from_upper > SHELTER):
            return None
        if cell.terrain is Terrain.DUCTWAY and min(from_start, from_end) > 1:
            return None
        is_ledged |= cell.level > cells[start].level
        cover += FULL * (cell.terrain is Terrain.DUCTWAY) + (
            cell.terrain in LOW and from_end <= SHELTER and from_start > 1
        )
    return cover + is_ledged
