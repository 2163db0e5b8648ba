"""A BattleSpace scenario, and the state of its units between turns."""

from typing import Any, ClassVar

import attrs

from sim.battlespace.design import Design
from sim.battlespace.ending import Ending
from sim.battlespace.parts import Kind, Place, System
from sim.battlespace.ship import Weapon, Worth
from sim.core.events import UnitId
from sim.core.hexes import column_and_row
from sim.core.scenario import Unit
from sim.core.state import Snapshot
from sim.core.status import Worded
from sim.space.craft import Berth
from sim.space.hexmove import centre_of
from sim.space.scenario import CraftState, Entrance, NavalScenario


class Crew(Worded):
    """By its gunnery. Its piloting is one more."""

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
    axial: tuple[int, int]
    velocity: tuple[int, int]
    frames: tuple[FrameState, ...]
    volleys: tuple[int, ...]  # left to each mount, bay by bay: -1 if it needs none, and 0 too if it is destroyed
    hangars: tuple[HangarState, ...]
    carrier: UnitId | None
    boarded_from: UnitId | None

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
    is_charged: bool
    is_drive_wrecked: bool
    troops: int
    boarders: int
    defenders: int
    has_foothold: bool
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

    def details(self, unit: Unit) -> dict[str, Any]:
        details = {"position": column_and_row(*self.axial), "course": self.course, "speed": self.speed}
        return details | ({"fighters": self.fighters} if unit.fighters else {})


@attrs.frozen(kw_only=True)
class TaskForceSnapshot(Snapshot):
    units: tuple[ShipState, ...]
    ending: Ending = Ending.NOT_YET
    ending_subject: UnitId | None = None  # or, for holding the field, a side


@attrs.frozen(kw_only=True)
class Placement:
    """A unit as the scenario brings it to the battle."""

    designs: tuple[Design, ...]  # of each fighter; or of the one craft
    crew: Crew
    entrance: Entrance  # its carrier's, if it has one
    axial: tuple[int, int]
    carrier: int | None = None
    berths: tuple[Berth, ...] = ()
    troops: int = 0
    charges_from: int = 0
    worth: Worth = attrs.Factory(Worth)

    @property
    def kind(self) -> Kind:
        return self.designs[0].kind


@attrs.frozen(kw_only=True)
class Options:
    is_vector: bool
    has_short_ranges: bool
    striking: bool


@attrs.frozen(kw_only=True)
class TaskForceScenario(NavalScenario):
    ships: tuple[Placement, ...]
    weapons: tuple[Weapon, ...]
    weapon_names: tuple[str, ...]
    options: Options
