"""This module holds the map. It never changes: a structure that falls makes another."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

import attrs

from sim.ground.state.grid import STEPS, Edge, Hex, hex_at, place_of
from sim.ground.state.terrain import Cell, Structure, Terrain, cell_of

MAX_SIDE = 500
MAX_HEXES = 40_000


@attrs.frozen
class Board:
    columns: int
    rows: int
    cells: Mapping[Hex, Cell] = attrs.field(repr=False, hash=False)
    highest: int = attrs.field(init=False)
    steps: dict[Any, Any] = attrs.field(init=False, factory=dict, eq=False, repr=False)
    """This keeps what `paths` has worked out, by way of moving."""

    @highest.default
    def _find_highest(self) -> int:
        return max((cell.top for cell in self.cells.values()), default=0)

    def find(self, column: float, row: float) -> Hex | None:
        is_there = 1 <= column <= self.columns and 1 <= row <= self.rows and column % 1 == row % 1 == 0
        return hex_at(int(column), int(row)) if is_there else None

    @property
    def middle(self) -> Hex:
        return hex_at((self.columns + 1) // 2, (self.rows + 1) // 2)

    def around(self, spot: Hex) -> Iterator[Hex]:
        return (spot + step for step in STEPS if spot + step in self.cells)

    def gap(self, spot: Hex, edge: Edge) -> int:
        """Return the gap in hexes, which is 0 on the edge itself."""
        column, row = place_of(spot)
        return (row - 1, self.columns - column, self.rows - row, column - 1)[edge]

    def along(self, edge: Edge) -> list[Hex]:
        """Return the edge's hexes, clockwise."""
        columns, rows = range(1, self.columns + 1), range(1, self.rows + 1)
        places = ((columns, [1]), ([self.columns], rows), (columns[::-1], [self.rows]), ([1], rows[::-1]))[edge]
        return [hex_at(column, row) for column in places[0] for row in places[1]]

    def with_structures(self, structures: Iterable[Structure]) -> Self:
        built = {each.hex: cell_of(each.terrain, self.cells[each.hex].level, each.height) for each in structures}
        return attrs.evolve(self, cells={**self.cells, **built})

    def with_rubble(self, spots: Iterable[Hex]) -> Self:
        rubble = {spot: cell_of(Terrain.RUBBLE, self.cells[spot].level) for spot in spots}
        return attrs.evolve(self, cells={**self.cells, **rubble}) if rubble else self
