"""This module covers Fleet Book design: every part, hull boxes and drives too, takes some of the ship's
mass and is priced by it.
"""

import math

import attrs

from sim.fullthrust.rules.arcs import AFT_PORT, AFT_STARBOARD, FORE_PORT, FORE_STARBOARD
from sim.fullthrust.rules.designs.design import Design
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.rows import FORWARD, Listing
from sim.fullthrust.rules.systems import Fitting, Kind, gun_listings

USUAL_ROWS = 4
BOX_PRICES = {3: 3, USUAL_ROWS: 2, 5: 1.5, 6: 1}  # by rows; any but four are Project Continuum's
ARMOUR_PRICE = DRIVE_PRICE = 2
SCREEN_PRICE = 3
LEAST_HULL, PER_THRUST, FTL_DRIVE, PER_SCREEN = 10, 5, 10, 5  # per cent of the ship's mass
LIGHTEST_SCREEN = 3
MASS_PER_PARTY, MERCHANT_MASS_PER_PARTY = 20, 50
BROADSIDES = (1 << FORE_PORT | 1 << AFT_PORT, 1 << FORE_STARBOARD | 1 << AFT_STARBOARD)

CATALOGUE = gun_listings(Edition.FLEET_BOOK) | {
    Kind.SCREEN: Listing(),  # by the ship's mass
    Kind.FIRE_CONTROL: Listing(1, 4),
    Kind.ADFC: Listing(2, 4),
    Kind.PDS: Listing(1, 3),
    Kind.MISSILE: Listing(2, 3),
    Kind.EMP_MISSILE: Listing(2, 3),
    Kind.NEEDLE_MISSILE: Listing(2, 3),
    Kind.SALVO_LAUNCHER: Listing(3, 3, (3,), FORWARD),
    Kind.SALVO_RACK: Listing(4, 3, (3,), FORWARD),
    Kind.ER_SALVO_RACK: Listing(5, 3, (3,), FORWARD),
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
}
HIRED_PARTY_PRICE = 5  # Project Continuum's


def mass_of(fitting: Fitting) -> int:
    listing, arcs = CATALOGUE[fitting.kind], fitting.arcs.bit_count()
    if fitting.kind == Kind.CLASS_2_BEAM:
        return 1 if fitting.arcs in BROADSIDES else 2 if arcs <= 3 else 3
    return math.ceil(listing.mass + listing.mass_per_arc * arcs + listing.mass_per_size * fitting.size)


def price_of(fitting: Fitting) -> int:
    listing = CATALOGUE[fitting.kind]
    if fitting.kind == Kind.DAMAGE_CONTROL:
        return HIRED_PARTY_PRICE
    return int(listing.points * mass_of(fitting)) + listing.points_per_size * fitting.size


@attrs.frozen(kw_only=True)
class FleetBookDesign(Design):
    boxes: int
    hull_rows: int = USUAL_ROWS
    armour_boxes: int = 0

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
    def armour(self) -> int:
        return self.armour_boxes

    @property
    def crew(self) -> int:
        return math.ceil(self.mass / (MERCHANT_MASS_PER_PARTY if self.is_merchant else MASS_PER_PARTY))

    @property
    def drives_mass(self) -> int:
        return self._share(PER_THRUST * self.thrust) + self._share(FTL_DRIVE * self.has_ftl)

    @property
    def screens_mass(self) -> int:
        level = self.count(Kind.SCREEN)
        return max(LIGHTEST_SCREEN * level, self._share(PER_SCREEN * level))

    @property
    def load(self) -> int:
        return self.hull + self.armour + self.drives_mass + self.screens_mass + sum(map(mass_of, self.fittings))

    @property
    def own_points(self) -> int:
        hull = int(self.hull * BOX_PRICES[self.rows] + 0.5) + ARMOUR_PRICE * self.armour
        drives, screens = DRIVE_PRICE * self.drives_mass, SCREEN_PRICE * self.screens_mass
        return self.mass + hull + drives + screens + sum(map(price_of, self.fittings))

    def _share(self, percent: int) -> int:
        """Halves round up, and whatever is fitted at all takes 1."""
        return max(1, (self.mass * percent + 50) // 100) if percent else 0

    def faults(self) -> list[str]:
        faults = []
        if self.load > self.mass:
            faults.append(f"its hull, armour, drives and systems mass {self.load}, but its mass is {self.mass}")
        if self.hull < self._share(LEAST_HULL):
            faults.append(f"it has {self.hull} hull boxes, but a mass of {self.mass} needs {self._share(LEAST_HULL)}")
        return faults + super().faults()
