"""This module says what can happen to a unit with an Alpha Strike card."""

import enum

import attrs

from sim.core.events import OPTIONAL, InsideEvent, UnitId
from sim.core.status import Worded
from sim.ground.events import Place
from sim.ground.profile import Blow

Modifiers = tuple[tuple[str, int], ...]


class Critical(Worded):
    NO_EFFECT = enum.auto()
    AMMUNITION = enum.auto()
    ENGINE = enum.auto()
    FIRE_CONTROL = enum.auto()
    WEAPON = enum.auto()
    MOVEMENT = enum.auto()
    CREW_STUNNED = enum.auto()
    CREW_KILLED = enum.auto()
    FUEL = enum.auto()
    DESTROYED = enum.auto()
    DRIVE_SLOWED = enum.auto()
    DRIVE_HALVED = enum.auto()
    IMMOBILISED = enum.auto()


@attrs.frozen
class AttackRolled(InsideEvent):
    unit: UnitId
    target: UnitId
    blow: Blow
    distance: int
    modifiers: Modifiers  # which add up to what it needs
    is_hit: bool
    damage: int
    overheat: int = attrs.field(default=0, metadata=OPTIONAL)
    is_from_behind: bool = attrs.field(default=False, metadata=OPTIONAL)


@attrs.frozen
class StructureAttacked(InsideEvent):
    unit: UnitId
    place: Place
    blow: Blow
    modifiers: Modifiers
    is_hit: bool


@attrs.frozen
class RiderRolled(InsideEvent):
    """A rider rolled for whether a hit on its carrier strikes it instead."""

    unit: UnitId
    is_struck: bool


@attrs.frozen
class CriticalRolled(InsideEvent):
    unit: UnitId
    result: Critical
    is_for_drive: bool = attrs.field(default=False, metadata=OPTIONAL)


@attrs.frozen
class BeaconFired(InsideEvent):
    unit: UnitId
    target: UnitId
    is_hit: bool


@attrs.frozen
class HeatChanged(InsideEvent):
    unit: UnitId
    heat: int


@attrs.frozen
class AmmunitionChanged(InsideEvent):
    unit: UnitId
    attacks: int  # that it can still make at full strength


@attrs.frozen
class Engaged(InsideEvent):
    unit: UnitId
    target: UnitId
    passed: tuple[bool, bool]


@attrs.frozen
class AltitudeChanged(InsideEvent):
    unit: UnitId
    altitude: int  # -1 is the ground
    is_by_choice: bool


@attrs.frozen
class ControlKept(InsideEvent):
    unit: UnitId
