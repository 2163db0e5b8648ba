"""This module lists the kinds of system that a ship can carry, under either edition."""

import enum

from sim.core.rule import rule


class Kind(enum.IntEnum):
    """Systems are checked in this order, and records keep their numbers, so a new one goes last."""

    DRIVE = 0
    FTL_DRIVE = 1
    SCREEN = 2
    A_BATTERY = 3
    B_BATTERY = 4
    C_BATTERY = 5
    PULSE_TORPEDO = 6
    ADAF = 7
    PDAF = 8
    FIRE_CONTROL = 9
    MINESWEEPER = 10
    DAMAGE_CONTROL = 11
    FIGHTER_GROUP = 12  # with its hangar
    NEEDLE_BEAM = 13
    SUBMUNITION_PACK = 14
    MISSILE = 15
    EMP_MISSILE = 16
    NEEDLE_MISSILE = 17
    MINELAYER = 18
    HANGAR = 19
    CLASS_4_BEAM = 20
    CLASS_3_BEAM = 21
    CLASS_2_BEAM = 22
    CLASS_1_BEAM = 23
    PDS = 24
    ADFC = 25
    SALVO_LAUNCHER = 26
    SALVO_RACK = 27
    ER_SALVO_RACK = 28  # extended range
    MAGAZINE = 29
    ER_MAGAZINE = 30
    CARGO_HOLD = 31
    PASSENGER_BERTHS = 32
    TROOP_BERTHS = 33
    # Any other gun is of one of these three, and has its name in its row.
    SCREENED_GUN = 34
    UNSCREENED_GUN = 35
    AIMED_GUN = 36  # which rolls to hit
    SCATTERGUN = 37
    PLASMA_BOLT_LAUNCHER = 38
    VAPOUR_SHROUD = 39
    ADVANCED_SCREEN = 40
    ADVANCED_FIRE_CONTROL = 41
    ADVANCED_ADFC = 42
    ENHANCED_SENSORS = 43
    SUPERIOR_SENSORS = 44
    ECM = 45
    AREA_ECM = 46
    BOAT_BAY = 47
    ORTILLERY = 48
    BRIDGE = 49
    LIFE_SUPPORT = 50
    POWER_CORE = 51


CAPITALS = ("a", "b", "c", "ftl", "adaf", "pdaf", "emp", "pds", "adfc", "er", "ecm")
NAMES = {
    kind: " ".join(word.upper() if word in CAPITALS else word for word in kind.name.lower().split("_")) for kind in Kind
} | {Kind.DAMAGE_CONTROL: "damage control party"}


def kinds_of(*kinds: Kind) -> int:
    """Return a set of kinds, as a bit for each. Compiled, it has room for 63."""
    return sum(1 << kind for kind in kinds)


BATTERIES = kinds_of(Kind.A_BATTERY, Kind.B_BATTERY, Kind.C_BATTERY)
CLASS_BEAMS = kinds_of(Kind.CLASS_4_BEAM, Kind.CLASS_3_BEAM, Kind.CLASS_2_BEAM, Kind.CLASS_1_BEAM)
BEAMS = BATTERIES | CLASS_BEAMS | kinds_of(Kind.SCREENED_GUN)
DICE_GUNS = BEAMS | kinds_of(Kind.SUBMUNITION_PACK, Kind.UNSCREENED_GUN)
TO_HIT_GUNS = kinds_of(Kind.PULSE_TORPEDO, Kind.AIMED_GUN)
NEEDLES = kinds_of(Kind.NEEDLE_BEAM)
SCATTERGUNS = kinds_of(Kind.SCATTERGUN)
GUNS = DICE_GUNS | TO_HIT_GUNS | NEEDLES | SCATTERGUNS
OTHER_GUNS = kinds_of(Kind.SCREENED_GUN, Kind.UNSCREENED_GUN, Kind.AIMED_GUN)
MISSILES = kinds_of(Kind.MISSILE, Kind.EMP_MISSILE, Kind.NEEDLE_MISSILE)
RACKS = kinds_of(Kind.SALVO_RACK, Kind.ER_SALVO_RACK)
SALVOS = RACKS | kinds_of(Kind.SALVO_LAUNCHER)
BOLTS = kinds_of(Kind.PLASMA_BOLT_LAUNCHER)
ORDNANCE = MISSILES | SALVOS | BOLTS
MAGAZINES = kinds_of(Kind.MAGAZINE, Kind.ER_MAGAZINE)
STORES = MAGAZINES | kinds_of(Kind.MINELAYER)
SCREENS = kinds_of(Kind.SCREEN, Kind.ADVANCED_SCREEN)
FIRE_CONTROLS = kinds_of(Kind.FIRE_CONTROL, Kind.ADVANCED_FIRE_CONTROL)
AREA_CONTROLS = kinds_of(Kind.ADFC, Kind.ADVANCED_ADFC)
SENSORS = kinds_of(Kind.ENHANCED_SENSORS, Kind.SUPERIOR_SENSORS)
JAMMERS = kinds_of(Kind.ECM, Kind.AREA_ECM)
CORE = kinds_of(Kind.BRIDGE, Kind.LIFE_SUPPORT, Kind.POWER_CORE)
TIMED = BOLTS | kinds_of(Kind.BRIDGE, Kind.LIFE_SUPPORT)
HOLDS = kinds_of(Kind.CARGO_HOLD, Kind.PASSENGER_BERTHS, Kind.TROOP_BERTHS, Kind.BOAT_BAY, Kind.ORTILLERY)
"""They take up mass, and play no part in a battle."""
BUILT_IN = kinds_of(Kind.DRIVE, Kind.FTL_DRIVE) | CORE
"""These systems are priced with the hull, and never listed among a design's."""
EVERY_KIND = kinds_of(*Kind)


@rule
def is_among(kind: Kind, kinds: int) -> bool:
    return kinds >> (kind + 0) & 1 == 1
