"""This module covers 2nd edition design: hull, free fittings, room and points all follow from mass and thrust."""

import math

import attrs

from sim.fullthrust.rules.designs.design import CAPITAL, Design
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fitting import Fitting
from sim.fullthrust.rules.rows import Listing, Mount
from sim.fullthrust.rules.systems import Kind

CORVETTE_MASS = 6
"""This is the least mass that carries a damage control party."""
SUPERSHIP_STEP = 50

# By size.
ROWS = (2, 3, 4, 4)
FIRE_CONTROLS = PARTIES = (1, 2, 3, 3)
DRIVE_PRICES = (0.25, 0.5, 1.0, 2.0)  # for each point of mass and of thrust

CATALOGUE = {
    Kind.SCREEN: Listing(3, 25),
    Kind.FIRE_CONTROL: Listing(3, 10),
    Kind.MINESWEEPER: Listing(5, 20),
    Kind.DAMAGE_CONTROL: Listing(0, 10),
    Kind.FIGHTER_GROUP: Listing(6),  # the group's price covers its hangar
    Kind.HANGAR: Listing(6),
    Kind.MISSILE: Listing(2, 6),
    Kind.EMP_MISSILE: Listing(2, 6),
    Kind.NEEDLE_MISSILE: Listing(2, 6),
    Kind.MINELAYER: Listing(3, 10, usual_size=3),
    Kind.ENHANCED_SENSORS: Listing(1, 15),
    Kind.SUPERIOR_SENSORS: Listing(2, 30),
    Kind.ECM: Listing(2, 20),
    Kind.AREA_ECM: Listing(3, 30),
}


def _line_of(fitting: Fitting) -> Listing | Mount:
    return fitting.weapon.mount_for(fitting.arcs) if fitting.weapon else CATALOGUE[fitting.kind]


@attrs.frozen(kw_only=True)
class SecondEditionDesign(Design):
    """Wherever a mass or a price divides unevenly, we round up."""

    edition = Edition.SECOND
    catalogue = CATALOGUE
    most_thrust = 8
    most_screens = 3
    heaviest = (18, 36, 100)

    @property
    def hull(self) -> int:
        return math.ceil(self.mass / (4 if self.is_merchant else 2))

    @property
    def rows(self) -> int:
        return ROWS[self.size] + math.ceil(self._supership_steps)

    @property
    def free_fire_controls(self) -> int:
        return 1 if self.is_merchant else FIRE_CONTROLS[self.size] + math.floor(self._supership_steps)

    @property
    def free_parties(self) -> int:
        if self.mass < CORVETTE_MASS:
            return 0
        return 1 if self.is_merchant else PARTIES[self.size]

    @property
    def free_systems(self) -> list[Kind]:
        free = [Kind.FIRE_CONTROL] * self.free_fire_controls + [Kind.DAMAGE_CONTROL] * self.free_parties
        return super().free_systems + free

    @property
    def room(self) -> int:
        """Return the mass of systems that it may carry."""
        percent = 10 if self.is_merchant else 50 if self.has_ftl else 75
        return math.ceil(self.mass * percent / 100)

    @property
    def own_points(self) -> int:
        hull = self.mass * (1.5 if self.is_merchant else 2)
        drive_price = DRIVE_PRICES[max(self.size, CAPITAL if self.is_merchant else 0)]
        drives = math.ceil(self.mass * self.thrust * drive_price) + (self.mass if self.has_ftl else 0)
        systems = sum(_line_of(each).points for each in self.fittings)
        return math.ceil(hull) + drives + int(systems)

    @property
    def _supership_steps(self) -> float:
        return max(0, self.mass - self.heaviest[CAPITAL]) / SUPERSHIP_STEP

    def faults(self) -> list[str]:
        faults = []
        load = sum(_line_of(fitting).mass for fitting in self.fittings)
        if load > self.room:
            faults.append(f"its systems mass {load:g}, but a hull of mass {self.mass} has room for {self.room}")
        if self.count(Kind.DAMAGE_CONTROL) > self.free_parties:
            faults.append(f"it may buy at most {self.free_parties} more damage control parties")
        if (self.groups or self.count(Kind.HANGAR)) and self.size < CAPITAL:
            faults.append(f"only a ship of more than mass {self.heaviest[CAPITAL - 1]} may carry fighters")
        for weapon in self.models if self.size < CAPITAL else ():
            if weapon.is_for_capitals:
                faults.append(f"only a ship of more than mass {self.heaviest[CAPITAL - 1]} may carry an {weapon.name}")
        return faults + super().faults()
