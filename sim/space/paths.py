"""This module holds a turn's path: straight legs, each flown over a whole number of ticks."""

from typing import Annotated

import attrs

from sim.core.rule import rule
from sim.space.geometry import EAST, EDGE, NEVER, NORTH, first_touch, length

TICKS = 8
"""A turn has this many ticks."""

MAX_LEGS = 4


@attrs.define
class Leg:
    x: float = 0.0
    y: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    course: int = 12
    start: int = 0
    end: int = TICKS


@attrs.define
class Path:
    legs: Annotated[list[Leg], MAX_LEGS] = attrs.Factory(lambda: [Leg() for _ in range(MAX_LEGS)])
    count: int = 0
    x: float = 0.0  # where it ends
    y: float = 0.0


@rule
def start_path(path: Path, x: float, y: float) -> None:
    path.count, path.x, path.y = 0, x, y


@rule
def add_leg(path: Path, course: int, run: float, until: int) -> None:
    add_leg_to(path, course, run * EAST[course], run * NORTH[course], until)


@rule
def add_leg_to(path: Path, course: int, dx: float, dy: float, until: int) -> None:
    leg = path.legs[path.count]
    leg.start = path.legs[path.count - 1].end if path.count > 0 else 0
    leg.x, leg.y, leg.course, leg.end = path.x, path.y, course, until
    leg.dx, leg.dy = dx, dy
    path.count, path.x, path.y = path.count + 1, leg.x + leg.dx, leg.y + leg.dy


@rule
def point_at(leg: Leg, tick: int) -> tuple[float, float]:
    """The point is worked out from the start of the leg, never by adding up steps, so that it ends
    where a ruler would.
    """
    share = (tick - leg.start) / (leg.end - leg.start)
    return leg.x + leg.dx * share, leg.y + leg.dy * share


@rule
def position_at(path: Path, tick: int) -> tuple[float, float]:
    for leg in path.legs[: path.count]:
        if tick <= leg.end:
            return point_at(leg, tick)
    return path.x, path.y


@rule
def first_contact(path: Path, x: float, y: float, radius: float) -> float:
    """Return the share of the turn at which the path first comes within a radius of a point, or NEVER."""
    for leg in path.legs[: path.count]:
        fraction = first_touch(x - leg.x, y - leg.y, leg.dx, leg.dy, radius)
        if fraction != NEVER:
            return (leg.start + fraction * (leg.end - leg.start)) / TICKS
    return NEVER


@rule
def run_of(path: Path) -> int:
    """Return the speed at which a path is flown, which is its length to the nearest inch."""
    run = 0.0
    for leg in path.legs[: path.count]:
        run += length(leg.dx, leg.dy)
    return int(run + 0.5 + EDGE)


@rule
def nearest_approach(path: Path, x: float, y: float) -> tuple[float, float]:
    """Return how a point lies, east and north, from the nearest point of a path."""
    east, north = x - path.x, y - path.y
    for leg in path.legs[: path.count]:
        along = ((x - leg.x) * leg.dx + (y - leg.y) * leg.dy) / max(EDGE, leg.dx * leg.dx + leg.dy * leg.dy)
        share = min(1.0, max(0.0, along))
        dx, dy = x - leg.x - share * leg.dx, y - leg.y - share * leg.dy
        if dx * dx + dy * dy < east * east + north * north:
            east, north = dx, dy
    return east, north


@rule
def cut_short(path: Path, time: float) -> None:
    """End a path where it was at this share of the turn."""
    for number in range(path.count):
        leg = path.legs[number]
        if time * TICKS <= leg.end:
            share = (time * TICKS - leg.start) / (leg.end - leg.start)
            leg.dx, leg.dy, leg.end = leg.dx * share, leg.dy * share, TICKS
            path.count, path.x, path.y = number + 1, leg.x + leg.dx, leg.y + leg.dy
            return
