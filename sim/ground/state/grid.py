"""This module covers hexes as a BattleTech map has them: in columns, numbered from 1 at the top left, with even columns
half a hex lower.

A hex is one number, so that a step between two is their difference. Direction 0 is north, and the rest go clockwise.
"""

import functools

from sim.core.hexes import ROW_HEIGHT, STEP_Q, STEP_R, hex_length, sector_of
from sim.core.status import Worded

Hex = int

STRIDE = 5001
"""Columns are this far apart, which is far more than the rows of any map, and such that hexes seldom collide in a dict.

Python hashes a number by its low bits, so with a power of two the columns would all fall on one another.
"""
STEPS = tuple(q * STRIDE + r for q, r in zip(STEP_Q, STEP_R, strict=True))
CORNERS = ((1, 1), (2, -1), (1, -2))  # of a hex, in thirds of a step; the other three lie opposite
ASTERN = 12  # sectors from the facing


class Edge(Worded):
    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3


def hex_at(column: int, row: int) -> Hex:
    return column * STRIDE - row - column // 2


def place_of(spot: Hex) -> tuple[int, int]:
    """Return a hex's column and row."""
    q, r = _axial(spot)
    return q, -r - q // 2


def place_under(east: float, north: float) -> tuple[int, int]:
    """Return the column and row of the hex with this centre."""
    column = round(east / ROW_HEIGHT)
    return column, -round(north - column / 2) - column // 2


def hex_in_words(spot: Hex) -> str:
    return "{},{}".format(*place_of(spot))


def centre_of(spot: Hex) -> tuple[float, float]:
    """Return a hex's centre, east and north, with neighbours 1 apart."""
    q, r = _axial(spot)
    return q * ROW_HEIGHT, r + q / 2


@functools.cache
def length(step: int) -> int:
    """Return the range between two hexes, from their difference."""
    return hex_length(*_axial(step))


@functools.lru_cache(maxsize=1 << 14)
def bearing(step: int) -> int:
    """Return the bearing in the core's 24 sectors, clockwise from north."""
    return sector_of(*_axial(step), 0)


def direction_of(step: int) -> int:
    return (bearing(step) + 1) // 4 % 6


def sectors_off(facing: int, step: int) -> int:
    """Return the sectors from 0 to ASTERN, to either side."""
    return abs((bearing(step) - 4 * facing + 12) % 24 - 12)


def is_behind(facing: int, step: int) -> bool:
    """A step is behind if it goes through the rear hexside. A line through one of its corners is not."""
    return sectors_off(facing, step) > ASTERN - 2


def is_in_front(facing: int, step: int) -> bool:
    """A step is in front if it goes through one of the three forward hexes, which make 120 degrees."""
    return sectors_off(facing, step) <= 4


def is_in_front_half(facing: int, step: int) -> bool:
    """The front half is 180 degrees, with the line across counted in."""
    return sectors_off(facing, step) <= ASTERN // 2


def is_within_90_degrees(facing: int, step: int) -> bool:
    (q, r), ahead_q, ahead_r = _axial(step), STEP_Q[facing], STEP_R[facing]
    twice_along = 2 * q * ahead_q + 2 * r * ahead_r + q * ahead_r + r * ahead_q
    return twice_along >= 0 and twice_along * twice_along >= 2 * (q * q + q * r + r * r)


@functools.cache
def within(radius: int) -> tuple[int, ...]:
    """Return the steps to every other hex so near, nearest first."""
    span = range(-radius, radius + 1)
    steps = (q * STRIDE + r for q in span for r in span if 0 < hex_length(q, r) <= radius)
    return tuple(sorted(steps, key=length))


@functools.lru_cache(maxsize=1 << 13)
def lines_along(step: int) -> tuple[tuple[int, ...], ...]:
    """Return the steps to each hex that a line between two centres touches, in order and without the ends.

    Where it runs along a hexside or through a corner there are two, one for each side of it.
    """
    (dq, dr), reach = _axial(step), length(step)
    half_width = max(abs(dq * r - dr * q) for q, r in CORNERS)
    crossed: list[int] = []
    grazed: tuple[list[int], list[int]] = ([], [])
    for q in range(min(0, dq) - 1, max(0, dq) + 2):
        for r in range(min(0, dr) - 1, max(0, dr) + 2):
            aside = 3 * (dq * r - dr * q)
            if abs(aside) <= half_width and max(hex_length(q, r), hex_length(dq - q, dr - r)) <= reach:
                spot = q * STRIDE + r
                if spot not in (0, step):
                    (crossed if abs(aside) < half_width else grazed[aside > 0]).append(spot)
    lines = (sorted(crossed + side, key=lambda spot: length(spot) - length(step - spot)) for side in grazed)
    return tuple(dict.fromkeys(map(tuple, lines)))


def _axial(step: int) -> tuple[int, int]:
    q = (step + STRIDE // 2) // STRIDE
    return q, step - q * STRIDE
