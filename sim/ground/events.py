"""This module says what can happen under any ground profile. A place is a column and a row."""

import enum

import attrs

from sim.core.events import OPTIONAL, CommandEvent, InsideEvent, PublicEvent, SideId, UnitId
from sim.core.status import Worded
from sim.ground.state.grid import Edge

Place = tuple[int, int]


class Gait(Worded):
    READY = enum.auto()  # it has yet to move this turn
    STILL = enum.auto()
    CRAWL = enum.auto()  # one hex that costs more than it has
    WALK = enum.auto()
    SPRINT = enum.auto()
    JUMP = enum.auto()
    FLY = enum.auto()
    DROP = enum.auto()


class Balk(enum.IntEnum):
    """A balk says why a clause could not be carried out."""

    CANNOT_MOVE = enum.auto()
    CANNOT_JUMP = enum.auto()
    CANNOT_FLY = enum.auto()
    NO_WAY_THERE = enum.auto()
    NO_WAY_OUT = enum.auto()
    MUST_WITHDRAW = enum.auto()
    MAY_NOT_RETREAT = enum.auto()
    CANNOT_RIDE = enum.auto()
    NOT_RIDING = enum.auto()
    IS_RIDING = enum.auto()
    CANNOT_CHARGE = enum.auto()
    TARGET_YET_TO_MOVE = enum.auto()
    ALREADY_CHARGED = enum.auto()
    CANNOT_ATTACK = enum.auto()
    SPRINTED = enum.auto()
    TARGET_GONE = enum.auto()
    OUT_OF_SIGHT = enum.auto()
    OUT_OF_RANGE = enum.auto()
    OUT_OF_ARC = enum.auto()
    CANNOT_HIT = enum.auto()
    NOT_ADJACENT = enum.auto()
    NO_PHYSICAL_ATTACK = enum.auto()
    NOTHING_THERE = enum.auto()
    STRUCTURE_SPARED = enum.auto()
    NOT_AT_THE_CONSOLE = enum.auto()
    TAKEN_BY_SURPRISE = enum.auto()
    ANOTHERS_DUEL = enum.auto()
    IN_A_DUEL = enum.auto()
    NO_CHALLENGE = enum.auto()
    DISHONOURABLE_BLOW = enum.auto()
    WITHDRAWING = enum.auto()
    SEPARATE_BATTLE = enum.auto()
    NO_SPOTTER = enum.auto()
    DISRUPTED = enum.auto()
    CANNOT_AFFORD = enum.auto()
    CANNOT_RESERVE = enum.auto()
    ENGAGED = enum.auto()
    NOT_OVERHEAD = enum.auto()
    NO_BERTH = enum.auto()
    NO_OBSERVER = enum.auto()
    SETTLEMENT_SPARED = enum.auto()
    NO_LOOT = enum.auto()
    CARRYING_LOOT = enum.auto()
    NO_ACTION_LEFT = enum.auto()
    LYING_LOW = enum.auto()
    IN_MELEE = enum.auto()


@attrs.frozen
class Balked(CommandEvent):
    unit: UnitId
    reason: Balk


@attrs.frozen
class InitiativeRolled(PublicEvent):
    side: SideId  # that won
    totals: tuple[int, ...]
    modifiers: tuple[int, ...]  # which are in the totals


@attrs.frozen
class Moved(PublicEvent):
    unit: UnitId
    gait: Gait
    path: tuple[Place, ...]
    enters: bool = attrs.field(default=False, metadata=OPTIONAL)
    leaves_by: Edge | None = attrs.field(default=None, metadata=OPTIONAL)


@attrs.frozen
class Mounted(InsideEvent):
    unit: UnitId
    carrier: UnitId


@attrs.frozen
class Dismounted(InsideEvent):
    unit: UnitId
    carrier: UnitId


@attrs.frozen
class HidingPlaceChosen(CommandEvent):
    unit: UnitId


@attrs.frozen
class Revealed(PublicEvent):
    unit: UnitId
    finder: UnitId | None = None


@attrs.frozen
class BlindLifted(InsideEvent):
    unit: UnitId


@attrs.frozen
class StructureHit(InsideEvent):
    unit: UnitId  # that attacked it, or that it sheltered
    place: Place
    points: int


@attrs.frozen
class StructureFell(PublicEvent):
    place: Place


@attrs.frozen
class Crippled(InsideEvent):
    unit: UnitId


@attrs.frozen
class WithdrawalBegun(InsideEvent):
    unit: UnitId
    edge: Edge


@attrs.frozen
class WithdrawalRolled(PublicEvent):
    side: SideId
    need: int  # or less
    is_allowed: bool


@attrs.frozen
class Surprised(InsideEvent):
    unit: UnitId  # the sight of which did it


@attrs.frozen
class DamageRolled(InsideEvent):
    """Damage was rolled before the battle."""

    unit: UnitId
    classic_points: int


@attrs.frozen
class Challenged(InsideEvent):
    unit: UnitId
    target: UnitId


@attrs.frozen
class ChallengeRefused(InsideEvent):
    unit: UnitId
    target: UnitId  # the challenger


@attrs.frozen
class HonourBreached(InsideEvent):
    unit: UnitId
    is_by_blow: bool
    frees_all: bool


@attrs.frozen
class DezgraChanged(InsideEvent):
    unit: UnitId
    points: int
    voids_duel: bool


@attrs.frozen
class StageEnded(PublicEvent):
    """One battle of several ended."""

    stage: int
