"""This module spares a rule from looking at things that are far away.

A patch is the box round a few neighbours in a list of ships or mines. Those that are listed together mostly lie
together, so a rule can pass over whole patches, and still meets the rest in the order of the list.
"""

import math

import attrs

from sim.core.rule import NOBODY, rule
from sim.space.geometry import EDGE, length

PATCH = 8  # things
SEVERAL = -2  # sides


@attrs.define
class Patch:
    """An empty patch encloses nothing, and is infinitely far from any point."""

    first: int = 0
    end: int = 0
    west: float = math.inf
    south: float = math.inf
    east: float = -math.inf
    north: float = -math.inf
    side: int = NOBODY  # of all that is in it, or SEVERAL
    most: float = 0.0  # that anything in it is worth


def patches_for(count: int) -> list[Patch]:
    return [Patch(first, min(count, first + PATCH)) for first in range(0, count, PATCH)]


@rule
def empty(patch: Patch) -> None:
    patch.west, patch.south, patch.east, patch.north = math.inf, math.inf, -math.inf, -math.inf
    patch.side, patch.most = NOBODY, 0.0


@rule
def stretch(patch: Patch, side: int, x: float, y: float) -> None:
    patch.west, patch.east = min(patch.west, x), max(patch.east, x)
    patch.south, patch.north = min(patch.south, y), max(patch.north, y)
    patch.side = side if patch.side in (NOBODY, side) else SEVERAL


@rule
def gap_to(patch: Patch, x: float, y: float) -> float:
    """Return a distance that is no more than that from the point to anything in the patch."""
    return length(max(0.0, max(patch.west - x, x - patch.east)), max(0.0, max(patch.south - y, y - patch.north))) - EDGE


@rule
def nears(patch: Patch, x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Say whether a straight move could come within this radius of anything in the patch."""
    reach = radius + 2 * EDGE
    return (
        min(y, y + dy) <= patch.north + reach
        and max(y, y + dy) >= patch.south - reach
        and min(x, x + dx) <= patch.east + reach
        and max(x, x + dx) >= patch.west - reach
    )
