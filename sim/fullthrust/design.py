"""Ship design: hull, free fittings, room and points all follow from mass and thrust."""

import math
from typing import NamedTuple

import attrs

from sim.fullthrust.systems import Fitting, Kind

MAX_THRUST = 8
MAX_MASS = 1000
MAX_SYSTEMS = 100
CORVETTE_MASS = 6
"""The least that carries a damage control party."""
SUPERSHIP_MASS = 100
SUPERSHIP_STEP = 50


class Size(NamedTuple):
    name: str
    most_mass: int
    rows: int
    fire_controls: int
    parties: int
    drive_price: float  # for each point of mass and of thrust


ESCORT = Size("escort", 18, 2, 1, 1, 0.25)
CRUISER = Size("cruiser", 36, 3, 2, 2, 0.5)
CAPITAL = Size("capital", SUPERSHIP_MASS, 4, 3, 3, 1.0)
SUPERSHIP = Size("supership", MAX_MASS, 4, 3, 3, 2.0)
KINDS = (ESCORT.name, CRUISER.name, CAPITAL.name, SUPERSHIP.name, "merchant")


@attrs.frozen(kw_only=True)
class Design:
    """Wherever a mass or a price divides unevenly, we round up."""

    name: str
    mass: int
    thrust: int
    fittings: tuple[Fitting, ...] = ()
    has_ftl: bool = True
    is_merchant: bool = False

    @property
    def size(self) -> Size:
        return next(size for size in (ESCORT, CRUISER, CAPITAL, SUPERSHIP) if self.mass <= size.most_mass)

    @property
    def kind(self) -> str:
        return "merchant" if self.is_merchant else self.size.name

    @property
    def size_group(self) -> int:
        """All that sensors tell of it from afar: escort, cruiser or capital, by its place among the kinds."""
        return min(KINDS.index(self.size.name), KINDS.index(CAPITAL.name))

    @property
    def hull(self) -> int:
        return math.ceil(self.mass / (4 if self.is_merchant else 2))

    @property
    def rows(self) -> int:
        return self.size.rows + math.ceil(self._supership_steps)

    @property
    def free_fire_controls(self) -> int:
        return 1 if self.is_merchant else self.size.fire_controls + math.floor(self._supership_steps)

    @property
    def free_parties(self) -> int:
        if self.mass < CORVETTE_MASS:
            return 0
        return 1 if self.is_merchant else self.size.parties

    @property
    def room(self) -> int:
        """The mass of systems that it may carry."""
        percent = 10 if self.is_merchant else 50 if self.has_ftl else 75
        return math.ceil(self.mass * percent / 100)

    @property
    def points(self) -> int:
        hull = self.mass * (1.5 if self.is_merchant else 2)
        drive_price = max(self.size.drive_price, CAPITAL.drive_price if self.is_merchant else 0)
        drives = math.ceil(self.mass * self.thrust * drive_price) + (self.mass if self.has_ftl else 0)
        return math.ceil(hull) + drives + sum(fitting.points for fitting in self.fittings)

    @property
    def systems(self) -> list[Fitting]:
        """Everything that a threshold check can knock out. Sorted, so that it never matters which twin is lost."""
        built_in = (
            [Kind.DRIVE] * (self.thrust > 0)
            + [Kind.FTL_DRIVE] * self.has_ftl
            + [Kind.FIRE_CONTROL] * self.free_fire_controls
            + [Kind.DAMAGE_CONTROL] * self.free_parties
        )
        return sorted([*self.fittings, *map(Fitting, built_in)])

    @property
    def _supership_steps(self) -> float:
        return max(0, self.mass - SUPERSHIP_MASS) / SUPERSHIP_STEP

    def count(self, kind: Kind) -> int:
        return sum(fitting.kind == kind for fitting in self.fittings)

    def faults(self) -> list[str]:
        """The design rules that it breaks."""
        faults = []
        load = sum(fitting.mass for fitting in self.fittings)
        if load > self.room:
            faults.append(f"its systems mass {load}, but a hull of mass {self.mass} has room for {self.room}")
        if self.count(Kind.SCREEN) > 3:
            faults.append(f"it has {self.count(Kind.SCREEN)} screens, but the most is 3")
        if self.count(Kind.DAMAGE_CONTROL) > self.free_parties:
            faults.append(f"it may buy at most {self.free_parties} more damage control parties")
        if self.count(Kind.FIGHTER_GROUP) and self.mass <= CRUISER.most_mass:
            faults.append(f"only a ship of more than mass {CRUISER.most_mass} may carry fighters")
        if len(self.systems) > MAX_SYSTEMS:
            faults.append(f"it has {len(self.systems)} systems in all, but the limit is {MAX_SYSTEMS}")
        return faults
