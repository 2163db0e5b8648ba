"""This module holds a Full Thrust scenario, and the state of its ships between turns."""

import math
from collections.abc import Mapping
from typing import Any, Self

import attrs

from sim.core.events import OPTIONAL, SideId, UnitId
from sim.core.knowledge import PUBLIC, Audience, told_to
from sim.core.scenario import Place, Unit
from sim.fullthrust.rules.designs.design import Design
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.ending import Ending
from sim.fullthrust.rules.fighters.traits import FULL_STRENGTH
from sim.fullthrust.rules.rows import Weapon
from sim.fullthrust.rules.system_names import aims_of, with_newer_kinds
from sim.fullthrust.rules.systems import NAMES, Kind
from sim.space.scenario import CraftState, Entrance, NavalScenario, NavalSnapshot


@attrs.frozen(kw_only=True)
class GroupState:
    home: UnitId
    endurance: int
    turns_spent: int = 0
    balks: int = 0
    ready_turn: int = 0


@attrs.frozen(kw_only=True)
class ShipState(CraftState):
    lost: tuple[str, ...] = ()  # systems by name; a dead drive is listed twice
    rows_checked: int = 0
    needled: tuple[str, ...] = attrs.field(default=(), metadata=OPTIONAL)  # those of them that are past repair
    loads: tuple[int, ...] = attrs.field(
        default=(), metadata=OPTIONAL
    )  # left in each system that can run out; nothing if all are full
    armour_lost: int = attrs.field(default=0, metadata=OPTIONAL)
    layers_lost: tuple[int, ...] = attrs.field(default=(), metadata=OPTIONAL)  # where there are several
    timers: tuple[int, ...] = attrs.field(default=(), metadata=OPTIONAL)  # for each system that has one, if any is set
    troops_lost: int = attrs.field(default=0, metadata=OPTIONAL)
    has_delivered: bool = attrs.field(default=False, metadata=OPTIONAL | PUBLIC)
    vector: tuple[float, float] | None = attrs.field(
        default=None, metadata=OPTIONAL | PUBLIC
    )  # under vector movement, where the course is only the facing
    carrier: UnitId | None = attrs.field(default=None, metadata=OPTIONAL | PUBLIC)
    group: GroupState | None = attrs.field(default=None, metadata=OPTIONAL)

    @property
    def drift(self) -> tuple[float, float]:
        return self.vector or super().drift

    @property
    def heading(self) -> float:
        """Return the heading of the drift, in degrees clockwise from north."""
        return math.degrees(math.atan2(*self.drift)) % 360

    @property
    def flying(self) -> int:
        return FULL_STRENGTH - self.damage if self.group and self.on_field else super().flying

    def details(self, unit: Unit) -> dict[str, Any]:
        details: dict[str, Any] = {"course": self.course, "speed": self.speed, "hull": unit.hull, "points": unit.points}
        if self.vector is not None:
            details |= {"facing": self.course, "heading": round(self.heading, 1) % 360}
        if self.armour_lost:
            details["armour_lost"] = self.armour_lost
        if self.group:
            details["fighters"] = FULL_STRENGTH - self.damage
        return details


@attrs.frozen(kw_only=True)
class MissileState:
    place: int  # in the battle's table, which sets the order in which they strike
    kind: Kind
    ship: UnitId
    target: UnitId | None = attrs.field(metadata=told_to(Audience.COMMANDER))
    aim: int = attrs.field(converter=with_newer_kinds, metadata=told_to(Audience.COMMANDER, 0))
    x: float
    y: float
    course: int = attrs.field(validator=attrs.validators.in_(range(1, 13)))
    turns_left: int
    strength: int = attrs.field(default=0, metadata=OPTIONAL)


@attrs.frozen(kw_only=True)
class FleetSnapshot(NavalSnapshot):
    units: tuple[ShipState, ...]
    cruising_speeds: tuple[int, ...] = attrs.field(eq=False)
    """This is all that each side's captain remembers. Verifying does not compare it, since bots may change."""
    ending: Ending = attrs.field(default=Ending.NOT_YET, metadata=PUBLIC)
    ending_side: SideId | None = attrs.field(default=None, metadata=PUBLIC)
    missiles: tuple[MissileState, ...] = attrs.field(default=(), metadata=OPTIONAL)

    def with_memory_from(self, other: Self, side: int) -> Self:
        speeds = list(self.cruising_speeds)
        speeds[side] = other.cruising_speeds[side]
        return attrs.evolve(self, cruising_speeds=tuple(speeds))


@attrs.frozen(kw_only=True)
class Placement(Entrance):
    """A placement is a ship as the scenario brings it to the battle; or a fighter group, with its carrier's design."""

    design: Design
    state: ShipState
    traits: int = 0  # of a fighter group
    bound_for: int | None = None
    is_listed: bool = True  # or it comes with its carrier's design


@attrs.frozen(kw_only=True)
class Options:
    edition: Edition
    vector_movement: bool
    alternating_fire: bool
    aft_fire: bool
    striking: bool
    core_systems: bool
    core_explosions: bool


@attrs.frozen(kw_only=True)
class FleetScenario(NavalScenario):
    ships: tuple[Placement, ...]
    missiles: tuple[MissileState, ...]  # that are already in flight
    options: Options
    weapons: Mapping[str, Weapon] = attrs.field(repr=False, hash=False)  # the edition's and the house's, by name

    @property
    def designs(self) -> list[Design]:
        """Return a design for each ship."""
        return [ship.design for ship in self.ships if ship.state.group is None]

    @property
    def most_mines(self) -> int:
        layers = (each for design in self.designs for each in design.fittings if each.kind == Kind.MINELAYER)
        return len(self.mines) + sum(layer.size for layer in layers)

    def is_listed(self, unit: int) -> bool:
        return self.ships[unit].is_listed

    def entrance_of(self, unit: int) -> Entrance | None:
        return self.ships[unit] if self.ships[unit].state.carrier is None else None

    def place_of(self, unit: int) -> Place:
        return self.ships[unit].state.place

    def carried_on(self, data: dict[str, Any], snapshot: FleetSnapshot) -> dict[str, Any]:
        """Missiles in flight fly on."""
        left = {ship["name"] for side in data["sides"] for ship in side["ships"]}
        names = {number: unit.name for number, unit in enumerate(self.units) if unit.name in left}
        sides = [{key: value for key, value in side.items() if key != "missiles"} for side in data["sides"]]
        aims = aims_of(self.vocabulary.systems)
        for missile in snapshot.missiles:
            table = {
                "kind": NAMES[missile.kind],
                "from": names.get(missile.ship),
                "target": None if missile.target is None else names.get(missile.target),
                "aim_for": next((word for word, aim in aims.items() if aim == missile.aim), None),
                "position": [round(missile.x, 6), round(missile.y, 6)],
                "course": missile.course,
                "turns_left": missile.turns_left,
            }
            flight = sides[self.units[missile.ship].side].setdefault("missiles", [])
            flight.append({key: value for key, value in table.items() if value})
        return super().carried_on(data | {"sides": sides}, snapshot)
