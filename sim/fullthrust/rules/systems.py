"""This module says what a ship can carry, under either edition."""

import enum
from collections.abc import Callable
from typing import Self

import attrs

from sim.core.rule import rule
from sim.fullthrust.rules.arcs import arc_letters
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fighters.traits import group_name
from sim.fullthrust.rules.rows import FORWARD, UP_TO_FOUR, UP_TO_SIX, Figures, Gun, Listing, Mechanism, beam_dice

DICE, TO_HIT, NEEDLE = Mechanism


class Kind(enum.IntEnum):
    """A gun's whole row is here.

    Systems are checked in this order, and records keep their numbers, so a new one goes last.
    """

    gun: Gun | None

    def __new__(cls, number: int, gun: Gun | None = None) -> Self:
        member = int.__new__(cls, number)
        member._value_, member.gun = number, gun
        return member

    DRIVE = 0
    FTL_DRIVE = 1
    SCREEN = 2
    A_BATTERY = (
        3,
        Gun(
            DICE,
            second=Figures(Listing(3, 4, UP_TO_FOUR, points_per_arc=3), beam_dice(3)),
            word="A batteries",
            repair_rank=3,
        ),
    )
    B_BATTERY = (
        4,
        Gun(
            DICE,
            second=Figures(Listing(2, 3, UP_TO_FOUR, points_per_arc=2), beam_dice(2)),
            word="B batteries",
            repair_rank=4,
        ),
    )
    C_BATTERY = (
        5,
        Gun(
            DICE,
            second=Figures(Listing(1, 2, UP_TO_FOUR, points_per_arc=1), beam_dice(1)),
            word="C batteries",
            repair_rank=5,
            defends=True,
        ),
    )
    PULSE_TORPEDO = (
        6,
        Gun(
            TO_HIT,
            second=Figures(Listing(5, 15, (1,), "F", is_fore_only=True), (3, 4, 5, 6)),
            fleet_book=Figures(Listing(3, 3, (1, 2, 3), "F", mass_per_arc=1), (2, 3, 4, 5, 6)),
            word="torpedoes",
            repair_rank=6,
        ),
    )
    ADAF = 7
    PDAF = 8
    FIRE_CONTROL = 9
    MINESWEEPER = 10
    DAMAGE_CONTROL = 11
    FIGHTER_GROUP = 12  # with its hangar
    NEEDLE_BEAM = (
        13,
        Gun(
            NEEDLE,
            second=Figures(Listing(2, 6, (1,), "F"), inches=9.0),
            fleet_book=Figures(Listing(2, 3, (1, 2), "F"), inches=12.0),
            word="needles",
            repair_rank=8,
        ),
    )
    SUBMUNITION_PACK = (
        14,
        Gun(
            DICE,
            second=Figures(Listing(1, 3, (1,), "F", may_face_aft=False), (3, 2, 1)),
            fleet_book=Figures(Listing(1, 3, (1, 2, 3), FORWARD, may_face_aft=False), (3, 2, 1)),
            word="submunitions",
            ignores_screens=True,
            has_one_shot=True,
            bands_at_will=2,  # ours: it waits for two dice
        ),
    )
    MISSILE = 15
    EMP_MISSILE = 16
    NEEDLE_MISSILE = 17
    MINELAYER = 18
    HANGAR = 19
    CLASS_4_BEAM = (
        20,
        Gun(DICE, fleet_book=Figures(Listing(6, 3, UP_TO_SIX, mass_per_arc=2), beam_dice(4)), repair_rank=2),
    )
    CLASS_3_BEAM = (
        21,
        Gun(DICE, fleet_book=Figures(Listing(3, 3, UP_TO_SIX, mass_per_arc=1), beam_dice(3)), repair_rank=3),
    )
    CLASS_2_BEAM = 22, Gun(DICE, fleet_book=Figures(Listing(2, 3, UP_TO_SIX), beam_dice(2)), repair_rank=4)
    CLASS_1_BEAM = (
        23,
        Gun(DICE, fleet_book=Figures(Listing(1, 3, (6,), "all"), beam_dice(1)), repair_rank=5, defends=True),
    )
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
    """Return a set of kinds, as a bit for each. Compiled, it has room for 63."""
    return sum(1 << kind for kind in kinds)


GUN_ROWS = {kind: kind.gun for kind in Kind if kind.gun}


def guns_where(holds: Callable[[Gun], bool]) -> int:
    return kinds_of(*(kind for kind, gun in GUN_ROWS.items() if holds(gun)))


def gun_listings(edition: Edition) -> dict[Kind, Listing]:
    return {kind: sold.listing for kind, gun in GUN_ROWS.items() if (sold := gun.sold_under(edition))}


GUNS = kinds_of(*GUN_ROWS)
DICE_GUNS = guns_where(lambda gun: gun.mechanism == DICE)
BEAMS = guns_where(lambda gun: gun.mechanism == DICE and not gun.ignores_screens)
TO_HIT_GUNS = guns_where(lambda gun: gun.mechanism == TO_HIT)
NEEDLES = guns_where(lambda gun: gun.mechanism == NEEDLE)
MISSILES = kinds_of(Kind.MISSILE, Kind.EMP_MISSILE, Kind.NEEDLE_MISSILE)
RACKS = kinds_of(Kind.SALVO_RACK, Kind.ER_SALVO_RACK)
SALVOS = RACKS | kinds_of(Kind.SALVO_LAUNCHER)
ONE_SHOT = guns_where(lambda gun: gun.has_one_shot) | MISSILES | RACKS
STORES = kinds_of(Kind.MAGAZINE, Kind.ER_MAGAZINE, Kind.MINELAYER)
HOLDS = kinds_of(Kind.CARGO_HOLD, Kind.PASSENGER_BERTHS, Kind.TROOP_BERTHS)
"""They take up mass, and play no part in a battle."""
BUILT_IN = kinds_of(Kind.DRIVE, Kind.FTL_DRIVE)
"""These systems are priced with the hull, and never listed among a design's."""


@rule
def is_among(kind: Kind, kinds: int) -> bool:
    return kinds >> (kind + 0) & 1 == 1


@attrs.frozen(order=True)
class Fitting:
    """A fitting is a system as a design lists it."""

    kind: Kind
    arcs: int = 0
    size: int = 0  # the salvos, mines or cargo that it holds
    traits: int = 0  # of a fighter group

    def __str__(self) -> str:
        name = group_name(self.traits) if self.kind == Kind.FIGHTER_GROUP else NAMES[self.kind]
        return " ".join([name, *arc_letters(self.arcs), *([str(self.size)] if self.size else [])])

    @property
    def load(self) -> int:
        """Return how often the system can be used, or 0 if there is no limit."""
        return 1 if is_among(self.kind, ONE_SHOT) else self.size if is_among(self.kind, STORES) else 0
