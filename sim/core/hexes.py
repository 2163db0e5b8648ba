"""This module covers hexes in rows that run east and west, with each odd row set half a hex to the east.

Users give a hex as [column, row]. The arithmetic is in axial coordinates: q runs east and r north-east.
"""

import math

from sim.core.rule import rule

ROW_HEIGHT = math.sqrt(3) / 2
"""A hex is an inch across, so its six directions are the odd clock courses."""

# The six directions, clockwise from north-east.
STEP_Q = (0, 1, 1, 0, -1, -1)
STEP_R = (1, 0, -1, -1, 0, 1)

SECTORS = 24
"""Bearings go clockwise in 24 sectors: an even one is exactly a multiple of 30 degrees, and an odd one lies between."""


@rule
def axial(column: int, row: int) -> tuple[int, int]:
    return column - row // 2, row


@rule
def column_and_row(q: int, r: int) -> tuple[int, int]:
    return q + r // 2, r


@rule
def hex_length(dq: int, dr: int) -> int:
    return max(abs(dq), abs(dr), abs(dq + dr))


@rule
def hexes_across(dx: float, dy: float) -> float:
    """Return the range between two hexes whose centres are so many inches apart."""
    dr = dy / ROW_HEIGHT
    return max(abs(dx - dr / 2), abs(dr), abs(dx + dr / 2))


@rule
def sector_of(dq: int, dr: int, direction: int) -> int:
    """Return the bearing of an offset from a direction. No offset counts as dead ahead."""
    for side in range(6):
        if dr > 0 and dq >= 0:
            within = 0 if dq == 0 else 1 if dq < dr else 2 if dq == dr else 3
            return (4 * (side - direction) + within) % SECTORS
        dq, dr = -dr, dq + dr  # a sixth of a turn anticlockwise
    return 0


@rule
def direction_of(dq: int, dr: int) -> int:
    """Return the nearest of the six directions."""
    return (sector_of(dq, dr, 0) + 1) // 4 % 6


@rule
def split_offset(dq: int, dr: int, first: int, second: int) -> tuple[int, int]:
    """Return the steps in each of two directions, neither the same nor opposite, that add up to an offset."""
    sign = STEP_Q[first] * STEP_R[second] - STEP_R[first] * STEP_Q[second]
    return sign * (dq * STEP_R[second] - dr * STEP_Q[second]), sign * (dr * STEP_Q[first] - dq * STEP_R[first])


@rule
def sides_between(direction: int, wanted: int) -> int:
    """Return the shortest turn, from -2 to 3, with starboard positive."""
    return (wanted - direction + 2) % 6 - 2
