"""This module covers Fleet Book design: every part, hull boxes and drives too, takes some of the ship's
mass and is priced by it.
"""

import math

import attrs

from sim.fullthrust.rules.arcs import AFT_PORT, AFT_STARBOARD, FORE_PORT, FORE_STARBOARD
from sim.fullthrust.rules.designs.design import Design
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fitting import Fitting
from sim.fullthrust.rules.rows import FORWARD, Listing, Mount
from sim.fullthrust.rules.systems import Kind

USUAL_ROWS = 4
BOX_PRICES = {3: 3, USUAL_ROWS: 2, 5: 1.5, 6: 1}  # by rows; any but four are Project Continuum's
ARMOUR_PRICE = 2  # in the innermost layer, and as much again for each further one
DRIVE_PRICE, ADVANCED_DRIVE_PRICE = 2, 3
LEAST_HULL, PER_THRUST, FTL_DRIVE = 10, 5, 10  # per cent of the ship's mass
BY_SHARE = {Kind.SCREEN: (5, 3, 3), Kind.ADVANCED_SCREEN: (7.5, 3, 4), Kind.VAPOUR_SHROUD: (5, 1, 3)}
"""Each of these takes so many per cent of the ship's mass, and at least so much, at so many points a mass."""
MASS_PER_PARTY, MERCHANT_MASS_PER_PARTY = 20, 50
BROADSIDES = (1 << FORE_PORT | 1 << AFT_PORT, 1 << FORE_STARBOARD | 1 << AFT_STARBOARD)

CATALOGUE = {
    **dict.fromkeys(BY_SHARE, Listing()),
    Kind.FIRE_CONTROL: Listing(1, 4),
    Kind.ADFC: Listing(2, 4),
    Kind.ADVANCED_FIRE_CONTROL: Listing(1, 5),
    Kind.ADVANCED_ADFC: Listing(2, 5),
    Kind.ENHANCED_SENSORS: Listing(2, 4),
    Kind.SUPERIOR_SENSORS: Listing(4, 4),
    Kind.ECM: Listing(1, 3),
    Kind.AREA_ECM: Listing(2, 3),
    Kind.MISSILE: Listing(2, 3),
    Kind.EMP_MISSILE: Listing(2, 3),
    Kind.NEEDLE_MISSILE: Listing(2, 3),
    Kind.SALVO_LAUNCHER: Listing(3, 3, (1, 2, 3), FORWARD),
    Kind.SALVO_RACK: Listing(4, 3, (1, 2, 3), FORWARD),
    Kind.ER_SALVO_RACK: Listing(5, 3, (1, 2, 3), FORWARD),
    Kind.MAGAZINE: Listing(0, 3, usual_size=0, mass_per_size=2),
    Kind.ER_MAGAZINE: Listing(0, 3, usual_size=0, mass_per_size=3),
    Kind.FIGHTER_GROUP: Listing(9, 3),
    Kind.HANGAR: Listing(9, 3),
    Kind.MINESWEEPER: Listing(5, 3),
    Kind.MINELAYER: Listing(2, 3, usual_size=0, mass_per_size=1, points_per_size=-1),  # so 6, and 2 for a mine
    Kind.DAMAGE_CONTROL: Listing(),
    Kind.CARGO_HOLD: Listing(usual_size=0, mass_per_size=1),
    Kind.PASSENGER_BERTHS: Listing(usual_size=0, mass_per_size=1 / 4),
    Kind.TROOP_BERTHS: Listing(usual_size=0, mass_per_size=1 / 3),
    Kind.BOAT_BAY: Listing(usual_size=0, mass_per_size=1.5),
    Kind.ORTILLERY: Listing(3, 3),
}
HIRED_PARTY_PRICE, BROADSIDE_MOUNT = 5, Mount(2, 1, 3)  # Project Continuum's


def mount_of(fitting: Fitting) -> Mount:
    if fitting.kind == Kind.CLASS_2_BEAM and fitting.arcs in BROADSIDES:
        return BROADSIDE_MOUNT
    if fitting.weapon:
        return fitting.weapon.mount_for(fitting.arcs)
    listing = CATALOGUE[fitting.kind]
    mass = math.ceil(listing.mass + listing.mass_per_size * fitting.size)
    points = int(listing.points * mass) + listing.points_per_size * fitting.size
    return Mount(fitting.arcs.bit_count(), mass, HIRED_PARTY_PRICE if fitting.kind == Kind.DAMAGE_CONTROL else points)


@attrs.frozen(kw_only=True)
class FleetBookDesign(Design):
    boxes: int
    hull_rows: int = USUAL_ROWS

    edition = Edition.FLEET_BOOK
    catalogue = CATALOGUE
    most_thrust = 16
    most_screens = 2
    heaviest = (44, 90, 300)  # ours: the book has no size classes

    @property
    def hull(self) -> int:
        return self.boxes

    @property
    def rows(self) -> int:
        return self.hull_rows

    @property
    def crew(self) -> int:
        return math.ceil(self.mass / (MERCHANT_MASS_PER_PARTY if self.is_merchant else MASS_PER_PARTY))

    @property
    def parts(self) -> list[Mount]:
        """Return the mass and points of everything that is built into the bare hull."""
        drive, ftl = self.share(PER_THRUST * self.thrust), self.share(FTL_DRIVE * self.has_ftl)
        shares = (
            (max(least * self.count(kind), self.share(percent * self.count(kind))), price)
            for kind, (percent, least, price) in BY_SHARE.items()
        )
        return [
            Mount(0, self.hull, int(self.hull * BOX_PRICES[self.rows] + 0.5)),
            *(Mount(0, boxes, ARMOUR_PRICE * layer * boxes) for layer, boxes in enumerate(self.layers, 1)),
            Mount(0, drive, drive * (ADVANCED_DRIVE_PRICE if self.has_advanced_drive else DRIVE_PRICE)),
            Mount(0, ftl, ftl * DRIVE_PRICE),
            *(Mount(0, mass, mass * price) for mass, price in shares),
            *map(mount_of, self.fittings),
        ]

    @property
    def load(self) -> float:
        return sum(part.mass for part in self.parts)

    @property
    def own_points(self) -> int:
        return self.mass + sum(part.points for part in self.parts)

    def share(self, percent: float) -> int:
        """Halves round up, and whatever is fitted at all takes 1."""
        return max(1, int(self.mass * percent + 50) // 100) if percent else 0

    def faults(self) -> list[str]:
        faults = []
        if self.load > self.mass:
            faults.append(f"its hull, armour, drives and systems mass {self.load:g}, but its mass is {self.mass}")
        if self.hull < self.share(LEAST_HULL):
            faults.append(f"it has {self.hull} hull boxes, but a mass of {self.mass} needs {self.share(LEAST_HULL)}")
        return faults + super().faults()
