"""This module says what can happen under BattleSpace alone."""

import enum

import attrs

from sim.battlespace.rules.parts import DrivePart, Facing, System
from sim.core.events import OPTIONAL, Event, InsideEvent, PublicEvent, UnitId, WeaponId
from sim.core.knowledge import UNKNOWN, Audience, told_to
from sim.core.status import Worded


class Check(enum.IntEnum):
    """A check says what a roll was for.

    To pass one is to roll its number or more, whether or not the unit would wish to.
    """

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
    """A modifier is a part of the number needed to hit."""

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
    DUST = enum.auto()
    SCREENS = enum.auto()
    STEALTH = enum.auto()
    BRACKETING = enum.auto()
    POINT_DEFENCE = enum.auto()


@attrs.frozen
class Checked(InsideEvent):
    ship: UnitId
    check: Check
    need: int
    passed: bool


@attrs.frozen
class ControlLost(InsideEvent):
    ship: UnitId
    tumbling: bool


@attrs.frozen
class Tumbled(InsideEvent):
    ship: UnitId
    sides: int


@attrs.frozen
class Attacked(PublicEvent):
    """`weapons` fired, of which `striking` struck, for `damage` standard points in all."""

    ship: UnitId
    target: UnitId
    bay: int
    weapon: WeaponId  # the first in the bay, by its place in the scenario's list
    hexes: int
    need: int = attrs.field(metadata=told_to(Audience.INSIDERS, UNKNOWN))
    weapons: int
    striking: int
    damage: int
    modifiers: tuple[tuple[Modifier, int], ...] = attrs.field(
        default=(), eq=False, metadata=OPTIONAL | told_to(Audience.INSIDERS, ())
    )
    """They add up to `need`. A record need not have them, so verifying does not compare them."""


@attrs.frozen
class HitLanded(InsideEvent):
    ship: UnitId
    frame: int
    facing: Facing
    armour: int
    structure: int


@attrs.frozen
class CriticalHit(InsideEvent):
    ship: UnitId
    frame: int
    system: System


@attrs.frozen
class DriveHit(InsideEvent):
    ship: UnitId
    part: DrivePart
    disabled: bool


@attrs.frozen
class FighterLost(Event):
    ship: UnitId
    frame: int

    audience = Audience.IDENTIFIERS


@attrs.frozen
class Overburned(InsideEvent):
    ship: UnitId
    overburn: int
    shut_down: bool


@attrs.frozen
class Collided(PublicEvent):
    ship: UnitId
    other: UnitId
    closing_speed: int


@attrs.frozen
class MarinesFought(PublicEvent):
    """Marines fought, and each side has these points left."""

    ship: UnitId
    boarders: int
    defenders: int
    repelled: bool


@attrs.frozen
class Intercepted(PublicEvent):
    """Point defence met a missile attack, with so many standard points."""

    ship: UnitId
    attacker: UnitId
    weapon: WeaponId
    points: int
    is_destroyed: bool


@attrs.frozen
class ScreenLaid(PublicEvent):
    ship: UnitId
    q: int
    r: int
    screens: int


@attrs.frozen
class ScreenCleared(PublicEvent):
    q: int
    r: int
