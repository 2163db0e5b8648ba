"""What can happen under BattleSpace alone."""

import enum

import attrs

from sim.battlespace.rules.parts import DrivePart, Facing, System
from sim.core.events import OPTIONAL, Event, UnitId
from sim.core.status import Worded


class Check(enum.IntEnum):
    """What a roll was for. To pass one is to roll its number or more, whether or not the unit would wish to."""

    CONTROL = enum.auto()
    REGAIN_CONTROL = enum.auto()
    STRAIN = enum.auto()
    HIGH_G = enum.auto()
    LAUNCH = enum.auto()
    LANDING = enum.auto()
    GRAPPLE = enum.auto()
    DOOR_HOLDS = enum.auto()
    NERVE = enum.auto()
    RAM = enum.auto()
    COLLISION = enum.auto()
    DODGE = enum.auto()
    GLANCING = enum.auto()
    CRITICAL = enum.auto()
    FATAL = enum.auto()
    FUEL = enum.auto()


class Modifier(Worded):
    """A part of the number needed to hit."""

    GUNNERY = enum.auto()
    RANGE = enum.auto()
    WEAPON = enum.auto()
    ANGLE_OF_ATTACK = enum.auto()
    TARGET_EVADING = enum.auto()
    TARGET_AT_REST = enum.auto()
    SMALL_TARGET = enum.auto()
    SECOND_TARGET = enum.auto()
    OWN_DAMAGE = enum.auto()
    HEAT = enum.auto()
    OVER_THRUSTING = enum.auto()
    OUT_OF_CONTROL = enum.auto()
    EVADING = enum.auto()


@attrs.frozen
class Checked(Event):
    ship: UnitId
    check: Check
    need: int
    passed: bool


@attrs.frozen
class ControlLost(Event):
    ship: UnitId
    tumbling: bool


@attrs.frozen
class Tumbled(Event):
    ship: UnitId
    sides: int


@attrs.frozen
class Attacked(Event):
    """`weapons` fired, of which `striking` struck, for `damage` standard points in all."""

    ship: UnitId
    target: UnitId
    bay: int
    weapon: int  # the first in the bay, by its place in the scenario's list
    hexes: int
    need: int
    weapons: int
    striking: int
    damage: int
    modifiers: tuple[tuple[Modifier, int], ...] = attrs.field(default=(), eq=False, metadata=OPTIONAL)
    """They add up to `need`. A record need not have them, so verifying does not compare them."""


@attrs.frozen
class HitLanded(Event):
    ship: UnitId
    frame: int
    facing: Facing
    armour: int
    structure: int


@attrs.frozen
class CriticalHit(Event):
    ship: UnitId
    frame: int
    system: System


@attrs.frozen
class DriveHit(Event):
    ship: UnitId
    part: DrivePart
    disabled: bool


@attrs.frozen
class FighterLost(Event):
    ship: UnitId
    frame: int


@attrs.frozen
class Overburned(Event):
    ship: UnitId
    overburn: int
    shut_down: bool


@attrs.frozen
class Collided(Event):
    ship: UnitId
    other: UnitId
    closing_speed: int


@attrs.frozen
class MarinesFought(Event):
    """With the points that each side has left."""

    ship: UnitId
    boarders: int
    defenders: int
    repelled: bool
