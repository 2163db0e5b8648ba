"""This module says what a design is, under either edition."""

import abc
import functools
from collections.abc import Mapping
from typing import ClassVar

import attrs

from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fighters.traits import group_price
from sim.fullthrust.rules.fitting import Fitting
from sim.fullthrust.rules.rows import Listing, Weapon
from sim.fullthrust.rules.systems import CORE, HOLDS, Kind, is_among

MAX_MASS = 1000
MAX_SYSTEMS = 100
MAX_MODELS = 24  # different weapons in one ship
MAX_LAYERS = 6
MAX_DOCKS = 20
STATION_DOCKS = 4
FIGHTER_GROUP = "fighter group"
KINDS = ("escort", "cruiser", "capital", "supership", "merchant", "station", FIGHTER_GROUP)
ESCORT, CRUISER, CAPITAL, SUPERSHIP = range(4)


@attrs.frozen(kw_only=True)
class Design(abc.ABC):
    name: str
    mass: int
    thrust: int
    fittings: tuple[Fitting, ...] = ()
    has_ftl: bool = True
    is_merchant: bool = False
    has_advanced_drive: bool = False
    has_core: bool = False  # by the scenario's option
    has_set_pulsers: bool = False  # for one ship, and so not as its table lists them
    layers: tuple[int, ...] = ()  # of armour, from the innermost
    docks: int = 0  # our own, and free
    unsupported: tuple[str, ...] = ()

    edition: ClassVar[Edition]
    catalogue: ClassVar[Mapping[Kind, Listing]]
    most_thrust: ClassVar[int]
    most_screens: ClassVar[int]
    heaviest: ClassVar[tuple[int, int, int]]  # escort, cruiser and capital ship

    @property
    def size(self) -> int:
        return sum(self.mass > most for most in self.heaviest)

    @property
    def kind(self) -> str:
        return (
            "station" if self.thrust == 0 and not self.has_ftl else "merchant" if self.is_merchant else KINDS[self.size]
        )

    @property
    def size_group(self) -> int:
        """Return all that sensors tell of a design from afar: escort, cruiser or capital."""
        return min(self.size, CAPITAL)

    @property
    @abc.abstractmethod
    def hull(self) -> int: ...

    @property
    @abc.abstractmethod
    def rows(self) -> int: ...

    @property
    def armour(self) -> int:
        return sum(self.layers)

    @property
    def screens(self) -> int:
        return self.count(Kind.SCREEN) + self.count(Kind.ADVANCED_SCREEN)

    @functools.cached_property
    def models(self) -> list[Weapon]:
        return list({each.name: each.weapon for each in self.fittings if each.weapon}.values())

    @property
    def crew(self) -> int:
        """Return the damage control parties that go with the hull, and not by threshold checks."""
        return 0

    @property
    @abc.abstractmethod
    def own_points(self) -> int:
        """Return the design's points without its fighters."""

    @property
    def points(self) -> int:
        return self.own_points + sum(group_price(self.edition, group.traits) for group in self.groups)

    @property
    def groups(self) -> list[Fitting]:
        return [fitting for fitting in self.fittings if fitting.kind == Kind.FIGHTER_GROUP]

    @property
    def free_systems(self) -> list[Kind]:
        core = [Kind.BRIDGE, Kind.LIFE_SUPPORT, Kind.POWER_CORE] * self.has_core
        return [Kind.DRIVE] * (self.thrust > 0) + [Kind.FTL_DRIVE] * self.has_ftl + core

    @functools.cached_property
    def systems(self) -> list[Fitting]:
        """Return everything that a threshold check can knock out, sorted so that it never matters which
        twin is lost.
        """
        bought = [
            Fitting(Kind.HANGAR) if fitting.kind == Kind.FIGHTER_GROUP else fitting
            for fitting in self.fittings
            if not is_among(fitting.kind, HOLDS)
        ]
        return sorted([*bought, *map(Fitting, self.free_systems)])

    def count(self, kind: Kind) -> int:
        return sum(fitting.kind == kind for fitting in self.fittings)

    def faults(self) -> list[str]:
        """Return the design rules that it breaks."""
        return self.broken_limits()

    def broken_limits(self) -> list[str]:
        """Return the broken rules without which the design could not be played."""
        faults = []
        if len(self.models) > MAX_MODELS:
            faults.append(f"it has {len(self.models)} different weapons, but the limit is {MAX_MODELS}")
        if self.screens > self.most_screens:
            faults.append(f"it has {self.screens} screens, but the most is {self.most_screens}")
        if len(self.systems) > MAX_SYSTEMS + CORE.bit_count() * self.has_core:
            faults.append(f"it has {len(self.systems)} systems in all, but the limit is {MAX_SYSTEMS}")
        return faults
