"""This module holds a BattleSpace scenario, and the state of its units between turns."""

from typing import Any, ClassVar

import attrs

from sim.battlespace.rules.design import Design
from sim.battlespace.rules.ending import Ending
from sim.battlespace.rules.parts import Kind, Place, System
from sim.battlespace.state.ship import Weapon, Worth
from sim.core.events import OPTIONAL, UnitId
from sim.core.hexes import axial, column_and_row
from sim.core.knowledge import ONCE_IDENTIFIED, PUBLIC
from sim.core.scenario import Place as Start
from sim.core.scenario import Unit
from sim.core.status import Worded
from sim.space.craft import Berth
from sim.space.hexmove import beyond, centre_of, hex_at
from sim.space.scenario import CraftState, Entrance, NavalScenario, NavalSnapshot


class Crew(Worded):
    """A crew is known by its gunnery. Its piloting is one more."""

    ELITE = 2
    VETERAN = 3
    REGULAR = 4
    GREEN = 5


@attrs.frozen(kw_only=True)
class FrameState:
    place: Place
    berth: Berth
    armour: tuple[int, ...]
    structure: int
    heat: int
    hits: tuple[tuple[System, int], ...]
    wing_hits: int


@attrs.frozen(kw_only=True)
class HangarState:
    room: int
    doors: int
    recovered: tuple[int, ...]


@attrs.frozen(kw_only=True)
class ShipState(CraftState):
    axial: tuple[int, int] = attrs.field(metadata=PUBLIC)
    velocity: tuple[int, int] = attrs.field(metadata=PUBLIC)
    frames: tuple[FrameState, ...]
    volleys: tuple[int, ...]  # left to each mount, bay by bay: -1 if it needs none, and 0 too if it is destroyed
    hangars: tuple[HangarState, ...]
    carrier: UnitId | None = attrs.field(metadata=PUBLIC)
    boarded_from: UnitId | None = attrs.field(metadata=PUBLIC)

    # These are the ship's own fields, as they stand.
    other_doors: int
    ready_turn: int
    is_launching: bool
    stored_thrust: int
    is_rolled: bool
    is_out_of_control: bool
    is_tumbling: bool
    overburn: int
    is_shut_down: bool
    is_charged: bool = attrs.field(metadata=ONCE_IDENTIFIED)
    is_drive_wrecked: bool
    troops: int
    boarders: int = attrs.field(metadata=PUBLIC)
    defenders: int
    has_foothold: bool = attrs.field(metadata=PUBLIC)
    quarters_checked: int

    is_on_hexes: ClassVar[bool] = True

    @property
    def flying(self) -> int:
        return sum(frame.place == Place.FLYING for frame in self.frames)

    @property
    def fighters(self) -> int:
        return sum(frame.place != Place.LOST for frame in self.frames)

    @property
    def drift(self) -> tuple[float, float]:
        return centre_of(*self.velocity)

    @property
    def place(self) -> Start:
        return Start(*column_and_row(*self.axial), self.course, self.speed)

    def details(self, unit: Unit) -> dict[str, Any]:
        details = {"position": column_and_row(*self.axial), "course": self.course, "speed": self.speed}
        return details | ({"fighters": self.fighters} if unit.fighters else {})


@attrs.frozen(kw_only=True)
class TaskForceSnapshot(NavalSnapshot):
    units: tuple[ShipState, ...]
    ending: Ending = attrs.field(default=Ending.NOT_YET, metadata=PUBLIC)
    ending_subject: UnitId | None = attrs.field(default=None, metadata=PUBLIC)  # or, for holding the field, a side
    screens: tuple[tuple[int, int, int], ...] = attrs.field(default=(), metadata=OPTIONAL | PUBLIC)
    """Each cloud has its hex, and the number of screens there."""


@attrs.frozen(kw_only=True)
class Placement:
    """A placement is a unit as the scenario brings it to the battle."""

    designs: tuple[Design, ...]  # of each fighter; or of the one craft
    crew: Crew
    entrance: Entrance  # its carrier's, if it has one
    axial: tuple[int, int]
    carrier: int | None = None
    berths: tuple[Berth, ...] = ()
    troops: int = 0
    charges_from: int = 0
    charge_rolls: int = 0  # that it failed before this battle
    worth: Worth = attrs.Factory(Worth)
    is_harmed: bool = False
    state: ShipState | None = None  # unless it comes as it was built

    @property
    def kind(self) -> Kind:
        return self.designs[0].kind


@attrs.frozen(kw_only=True)
class Options:
    is_vector: bool
    has_short_ranges: bool
    bracketing: bool
    striking: bool


@attrs.frozen(kw_only=True)
class TaskForceScenario(NavalScenario):
    ships: tuple[Placement, ...]
    weapons: tuple[Weapon, ...]
    weapon_names: tuple[str, ...]
    options: Options

    def entrance_of(self, unit: int) -> Entrance | None:
        return self.ships[unit].entrance if self.ships[unit].carrier is None else None

    def carried_on(self, data: dict[str, Any], snapshot: Any) -> dict[str, Any]:
        sides = [side | {"ships": _carriers_first(side["ships"])} for side in data["sides"]]
        return super().carried_on(data | {"sides": sides}, snapshot)

    def place_of(self, unit: int) -> Start:
        state = self.ships[unit].entrance.state
        return Start(*column_and_row(*self.ships[unit].axial), state.course, state.speed)

    def spot_of(self, place: Start) -> Start:
        return Start(*centre_of(*axial(int(place.x), int(place.y))), place.course, place.speed)

    def place_at(self, x: float, y: float) -> tuple[float, float]:
        return column_and_row(*hex_at(x, y))

    def why_cannot_deploy(self, unit: int, place: Start) -> str | None:
        if place.x % 1 or place.y % 1 or place.course % 2 == 0:
            return "a craft starts in a hex, on a course through a hexside: 1, 3, 5, 7, 9 or 11"
        is_off_the_map = beyond(self.field.map_size, *axial(int(place.x), int(place.y))) > place.speed
        return super().why_cannot_deploy(unit, place) or (
            "a craft starts on the map, or within a move of it" if is_off_the_map else None
        )


def _carriers_first(tables: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A craft is listed below its carrier, and small craft take their bays before fighters can."""
    carriers = {table["name"]: table.get("aboard") for table in tables}

    def rank(table: dict[str, Any]) -> tuple[bool, bool, bool]:
        carrier = table.get("aboard")
        return carrier is not None, carriers.get(carrier) is not None, carrier is not None and "fighters" in table

    return sorted(tables, key=rank)
