"""This module covers objectives as rows.

A tally counts the units that have met some fates, an award scores it and a quota tests it.
"""

import enum
from collections.abc import Iterable, Sequence
from typing import Annotated, Protocol

import attrs

from sim.core.events import UnitId
from sim.core.names import listed
from sim.core.rule import PLAIN_ONLY, rule
from sim.core.scenario import MAX_UNITS
from sim.core.status import Worded

ALL = -1
"""A quota asks for this number when it wants every unit of its tally."""


class Fate(Worded):
    FUNCTIONAL = enum.auto()
    CRIPPLED = enum.auto()
    WITHDRAWING = enum.auto()
    WITHDRAWN = enum.auto()
    EXITED = enum.auto()  # by an edge that is its objective, or by a jump
    DESTROYED = enum.auto()
    STRUCK = enum.auto()
    CAPTURED = enum.auto()
    # A unit has exactly one of those, and may have these besides.
    DISABLED = enum.auto()  # its drive is
    DELIVERED = enum.auto()  # its cargo is


class Fated(Protocol):
    @property
    def fates(self) -> int:
        """It has a bit for each Fate that the unit has now."""

    @property
    def points(self) -> int: ...


@rule
def bit_of(fate: Fate) -> int:
    return 1 << (fate + 0)


@attrs.frozen
class Tally:
    units: Annotated[tuple[UnitId, ...], MAX_UNITS]
    listed_fates: tuple[Fate, ...] = attrs.field(metadata=PLAIN_ONLY)
    noun: str = attrs.field(default="one of these", metadata=PLAIN_ONLY)  # for one of the units: "Clan 'Mech"
    is_named: bool = attrs.field(default=False, metadata=PLAIN_ONLY)  # so that the noun is its one unit's name
    takes_in: tuple[int, ...] = attrs.field(default=(), metadata=PLAIN_ONLY)  # the sides whose every unit it counts
    unit_count: int = attrs.field(init=False, default=attrs.Factory(lambda self: len(self.units), True))
    fates: int = attrs.field(
        init=False, default=attrs.Factory(lambda self: sum(set(map(bit_of, self.listed_fates))), True)
    )

    @property
    def fate_words(self) -> str:
        return listed((fate.word for fate in self.listed_fates), "or")

    @property
    def words(self) -> str:
        return f"{'' if self.is_named else 'each '}{self.noun} {self.fate_words}"


@attrs.frozen
class Award:
    """A side and its allies gain these points for each unit that the tally counts, and their enemies lose them."""

    tally: Tally
    side: int
    points: int
    times_price: float = 0  # and so many times the unit's own points


@attrs.frozen
class Quota:
    tally: Tally
    at_least: int = ALL
    at_most: int = ALL

    @property
    def words(self) -> str:
        noun, fates = self.tally.noun, self.tally.fate_words
        if self.tally.is_named:
            return f"{noun} is {'' if self.at_least else 'not '}{fates}"
        if self.at_least == ALL or not self.at_most:
            return f"{'every' if self.at_most else 'no'} {noun} is {fates}"
        limits = {"at least": self.at_least} if self.at_least or self.at_most == ALL else {}
        limits |= {} if self.at_most == ALL else {"at most": self.at_most}
        are = "is" if max(limits.values()) == 1 else "are"
        noun = noun if are == "is" or noun.endswith(("armour", "infantry")) else f"{noun}s"
        return f"{listed(f'{word} {figure}' for word, figure in limits.items())} {noun} {are} {fates}"


def tally_of(units: Iterable[int], *fates: Fate) -> Tally:
    return Tally(tuple(units), fates)


@rule
def points_earned(award: Award, units: Sequence[Fated]) -> float:
    total = 0.0
    for place in range(award.tally.unit_count):
        unit = units[award.tally.units[place]]
        if unit.fates & award.tally.fates != 0:
            total += award.points + award.times_price * unit.points
    return total


@rule
def is_met(quota: Quota, units: Sequence[Fated]) -> bool:
    count, tally = 0, quota.tally
    for place in range(tally.unit_count):
        count += 1 if units[tally.units[place]].fates & tally.fates != 0 else 0
    has_enough = count >= (max(1, tally.unit_count) if quota.at_least == ALL else quota.at_least)
    return has_enough and (quota.at_most == ALL or count <= quota.at_most)
