"""This module covers line of sight, and cover."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import attrs

from sim.ground.state.board import Board
from sim.ground.state.grid import Hex, length, lines_along
from sim.ground.state.terrain import BUILDINGS, Cell, Terrain


class Sight(NamedTuple):
    hindrance: int  # hexes of woods in the way, the target's own among them; or under a rule of its own, a modifier
    has_partial_cover: bool


_shared_sight = functools.cache(Sight)  # a battle remembers many thousands, of a few kinds
PLAIN_SIGHT = Sight(0, False)


class Optics(NamedTuple):
    """Optics say how a profile sees."""

    blinding_woods: int = 1  # so many hexes of light woods block sight
    heavy_woods: int = 1  # each counts as so many of those
    are_low_buildings_blinding: bool = False
    trace: Callable[[Board, Hex, int, Hex, int], Sight | None] | None = None  # a rule of its own, in place of those


@attrs.define
class Eyes:
    """Eyes work out sight on one board, and remember the answers."""

    board: Board
    optics: Optics
    checks: int = 0  # how often it has been asked
    _known: dict[tuple[Hex, int, Hex, int], Sight | None] = attrs.Factory(dict)

    def look(self, start: Hex, height: int, end: Hex, target_height: int) -> Sight | None:
        """Look from a unit of one height to one of another, and return None if it cannot be seen."""
        self.checks += 1
        key = start, height, end, target_height
        if key not in self._known:
            self._known[key] = self.optics.trace(self.board, *key) if self.optics.trace else self._trace(*key)
        return self._known[key]

    def _trace(self, start: Hex, height: int, end: Hex, target_height: int) -> Sight | None:
        here, there = self.board.cells[start], self.board.cells[end]
        is_under = _is_submerged(here, height)
        if is_under != _is_submerged(there, target_height):
            return None
        worst, eye, head = PLAIN_SIGHT, _top(here, height), _top(there, target_height)
        for line in lines_along(end - start):  # the defender picks the side
            if is_under:
                sight = PLAIN_SIGHT if all(self._is_deep(start + step) for step in line) else None
            else:
                sight = self._along(line, start, eye, end, head)
            if sight is None:
                return None
            worst = sight if worst is PLAIN_SIGHT else max(worst, sight, key=_difficulty)
        is_tall = target_height > 1 and not is_under
        is_covered = worst.has_partial_cover or there.terrain == Terrain.SHALLOW_WATER
        return _shared_sight(worst.hindrance + there.is_foliage, is_tall and is_covered)

    def _along(self, line: tuple[int, ...], start: Hex, eye: int, end: Hex, head: int) -> Sight | None:
        cells, woods, hindering, is_covered = self.board.cells, 0, 0, False
        lowest, highest = min(eye, head - 1), max(eye, head)
        for step in line:
            cell = cells.get(start + step)
            if cell is None or cell.top < lowest:
                continue
            is_by_eye, is_by_head = length(step) == 1, length(end - start - step) == 1
            enough = min(eye if is_by_eye else highest, head if is_by_head else highest)
            solid = cell.level if cell.is_foliage else cell.top
            if solid >= enough or (self.optics.are_low_buildings_blinding and cell.terrain in BUILDINGS):
                return None
            if cell.top >= enough:
                woods += self.optics.heavy_woods if cell.terrain is Terrain.HEAVY_WOODS else 1
                hindering += not is_by_eye
            is_covered |= is_by_head and solid == head - 1 and eye <= head
        return _shared_sight(hindering, is_covered) if woods < self.optics.blinding_woods else None

    def _is_deep(self, spot: Hex) -> bool:
        return spot in self.board.cells and self.board.cells[spot].terrain == Terrain.DEEP_WATER


def _difficulty(sight: Sight) -> tuple[int, int]:
    return bool(sight.hindrance) + sight.has_partial_cover, sight.hindrance


def _is_submerged(cell: Cell, height: int) -> bool:
    return height > 1 and cell.floor + height <= cell.level


def _top(cell: Cell, height: int) -> int:
    """Only a 'Mech wades. Anything lower that is in a water hex is on its surface."""
    return (cell.floor if height > 1 else cell.level) + height
