"""What a ship can carry, under either edition."""

import enum

import attrs

from sim.core.rule import rule
from sim.fullthrust.rules.arcs import arc_letters
from sim.fullthrust.rules.fighters.traits import group_name


class Kind(enum.IntEnum):
    """Systems are checked in this order, so a new kind goes last."""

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


CAPITALS = ("a", "b", "c", "ftl", "adaf", "pdaf", "emp", "pds", "adfc", "er")
NAMES = {
    kind: " ".join(word.upper() if word in CAPITALS else word for word in kind.name.lower().split("_")) for kind in Kind
} | {Kind.DAMAGE_CONTROL: "damage control party"}


def kinds_of(*kinds: Kind) -> int:
    """A set of kinds, as a bit for each."""
    return sum(1 << kind for kind in kinds)


BATTERIES = kinds_of(Kind.A_BATTERY, Kind.B_BATTERY, Kind.C_BATTERY)
BEAMS = BATTERIES | kinds_of(Kind.CLASS_4_BEAM, Kind.CLASS_3_BEAM, Kind.CLASS_2_BEAM, Kind.CLASS_1_BEAM)
TORPEDOES = kinds_of(Kind.PULSE_TORPEDO)
NEEDLES = kinds_of(Kind.NEEDLE_BEAM)
SUBMUNITIONS = kinds_of(Kind.SUBMUNITION_PACK)
GUNS = BEAMS | TORPEDOES | NEEDLES | SUBMUNITIONS
MISSILES = kinds_of(Kind.MISSILE, Kind.EMP_MISSILE, Kind.NEEDLE_MISSILE)
RACKS = kinds_of(Kind.SALVO_RACK, Kind.ER_SALVO_RACK)
SALVOS = RACKS | kinds_of(Kind.SALVO_LAUNCHER)
ONE_SHOT = SUBMUNITIONS | MISSILES | RACKS
STORES = kinds_of(Kind.MAGAZINE, Kind.ER_MAGAZINE, Kind.MINELAYER)
HOLDS = kinds_of(Kind.CARGO_HOLD, Kind.PASSENGER_BERTHS, Kind.TROOP_BERTHS)
"""They take up mass, and play no part in a battle."""
BUILT_IN = kinds_of(Kind.DRIVE, Kind.FTL_DRIVE)
"""Priced with the hull, and never listed among a design's systems."""


@rule
def is_among(kind: Kind, kinds: int) -> bool:
    return kinds >> (kind + 0) & 1 == 1


@attrs.frozen(order=True)
class Fitting:
    """A system as a design lists it."""

    kind: Kind
    arcs: int = 0
    size: int = 0  # the salvos, mines or cargo that it holds
    traits: int = 0  # of a fighter group

    def __str__(self) -> str:
        name = group_name(self.traits) if self.kind == Kind.FIGHTER_GROUP else NAMES[self.kind]
        return " ".join([name, *arc_letters(self.arcs), *([str(self.size)] if self.size else [])])

    @property
    def load(self) -> int:
        """How often it can be used; 0 if there is no limit."""
        return 1 if is_among(self.kind, ONE_SHOT) else self.size if is_among(self.kind, STORES) else 0
