"""This module says what can happen in a Destiny skirmish."""

import enum

import attrs

from sim.core.events import InsideEvent, PublicEvent, SideId, UnitId
from sim.core.status import Worded
from sim.ground.events import Place
from sim.ground.profiles.destiny.hardware import Location
from sim.ground.profiles.destiny.terms import Method, Prize
from sim.ground.state.grid import Edge


class Fault(Worded):
    """A fault is what a critical hit does."""

    NOTHING = enum.auto()
    AMMUNITION = enum.auto()
    WEAPON = enum.auto()
    GYRO = enum.auto()
    ENGINE = enum.auto()
    MOVEMENT = enum.auto()


class Check(Worded):
    CONSCIOUSNESS = enum.auto()
    SHUTDOWN = enum.auto()
    RESTART = enum.auto()
    AMMUNITION = enum.auto()


@attrs.frozen
class MethodRolled(PublicEvent):
    side: SideId
    method: Method


@attrs.frozen
class EdgeNominated(PublicEvent):
    side: SideId  # that is lost
    edge: Edge


@attrs.frozen
class DelayRolled(PublicEvent):
    side: SideId
    need: int
    has_arrived: bool


@attrs.frozen
class ObjectivePlaced(PublicEvent):
    place: Place
    prize: Prize
    defender: SideId | None


@attrs.frozen
class RollOpposed(InsideEvent):
    """The attacker's dice come first."""

    unit: UnitId
    target: UnitId | None  # None for an objective
    weapon: str
    modifiers: tuple[tuple[str, int], ...]
    total: int
    against: int

    @property
    def is_hit(self) -> bool:
        return self.total >= self.against


@attrs.frozen
class EdgeSpent(InsideEvent):
    unit: UnitId


@attrs.frozen
class LocationHit(InsideEvent):
    unit: UnitId
    location: Location
    points: int


@attrs.frozen
class LocationLost(InsideEvent):
    unit: UnitId
    location: Location


@attrs.frozen
class FaultRolled(InsideEvent):
    unit: UnitId
    location: Location
    fault: Fault


@attrs.frozen
class CheckRolled(InsideEvent):
    unit: UnitId
    check: Check
    need: int  # on 2d6; 0 or 13 if there is no roll
    is_passed: bool


@attrs.frozen
class HeatSettled(InsideEvent):
    unit: UnitId
    heat: int


@attrs.frozen
class ObjectiveHit(InsideEvent):
    unit: UnitId
    place: Place
    points: int


@attrs.frozen
class LootTaken(InsideEvent):
    unit: UnitId


@attrs.frozen
class LootDropped(InsideEvent):
    unit: UnitId
    place: Place


@attrs.frozen
class PointsScored(PublicEvent):
    side: SideId
    points: int
    prize: Prize | None  # None for a kill
    total: int
