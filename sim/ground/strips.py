"""The pieces by strip of the map, so that finding those near a hex need not pass over them all."""

from collections import defaultdict
from collections.abc import Sequence

from sim.core.status import Status
from sim.ground.grid import STRIDE, Hex
from sim.ground.piece import Piece

WIDTH = 4 * STRIDE


class Strips:
    def __init__(self, cast: Sequence[Piece]) -> None:
        self._cast, self._places = cast, {piece.id: place for place, piece in enumerate(cast)}
        self._strips: defaultdict[int, list[int]] = defaultdict(list)  # of places in the cast
        for place, piece in enumerate(cast):
            self._strips[piece.hex // WIDTH].append(place)

    def put(self, piece: Piece, spot: Hex) -> None:
        if spot // WIDTH != piece.hex // WIDTH:
            self._strips[piece.hex // WIDTH].remove(self._places[piece.id])
            self._strips[spot // WIDTH].append(self._places[piece.id])
        piece.hex = spot

    def near(self, spot: Hex, columns: int) -> list[Piece]:
        """Those on the field within so many columns, in the cast's order."""
        west, east, places = spot - (columns + 1) * STRIDE, spot + (columns + 1) * STRIDE, list[int]()
        for strip in range(west // WIDTH, east // WIDTH + 1):
            places += self._strips.get(strip, ())
        pieces = map(self._cast.__getitem__, sorted(places))
        return [piece for piece in pieces if west < piece.hex < east and piece.status is Status.ACTIVE]
