"""This holds the pieces by side and strip of the map, so that finding those near a hex need not pass over them all."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import attrs

from sim.core.status import Status
from sim.ground.state.grid import STRIDE, Hex, centre_of, length
from sim.ground.state.piece import Piece

WIDTH = 4 * STRIDE  # of a strip
SWEEP = 10  # columns by which a search widens at a time
ACTIVE = Status.ACTIVE  # an enum's member is slow to look up


@attrs.define
class Force:
    strips: defaultdict[int, dict[int, Piece]] = attrs.Factory(lambda: defaultdict(dict))  # each by place in the cast
    south: float = math.inf  # as far as any of them has been
    north: float = -math.inf

    def file(self, place: int, piece: Piece) -> None:
        self.strips[piece.hex // WIDTH][place] = piece
        northing = centre_of(piece.hex)[1]
        self.south, self.north = min(self.south, northing), max(self.north, northing)


class Strips:
    def __init__(self, cast: Sequence[Piece], sides: int) -> None:
        self._places = {piece.id: place for place, piece in enumerate(cast)}
        self._forces = [Force() for _ in range(sides)]
        self._opposing = [[other for other in self._forces if other is not force] for force in self._forces]
        for place, piece in enumerate(cast):
            self._forces[piece.side].file(place, piece)

    def put(self, piece: Piece, spot: Hex) -> None:
        place, force = self._places[piece.id], self._forces[piece.side]
        del force.strips[piece.hex // WIDTH][place]
        piece.hex = spot
        force.file(place, piece)

    def near(self, spot: Hex, columns: int) -> list[Piece]:
        """Return the pieces on the field within so many columns, in the cast's order."""
        west, east = _bounds(spot, columns)
        found = {
            place: piece
            for strip in _strips_within(spot, columns)
            for force in self._forces
            for place, piece in force.strips[strip].items()
            if west < piece.hex < east and piece.status is ACTIVE
        }
        return [found[place] for place in sorted(found)]

    def held(self, piece: Piece, distance: int, are_friends: bool) -> set[Hex]:
        """Return the hexes within that range of it in which its known enemies are on the ground, or its friends."""
        here, strips = piece.hex, _strips_within(piece.hex, distance)
        return {
            other.hex
            for force in self._searched(piece.side, are_friends)
            for strip in strips
            for other in force.strips[strip].values()
            if length(other.hex - here) <= distance and other.status is ACTIVE and not other.card.is_flying
            if (other is not piece if are_friends else not other.is_hidden)
        }

    def by_range(self, spot: Hex, columns: int, side: int, are_friends: bool = False) -> Iterator[Piece]:
        """Return a side's known enemies, or its own, on the field within so many columns. Ties go in the cast's order.

        It works outwards, and only as far as it is asked. No piece may move meanwhile.
        """
        forces, northing = self._searched(side, are_friends), centre_of(spot)[1]
        gap = min(max(force.south - northing, northing - force.north) for force in forces)
        (west, east), searched = _bounds(spot, columns), range(0)
        found: list[tuple[int, int, Piece]] = []
        for radius in range(SWEEP, max(1, columns) + SWEEP, SWEEP):
            strips = _strips_within(spot, min(radius, columns))
            found += [
                (length(other.hex - spot), place, other)
                for strip in strips
                if strip not in searched
                for force in forces
                for place, other in force.strips[strip].items()
                if other.status is ACTIVE and west < other.hex < east and (are_friends or not other.is_hidden)
            ]
            found.sort(reverse=True)
            searched, certain = strips, max(radius, gap + radius / 2)  # none in a further strip can be as near
            while found and found[-1][0] <= certain:
                yield found.pop()[-1]
        yield from (other for _, _, other in reversed(found))

    def _searched(self, side: int, are_friends: bool) -> list[Force]:
        return [self._forces[side]] if are_friends else self._opposing[side]


def _bounds(spot: Hex, columns: int) -> tuple[int, int]:
    return spot - (columns + 1) * STRIDE, spot + (columns + 1) * STRIDE


def _strips_within(spot: Hex, columns: int) -> range:
    west, east = _bounds(spot, columns)
    return range(west // WIDTH, east // WIDTH + 1)
