"""This module holds the hexes in which a unit could not attack one like itself.

They can be worked out a few to a frame.
"""

import functools
import itertools

from sim.ground.rules.sight import Eyes, Optics
from sim.ground.state.board import Board
from sim.ground.state.grid import Hex, within


class Shading:
    def __init__(self, board: Board, optics: Optics, start: Hex, height: int, reach: int) -> None:
        self._board, self._seen, eyes = board, {start}, Eyes(board, optics)
        near = (start + step for step in within(reach) if start + step in board.cells)
        self._looks = ((spot, eyes.look(start, height, spot, height)) for spot in near)

    def look_ahead(self, hexes: int | None) -> None:
        self._seen.update(spot for spot, sight in itertools.islice(self._looks, hexes) if sight)

    @functools.cached_property
    def unseen(self) -> frozenset[Hex]:
        self.look_ahead(None)
        return frozenset(self._board.cells.keys() - self._seen)
