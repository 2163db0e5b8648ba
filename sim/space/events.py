"""This module says what can happen to a craft under any naval rule set."""

import enum

import attrs

from sim.core.events import OPTIONAL, CommandEvent, Event, InsideEvent, PublicEvent, SideId, UnitId
from sim.core.knowledge import Audience, Witness, told_to
from sim.core.status import Cause
from sim.space.field import Effect


class Refusal(enum.IntEnum):
    """A refusal says why a clause could not be carried out."""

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
    CANNOT_TURN_THERE = enum.auto()
    NO_REVERSE_THRUST = enum.auto()
    THRUSTER_LOST = enum.auto()
    NO_STORED_THRUST = enum.auto()
    TURN_OR_THRUST = enum.auto()
    NO_CONTROL = enum.auto()
    NOT_UNDER_WAY = enum.auto()
    MARK_GONE = enum.auto()
    NOT_ABOARD = enum.auto()
    CARRIER_DOCKED = enum.auto()
    CARRIER_OUT_OF_ACTION = enum.auto()
    NOT_READY = enum.auto()
    WRONG_BERTH = enum.auto()
    NO_DOOR = enum.auto()
    DOORS_BUSY = enum.auto()
    COLLAR_LOST = enum.auto()
    NO_ROOM = enum.auto()
    SPLIT_BETWEEN_CARRIERS = enum.auto()
    NOT_ALONGSIDE = enum.auto()
    NO_TROOPS = enum.auto()
    CANNOT_BE_BOARDED = enum.auto()
    CANNOT_RAM = enum.auto()
    CANNOT_FIRE = enum.auto()
    NO_FIRE_CONTROL = enum.auto()
    NO_STRIKING = enum.auto()
    TOO_MUCH_THRUSTER = enum.auto()
    NOT_STEADY = enum.auto()
    NO_HANGAR = enum.auto()
    NO_DOCK = enum.auto()
    TOO_FAR_TO_DOCK = enum.auto()
    TOO_FAR_TO_BOARD = enum.auto()
    NO_LAUNCHER = enum.auto()
    NO_MINES = enum.auto()
    NO_HELM = enum.auto()
    BLOCKED = enum.auto()
    TOO_FAR_TO_RAM = enum.auto()
    SHROUDED = enum.auto()
    NO_SHROUD = enum.auto()
    JAMMING = enum.auto()
    NO_ECM = enum.auto()
    NO_BRIDGE = enum.auto()
    NO_ADVANCED_DRIVE = enum.auto()
    STATION_ONLY_TURNS = enum.auto()


@attrs.frozen
class OrderRefused(CommandEvent):
    ship: UnitId
    reason: Refusal


@attrs.frozen
class Arrived(PublicEvent):
    ship: UnitId
    by_jump_point: bool


@attrs.frozen
class LegFlown(PublicEvent):
    ship: UnitId
    course: int
    x: float
    y: float
    to_x: float
    to_y: float
    start: float  # shares of the turn
    end: float


@attrs.frozen
class Exposed(InsideEvent):
    """A craft rolled for set-up heat, friction or terrain, whatever came of it."""

    ship: UnitId
    cause: Cause


@attrs.frozen
class ColoursTested(InsideEvent):
    """A craft that strikes by choice needs 0."""

    ship: UnitId
    need: int = attrs.field(metadata=told_to(Audience.INSIDERS, 0))
    struck: bool

    def is_seen_by(self, witness: Witness) -> bool:
        return witness.is_among(Audience.ANYONE if self.struck else self.audience)


@attrs.frozen
class StrikeLapsed(PublicEvent):
    ship: UnitId


@attrs.frozen
class SurrenderRefused(PublicEvent):
    ship: UnitId


@attrs.frozen
class Identified(PublicEvent):
    ship: UnitId
    by: SideId | None = attrs.field(default=None, metadata=OPTIONAL)  # left out where there are only two sides

    def is_seen_by(self, witness: Witness) -> bool:
        """A side is not told what another has learnt."""
        return not witness.is_owner and self.by in (None, witness.side)


@attrs.frozen
class PrizeTaken(PublicEvent):
    ship: UnitId
    captor: UnitId


@attrs.frozen
class Recaptured(PublicEvent):
    ship: UnitId
    rescuer: UnitId


@attrs.frozen
class JumpedOut(PublicEvent):
    ship: UnitId


@attrs.frozen
class BreakOffOffered(PublicEvent):
    side: SideId


@attrs.frozen
class Launched(PublicEvent):
    ship: UnitId
    carrier: UnitId
    count: int = attrs.field(metadata=told_to(Audience.INSIDERS, 0))
    still_aboard: int = attrs.field(metadata=told_to(Audience.INSIDERS, 0))


@attrs.frozen
class Recovered(PublicEvent):
    ship: UnitId
    carrier: UnitId
    count: int = attrs.field(metadata=told_to(Audience.IDENTIFIERS, 0))


@attrs.frozen
class LeftAboard(InsideEvent):
    """A squadron went off without some of its fighters."""

    ship: UnitId
    carrier: UnitId
    count: int


@attrs.frozen
class Docked(PublicEvent):
    ship: UnitId
    carrier: UnitId


@attrs.frozen
class Undocked(PublicEvent):
    ship: UnitId
    carrier: UnitId


@attrs.frozen
class ChargeTested(Event):
    ship: UnitId
    need: int
    charged: bool

    audience = Audience.IDENTIFIERS


@attrs.frozen
class Boarded(PublicEvent):
    ship: UnitId
    boarder: UnitId


@attrs.frozen
class RockMet(PublicEvent):
    """A craft that could not fail to clear an asteroid does not roll."""

    ship: UnitId
    need: int = attrs.field(metadata=told_to(Audience.INSIDERS, 0))
    is_clear: bool


@attrs.frozen
class Swung(PublicEvent):
    """Gravity left a craft with this course and speed."""

    ship: UnitId
    body: Effect
    course: int
    speed: int


@attrs.frozen
class LockTried(PublicEvent):
    """A craft rolled to find its target through dust."""

    ship: UnitId
    target: UnitId
    is_locked: bool

    shows_dice = True


@attrs.frozen
class ArrivalRolled(InsideEvent):
    """The roll is for every ship of its side that waits on the same terms."""

    ship: UnitId
    need: int
    is_coming: bool


@attrs.frozen
class BrokeOff(PublicEvent):
    side: SideId
