"""This covers distances and clock headings on the unbounded field. +x is east, +y is north, and course 12 is north."""

import math
from typing import Protocol

from sim.core.rule import rule

EDGE = 1e-9
"""Every comparison with an edge allows this much for rounding."""

NEVER = 2.0
"""This stands in place of a fraction of a move."""

_COS_30 = math.sqrt(3) / 2
# By course, 0 to 12. A table, because sin(30 degrees) must be exactly one half.
EAST = (0.0, 0.5, _COS_30, 1.0, _COS_30, 0.5, 0.0, -0.5, -_COS_30, -1.0, -_COS_30, -0.5, 0.0)
NORTH = (1.0, _COS_30, 0.5, 0.0, -0.5, -_COS_30, -1.0, -_COS_30, -0.5, 0.0, 0.5, _COS_30, 1.0)


class Point(Protocol):
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...


@rule
def turned(course: int, points: int) -> int:
    """Return the course after turning to starboard, or to port if negative."""
    return (course + points - 1) % 12 + 1


@rule
def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@rule
def distance(a: Point, b: Point) -> float:
    return length(a.x - b.x, a.y - b.y)


@rule
def at_most(value: float, limit: float) -> bool:
    return value <= limit + EDGE


@rule
def is_within(a: Point, b: Point, limit: float) -> bool:
    return at_most(distance(a, b), limit)


@rule
def relative(course: int, dx: float, dy: float) -> tuple[float, float]:
    """Return an offset as a craft on this course sees it: how far ahead, and how far to starboard."""
    return dx * EAST[course] + dy * NORTH[course], dx * NORTH[course] - dy * EAST[course]


@rule
def absolute(course: int, ahead: float, starboard: float) -> tuple[float, float]:
    """Return an offset ahead and to starboard as one east and north."""
    return ahead * EAST[course] + starboard * NORTH[course], ahead * NORTH[course] - starboard * EAST[course]


@rule
def course_toward(dx: float, dy: float, failing_that: int) -> int:
    """Return the clock point nearest to a direction."""
    best, most_ahead = failing_that, EDGE
    for course in range(1, 13):
        ahead = dx * EAST[course] + dy * NORTH[course]
        if ahead > most_ahead:
            best, most_ahead = course, ahead + EDGE
    return best


@rule
def first_touch(to_x: float, to_y: float, dx: float, dy: float, radius: float) -> float:
    """Return how far along the move (dx, dy), from 0 to 1, it first comes within a radius of (to_x, to_y), or NEVER."""
    reach = (radius + EDGE) * (radius + EDGE)
    if to_x * to_x + to_y * to_y <= reach:
        return 0.0
    along, across, squared = to_x * dx + to_y * dy, to_x * dy - to_y * dx, dx * dx + dy * dy
    room = squared * reach - across * across
    if along <= 0 or room < 0:
        return NEVER
    fraction = (along - math.sqrt(room)) / squared
    return fraction if fraction <= 1 else NEVER
