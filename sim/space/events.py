"""What can happen to a craft under any naval rule set."""

import enum

import attrs

from sim.core.events import Event, SideId, UnitId
from sim.core.status import Cause


class Refusal(enum.IntEnum):
    """Why a clause could not be carried out."""

    TOO_MUCH_THRUST = enum.auto()
    TURN_TOO_TIGHT = enum.auto()
    NEGATIVE_SPEED = enum.auto()
    WRONG_SPEED = enum.auto()
    NO_JUMP_POINT = enum.auto()
    NO_JUMP_DRIVE = enum.auto()
    NO_PRIZE_CREW = enum.auto()
    CHANGED_HANDS = enum.auto()
    TOO_FAR_TO_JUMP = enum.auto()
    TOO_SLOW_TO_JUMP = enum.auto()
    NOT_FIGHTING = enum.auto()
    NO_SWEEPER = enum.auto()
    SWEEPING = enum.auto()
    TARGET_GONE = enum.auto()
    TARGET_PROTECTED = enum.auto()
    NOTHING_BEARS = enum.auto()


@attrs.frozen
class OrderRefused(Event):
    ship: UnitId
    reason: Refusal


@attrs.frozen
class Arrived(Event):
    ship: UnitId
    by_jump_point: bool


@attrs.frozen
class LegFlown(Event):
    ship: UnitId
    course: int
    x: float
    y: float
    to_x: float
    to_y: float
    start: float  # shares of the turn
    end: float


@attrs.frozen
class Exposed(Event):
    """A roll for set-up heat or for friction, whatever came of it."""

    ship: UnitId
    cause: Cause


@attrs.frozen
class Damaged(Event):
    """`points` is what the ship lost, which is never more than it had."""

    ship: UnitId
    points: int
    cause: Cause


@attrs.frozen
class Destroyed(Event):
    ship: UnitId
    cause: Cause


@attrs.frozen
class ColoursTested(Event):
    ship: UnitId
    need: int
    struck: bool


@attrs.frozen
class StrikeLapsed(Event):
    ship: UnitId


@attrs.frozen
class PrizeTaken(Event):
    ship: UnitId
    captor: UnitId


@attrs.frozen
class Recaptured(Event):
    ship: UnitId
    rescuer: UnitId


@attrs.frozen
class JumpedOut(Event):
    ship: UnitId


@attrs.frozen
class Withdrew(Event):
    ship: UnitId


@attrs.frozen
class BreakOffOffered(Event):
    side: SideId
