"""This module covers the kinds of craft, and their parts."""

import enum

from sim.core.rule import rule
from sim.core.status import Worded

CAPITAL_SCALE = 10
"""There are this many standard points to a capital point. Damage is carried in standard points until it lands."""


class Kind(Worded):
    """The kinds are listed in the order in which they move."""

    JUMPSHIP = 0
    WARSHIP = 1
    DROPSHIP = 2
    SMALL_CRAFT = 3
    SQUADRON = 4


KINDS = len(Kind)


class Facing(Worded):
    """A craft with four facings has the fore ones as its sides, and a squadron's fighter only the nose, as its pool."""

    NOSE = 0
    FORE_LEFT = 1
    FORE_RIGHT = 2
    AFT_LEFT = 3
    AFT_RIGHT = 4
    AFT = 5


class System(Worded):
    NOTHING = 0  # that matters in a battle: gear, bombs, the grav deck or the K-F boom
    AVIONICS = 1
    CONTROL = 2
    SENSORS = 3
    FIRE_CONTROL = 4  # or the CIC
    CREW = 5
    ENGINE = 6
    FUEL = 7
    WEAPON = 8
    BROADSIDE = 9
    HEAT_SINK = 10
    LEFT_THRUSTER = 11
    RIGHT_THRUSTER = 12
    DOOR = 13
    COLLAR = 14
    CARGO = 15
    LIFE_SUPPORT = 16
    JUMP_DRIVE = 17


class DrivePart(Worded):
    DRIVE_COIL = 0
    FIELD_INITIATOR = 1
    DRIVE_CONTROLLER = 2
    CHARGING_SYSTEM = 3
    HELIUM_TANK = 4
    BATTERY = 5


class WeaponType(Worded):
    BALLISTIC = 0
    ENERGY = 1
    MISSILE = 2
    LARGE_MISSILE = 3  # which a lone anti-missile system kills or misses whole
    ANTI_MISSILE = 4
    SCREEN_LAUNCHER = 5


class ArmourType(Worded):
    STANDARD = 0
    REFLECTIVE = 1
    FERRO_LAMELLOR = 2
    STEALTH = 3


class Cockpit(Worded):
    STANDARD = 0
    SMALL = 1
    COMMAND_CONSOLE = 2


class Place(enum.IntEnum):
    FLYING = 0
    ABOARD = 1
    LOST = 2


@rule
def is_large(kind: Kind) -> bool:
    return kind in (Kind.JUMPSHIP, Kind.WARSHIP, Kind.DROPSHIP)


@rule
def is_capital_ship(kind: Kind) -> bool:
    return kind in (Kind.JUMPSHIP, Kind.WARSHIP)


@rule
def is_missile(kind: WeaponType) -> bool:
    return kind in (WeaponType.MISSILE, WeaponType.LARGE_MISSILE)


@rule
def armour_scale(kind: Kind) -> int:
    """Return the standard points to a point of this kind's armour."""
    return 1 if kind in (Kind.DROPSHIP, Kind.SMALL_CRAFT) else CAPITAL_SCALE


@rule
def on_armour(damage: int, scale: int) -> int:
    """Each hit is rounded to the nearest point, halves up."""
    return (damage + scale // 2) // scale
