"""This module says what a row of the table of systems can say."""

import enum
from typing import NamedTuple

import attrs

from sim.fullthrust.rules.editions import Edition

BAND = 6.0
"""Ranges are counted in bands of this many inches. An edge belongs to the nearer band."""
UP_TO_FOUR, UP_TO_SIX = (1, 2, 3, 4), (1, 2, 3, 4, 5, 6)  # arcs
FORWARD = "FP F FS"
LAST_TO_MEND = 11


class Mechanism(enum.IntEnum):
    """A gun does its damage in one of these ways. Only another way needs code."""

    DICE = 0  # it rolls so many beam dice
    TO_HIT = 1  # it needs so much on a die, for a die of damage, half of which armour does not stop
    NEEDLE = 2  # it tries to kill one system


class Listing(NamedTuple):
    """This is a system's line in an edition's catalogue. The Fleet Book's `points` are for each point of mass."""

    mass: float = 0
    points: float = 0
    arcs: tuple[int, ...] = (0,)  # how many it may cover
    usual_arcs: str = ""  # if the design gives none
    is_fore_only: bool = False
    may_face_aft: bool = True
    mass_per_arc: int = 0
    points_per_arc: int = 0
    usual_size: int | None = None  # None if it comes in one size, and 0 if the design must say
    mass_per_size: float = 0
    points_per_size: int = 0


@attrs.frozen
class Figures:
    """One edition gives a gun these figures."""

    listing: Listing
    by_band: tuple[int, ...] = ()  # its dice, or the roll that it needs
    inches: float = attrs.field(default=attrs.Factory(lambda self: BAND * len(self.by_band), takes_self=True))


@attrs.frozen
class Gun:
    mechanism: Mechanism
    second: Figures | None = None
    fleet_book: Figures | None = None
    word: str = ""  # for it in an order, if that is not its name with an s
    repair_rank: int = LAST_TO_MEND  # its place in the referee's order, from 0
    ignores_screens: bool = False  # though it rolls beam dice
    has_one_shot: bool = False
    bands_at_will: int | None = None  # beyond which it waits for an order that names it
    defends: bool = False  # against fighters and missiles, in place of firing at ships

    def sold_under(self, edition: Edition) -> Figures | None:
        return (self.second, self.fleet_book)[edition]


def beam_dice(beam_class: int) -> tuple[int, ...]:
    """Return a beam's dice by band: its class, and one fewer for each 12 inches."""
    return tuple(beam_class - band // 2 for band in range(2 * beam_class))
