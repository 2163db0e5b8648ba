"""What a ship can carry: each system's name, mass and price."""

import enum
import re
from typing import NamedTuple

import attrs

from sim.core.names import fold, quote, suggest
from sim.fullthrust.arcs import FORE, LETTERS, arc_letters


class Kind(enum.IntEnum):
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
    FIGHTER_GROUP = 12


class Listing(NamedTuple):
    name: str
    mass: int = 0
    points: int = 0
    points_per_arc: int = 0


CATALOGUE = {
    Kind.DRIVE: Listing("drive"),
    Kind.FTL_DRIVE: Listing("FTL drive"),
    Kind.SCREEN: Listing("screen", 3, 25),
    Kind.A_BATTERY: Listing("A battery", 3, 4, 3),
    Kind.B_BATTERY: Listing("B battery", 2, 3, 2),
    Kind.C_BATTERY: Listing("C battery", 1, 2, 1),
    Kind.PULSE_TORPEDO: Listing("pulse torpedo", 5, 15),
    Kind.ADAF: Listing("ADAF", 3, 10),
    Kind.PDAF: Listing("PDAF", 1, 3),
    Kind.FIRE_CONTROL: Listing("fire control", 3, 10),
    Kind.MINESWEEPER: Listing("minesweeper", 5, 20),
    Kind.DAMAGE_CONTROL: Listing("damage control party", 0, 10),
    Kind.FIGHTER_GROUP: Listing("fighter group", 6, 20),
}
BUILT_IN = (Kind.DRIVE, Kind.FTL_DRIVE)
"""Priced with the hull, and never listed among a design's systems."""

_KINDS = {fold(listing.name).replace(" ", ""): kind for kind, listing in CATALOGUE.items()}
_FITTING = re.compile(rf"(?:([0-9]{{1,3}})[x*\u00d7]?)?({'|'.join(_KINDS)})(.*)")


@attrs.frozen(order=True)
class Fitting:
    """A system as a design lists it."""

    kind: Kind
    arcs: int = 0

    def __str__(self) -> str:
        return " ".join([CATALOGUE[self.kind].name, *arc_letters(self.arcs)])

    @property
    def mass(self) -> int:
        return CATALOGUE[self.kind].mass

    @property
    def points(self) -> int:
        listing = CATALOGUE[self.kind]
        return listing.points + listing.points_per_arc * self.arcs.bit_count()


def parse_fittings(text: str) -> list[Fitting]:
    """Read "B battery F P S" or "2 x PDAF". Raises ValueError with what would be accepted."""
    found = _FITTING.fullmatch(re.sub(r"[ ,/()]", "", fold(text)))
    if found is None:
        names = [listing.name for listing in CATALOGUE.values()]
        raise ValueError(f"unknown system {quote(text)}; {suggest(text, names)}")
    count, kind, letters = int(found[1] or 1), _KINDS[found[2]], found[3].upper()
    name = CATALOGUE[kind].name
    if CATALOGUE[kind].points_per_arc:
        if not letters or not set(letters) <= LETTERS.keys() or len(set(letters)) < len(letters):
            raise ValueError(f'{quote(text)} needs its arcs, each once, from F, P, S and A; expected "{name} F P S"')
    elif kind == Kind.PULSE_TORPEDO:
        if letters not in ("", "F"):
            raise ValueError(f'{quote(text)}: a pulse torpedo fires through the fore arc only; expected "{name} F"')
        return [Fitting(kind, 1 << FORE)] * count
    elif letters:
        raise ValueError(f'{quote(text)} has something after its name; expected "{name}", or "2 x {name}" for two')
    return [Fitting(kind, sum(1 << LETTERS[letter] for letter in letters))] * count
