"""The pieces by strip of the map, so that finding those near a hex need not pass over them all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sim.core.status import Status
from sim.ground.grid import STRIDE, Hex, length
from sim.ground.piece import Piece

COLUMNS = 4  # to a strip
WIDTH = COLUMNS * STRIDE
ACTIVE = Status.ACTIVE  # an enum's member is slow to look up


class Strips:
    def __init__(self, cast: Sequence[Piece]) -> None:
        self._places = {piece.id: place for place, piece in enumerate(cast)}
        self._strips: defaultdict[int, dict[int, Piece]] = defaultdict(dict)  # each by place in the cast
        for place, piece in enumerate(cast):
            self._strips[piece.hex // WIDTH][place] = piece

    def put(self, piece: Piece, spot: Hex) -> None:
        if spot // WIDTH != piece.hex // WIDTH:
            place = self._places[piece.id]
            self._strips[spot // WIDTH][place] = self._strips[piece.hex // WIDTH].pop(place)
        piece.hex = spot

    def near(self, spot: Hex, columns: int) -> list[Piece]:
        """Those on the field within so many columns, in the cast's order."""
        west, east = _bounds(spot, columns)
        found = {
            place: piece
            for strip in range(west // WIDTH, east // WIDTH + 1)
            for place, piece in self._strips[strip].items()
            if west < piece.hex < east and piece.status is ACTIVE
        }
        return [found[place] for place in sorted(found)]

    def by_range(self, spot: Hex, columns: int, side: int, are_friends: bool = False) -> Iterator[Piece]:
        """A side's known enemies, or its own, on the field within so many columns. Ties go in the cast's order.

        It works outwards a strip at a time, and only as far as it is asked. No piece may move meanwhile.
        """
        home, (west, east) = spot // WIDTH, _bounds(spot, columns)
        found: list[tuple[int, int, Piece]] = []
        for out in range(columns // COLUMNS + 2):
            found += [
                (length(other.hex - spot), place, other)
                for strip in {home - out, home + out}
                for place, other in self._strips[strip].items()
                if (other.side == side if are_friends else other.side != side and not other.is_hidden)
                if other.status is ACTIVE and west < other.hex < east
            ]
            found.sort(reverse=True)
            while found and found[-1][0] <= out * COLUMNS:  # so none in a further strip can be as near
                yield found.pop()[-1]
        yield from (other for _, _, other in reversed(found))


def _bounds(spot: Hex, columns: int) -> tuple[int, int]:
    return spot - (columns + 1) * STRIDE, spot + (columns + 1) * STRIDE
