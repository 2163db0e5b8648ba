"""This module covers a class of craft, as its file gives it, and what follows from that."""

import math

import attrs

from sim.battlespace.rules.arcs import Arc
from sim.battlespace.rules.parts import CAPITAL_SCALE, ArmourType, Cockpit, Facing, Kind, is_capital_ship, on_armour
from sim.battlespace.state.ship import UNLIMITED, Bay, Mount

SIDES_HIT = {
    Facing.NOSE: (Arc.NOSE,),
    Facing.FORE_LEFT: (Arc.LEFT_WING, Arc.LEFT_WING_AFT, Arc.FORE_LEFT),
    Facing.FORE_RIGHT: (Arc.RIGHT_WING, Arc.RIGHT_WING_AFT, Arc.FORE_RIGHT),
    Facing.AFT_LEFT: (Arc.AFT_LEFT, Arc.LEFT_BROADSIDE),
    Facing.AFT_RIGHT: (Arc.AFT_RIGHT, Arc.RIGHT_BROADSIDE),
    Facing.AFT: (Arc.AFT,),
}
USUAL_DRIVE_PERCENT = {Kind.JUMPSHIP: 95, Kind.WARSHIP: 45.25}
FOUR_FACINGS = {Facing.AFT_LEFT: Facing.FORE_LEFT, Facing.AFT_RIGHT: Facing.FORE_RIGHT}


@attrs.frozen
class Battery:
    """A battery is some identical weapons."""

    weapon: int
    count: int
    volleys: int = UNLIMITED


@attrs.frozen
class BayDesign:
    arc: Arc
    batteries: tuple[Battery, ...]
    is_one_at_a_time: bool = False


@attrs.frozen(kw_only=True)
class Design:
    name: str
    kind: Kind  # SQUADRON for a fighter
    tons: int
    thrust: int
    structure: int
    armour: tuple[int, ...]  # by facing, in its own scale
    heat_capacity: int
    has_double_sinks: bool = False  # which matters only to a fighter, since no other craft can lose one
    crew: int = 1
    marines: int = 0
    hangars: tuple[tuple[int, int], ...] = ((0, 0),) * 3  # room and doors, by kind of berth
    other_doors: int = 0
    has_battery: bool = False
    drive_percent: float = 0  # of its mass, in its jump drive
    bays: tuple[BayDesign, ...] = ()
    is_station: bool = False
    armour_type: ArmourType = ArmourType.STANDARD
    cockpit: Cockpit = Cockpit.STANDARD
    unsupported: tuple[str, ...] = ()
    idle: tuple[str, ...] = ()  # what has no effect in a battle, and why

    @property
    def boxes(self) -> list[int]:
        """Return the armour as it fights: in a squadron, a fighter's is one pool of capital points."""
        if self.kind != Kind.SQUADRON:
            return list(self.armour)
        return [max(1, on_armour(sum(self.armour), CAPITAL_SCALE))] + [0] * (len(Facing) - 1)

    @property
    def hull(self) -> int:
        return sum(self.boxes) + (0 if self.kind == Kind.SQUADRON else self.structure)

    @property
    def drive_integrity(self) -> int:
        if not (tons := self.drive_percent / 100 * self.tons):
            return 0
        return math.ceil(1.2 + tons / 60_000 if self.kind == Kind.JUMPSHIP else 2 + tons / 25_000)

    @property
    def crew_points(self) -> int:
        return math.ceil(self.crew / 2)

    def facing_of(self, arc: Arc) -> Facing:
        facing = next(facing for facing, arcs in SIDES_HIT.items() if arc in arcs)
        return facing if is_capital_ship(self.kind) else FOUR_FACINGS.get(facing, facing)


def build_bays(designs: tuple[Design, ...]) -> list[Bay]:
    """A large craft fires by bay and a small craft weapon by weapon. A squadron's fighters fire together."""
    design = designs[0]
    if design.kind == Kind.SQUADRON:
        return _build_groups(designs)
    bays = []
    for bay in design.bays:
        sets = [list(bay.batteries)]
        if design.kind == Kind.SMALL_CRAFT:
            sets = [[attrs.evolve(battery, count=1)] for battery in bay.batteries for _ in range(battery.count)]
        for batteries in sets:
            mounts = [Mount(weapon=each.weapon, count=each.count, volleys=each.volleys) for each in batteries]
            bays.append(_bay(bay.arc, design.facing_of(bay.arc), mounts, bay.is_one_at_a_time))
    return bays


def _build_groups(fighters: tuple[Design, ...]) -> list[Bay]:
    """Identical weapons in the nose, in the wings or aft are a group. Wing groups fire through the nose arc."""
    groups: dict[tuple[Facing, int], dict[int, Mount]] = {}
    for number, fighter in enumerate(fighters):
        for bay in fighter.bays:
            place = Facing.NOSE if bay.arc == Arc.NOSE else Facing.AFT if bay.arc == Arc.AFT else Facing.FORE_LEFT
            for battery in bay.batteries:
                blank = Mount(weapon=battery.weapon, count=0, volleys=battery.volleys, frame=number)
                groups.setdefault((place, battery.weapon), {}).setdefault(number, blank).count += battery.count
    return [
        _bay(Arc.AFT if place == Facing.AFT else Arc.NOSE, place, list(groups[place, weapon].values()), False)
        for place, weapon in sorted(groups)
    ]


def _bay(arc: Arc, facing: Facing, mounts: list[Mount], is_one_at_a_time: bool) -> Bay:
    return Bay(arc=arc, facing=facing, mounts=mounts, mount_count=len(mounts), is_one_at_a_time=is_one_at_a_time)
