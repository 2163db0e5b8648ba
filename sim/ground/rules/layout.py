"""This module lays out, within its zone, a unit that has no position."""

from collections.abc import Container, Iterator, Sequence

from sim.ground.state.board import Board
from sim.ground.state.grid import Hex, hex_at, length, place_of
from sim.ground.state.piece import Card
from sim.ground.state.terrain import Terrain
from sim.ground.state.zones import Zone

FORMATIONS_ABREAST, FORMATION_ROOM = 8, 5  # in a half; and the hexes between them


def rallying_points(zone: Zone, count: int) -> list[Hex]:
    """Return a point for each formation, evenly along the zone's longer side; or in a half, in ranks at its front."""
    columns, rows = zip(*map(place_of, zone.hexes), strict=True)
    (west, east), (north, south) = (min(columns), max(columns)), (min(rows), max(rows))
    if zone.half is not None:
        places = (divmod(number, FORMATIONS_ABREAST) for number in range(count))
        offsets = [
            (1 + FORMATION_ROOM * rank, FORMATION_ROOM * ((file + 1) // 2) * (-1) ** file) for rank, file in places
        ]
        x, y = (west + east) // 2, (north + south) // 2
        places_by_half = (
            ((x + aside, south - back), (west + back, y + aside), (x + aside, north + back), (east - back, y + aside))
            for back, aside in offsets
        )
        return [hex_at(*each[zone.half]) for each in places_by_half]
    shares = [(number + 1) / (count + 1) for number in range(count)]
    if east - west > south - north:
        return [hex_at(round(west + share * (east - west)), (north + south) // 2) for share in shares]
    return [hex_at((west + east) // 2, round(north + share * (south - north))) for share in shares]


def nearest_first(board: Board, zone: Zone, point: Hex) -> list[Hex]:
    """Cover counts as a hex nearer, and water as far off."""

    def rank(spot: Hex) -> tuple[int, Hex]:
        cell = board.cells[spot]
        return length(spot - point) - cell.is_foliage + 10 * (cell.level - cell.floor), spot

    return sorted(zone.hexes, key=rank)


def open_to(card: Card, board: Board, spots: Sequence[Hex], taken: Container[Hex]) -> Iterator[Hex]:
    ground = set(Terrain) if card.is_flying else card.locomotion.extra
    return (spot for spot in spots if spot not in taken and board.cells[spot].terrain in ground)
