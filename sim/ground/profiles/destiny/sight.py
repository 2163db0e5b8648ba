"""This module covers line of sight as the miniatures rules give it. Its hindrance is the terrain's modifier to hit."""

from sim.ground.rules.sight import Sight
from sim.ground.state.board import Board
from sim.ground.state.grid import Hex, lines_along
from sim.ground.state.terrain import BUILDINGS, WOODS, Terrain

HINDRANCE = {Terrain.LIGHT_WOODS: 1, Terrain.HEAVY_WOODS: 2}


def trace(board: Board, start: Hex, height: int, end: Hex, target_height: int) -> Sight | None:
    """A unit's height is both the levels and the hexes of woods that hide it. The target picks a side of a hexside."""
    cells, worst = board.cells, 0
    ceiling = min(cells[start].level + height, cells[end].level + target_height)
    for line in lines_along(end - start):
        between = [cells[start + step] for step in line if start + step in cells]
        is_walled = any(cell.level >= ceiling or cell.terrain in (*BUILDINGS, Terrain.WALL) for cell in between)
        if is_walled or sum(cell.terrain in WOODS for cell in between) >= min(height, target_height):
            return None
        worst = max(worst, sum(HINDRANCE.get(cell.terrain, 0) for cell in between))
    return Sight(worst + HINDRANCE.get(cells[end].terrain, 0), has_partial_cover=False)
