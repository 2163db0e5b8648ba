"""This module holds a naval scenario's objectives. Every point that is scored is scored by one of these rows."""

import enum
from collections.abc import Iterable

import attrs

from sim.core.events import OPTIONAL, SideId, UnitId
from sim.core.names import fold
from sim.core.objectives import Fate, Tally
from sim.core.rule import NOBODY, PLAIN_ONLY
from sim.core.status import Worded
from sim.space.field import EVERY_EDGE

MAX_OBJECTIVES = 32  # that a file writes out
MOST_COUNTED = 62  # with those that its shorthand stands for, since each has a bit
ANY_POINT = -2
LOST = (Fate.DESTROYED, Fate.STRUCK, Fate.CAPTURED)
GONE = (Fate.EXITED, Fate.WITHDRAWN)


class Aim(Worded):
    NONE = enum.auto()  # it only scores, as the usual points for losses do
    DELIVER = enum.auto()
    EXIT = enum.auto()
    DESTROY = enum.auto()
    DISABLE = enum.auto()
    CAPTURE = enum.auto()
    PROTECT = enum.auto()
    HOLD = enum.auto()
    SURVIVE = enum.auto()


AGAINST_THE_ENEMY = (Aim.DESTROY, Aim.DISABLE, Aim.CAPTURE)
USUAL_FATES = {
    Aim.DELIVER: (Fate.DELIVERED,),
    Aim.EXIT: GONE,
    Aim.DESTROY: LOST,
    Aim.DISABLE: (Fate.DISABLED, Fate.STRUCK, Fate.CAPTURED),
    Aim.CAPTURE: (Fate.CAPTURED,),
    Aim.PROTECT: (Fate.FUNCTIONAL, *GONE),
    Aim.HOLD: (Fate.FUNCTIONAL,),
    Aim.SURVIVE: (Fate.FUNCTIONAL,),
}


@attrs.frozen(kw_only=True)
class Objective:
    name: str = attrs.field(default="", metadata=PLAIN_ONLY)
    side: int
    aim: Aim = Aim.NONE
    tally: Tally
    at_least: int = 0
    last_turn: int = 0  # by which it must be achieved, or until which to survive; 0 for none
    turns: int = 0  # for which to hold the place

    x: float = 0.0  # of the place
    y: float = 0.0
    radius: float = 0.0
    port: int = NOBODY  # a ship to deliver to
    edges: int = EVERY_EDGE  # by which to exit
    jump_point: int = ANY_POINT  # and the region, or NOBODY

    points: float = 0.0  # for achieving it
    points_each: float = 0.0  # for each unit that counts
    times_price: float = 0.0  # and so many times the unit's own points
    ends_battle: bool = False
    wins: bool = False
    is_secret: bool = False
    is_written: bool = False  # out in full, and not as shorthand
    is_pursued: bool = False  # by the bots, and by the battle's going on for it
    named: tuple[int, ...] = attrs.field(default=(), metadata=PLAIN_ONLY)  # the units that it gives by name

    def is_called(self, side: int, name: str) -> bool:
        return self.side == side and fold(self.name) == fold(name)


@attrs.define
class Progress:
    marks: int = 0  # the turns for which the place has been held; or 1 once an objective with a last turn is achieved


@attrs.frozen
class ProgressState:
    """A snapshot has one of these for each objective of which the units' fates do not tell all."""

    side: SideId
    objective: str
    marks: int = attrs.field(default=0, metadata=OPTIONAL)
    delivered: tuple[UnitId, ...] = attrs.field(default=(), metadata=OPTIONAL)


def scoring_row(side: int, units: Iterable[int], fates: Iterable[Fate], each: float, times_price: float) -> Objective:
    return Objective(side=side, tally=Tally(tuple(units), tuple(fates)), points_each=each, times_price=times_price)
