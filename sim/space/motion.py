"""This module flies the plotted paths, a fixed tick at a time."""

from sim.core.events import emit
from sim.core.rule import rule
from sim.space.craft import Craft, Space
from sim.space.events import LegFlown
from sim.space.paths import TICKS, point_at


@rule
def advance(space: Space, tick: int) -> None:
    """Put every craft where its path has it at this tick, from 1 to TICKS."""
    for craft in space.ships:
        if not craft.on_field:
            continue
        for leg in craft.path.legs[: craft.path.count]:
            if leg.start < tick <= leg.end:
                craft.x, craft.y = point_at(leg, tick)
                craft.course = leg.course


@rule
def log_flight(space: Space, craft: Craft, until: int) -> None:
    """Record the legs flown, up to the tick at which the craft's move ended."""
    for leg in craft.path.legs[: craft.path.count]:
        if leg.start < until:
            end = min(leg.end, until)
            x, y = point_at(leg, end)
            emit(space.log, LegFlown(craft.id, leg.course, leg.x, leg.y, x, y, leg.start / TICKS, end / TICKS))
