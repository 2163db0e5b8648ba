"""A Full Thrust scenario, and the state of its ships between turns."""

from typing import Any, Self

import attrs

from sim.core.events import SideId
from sim.core.scenario import Place, Unit
from sim.core.state import Snapshot
from sim.fullthrust.design import Design
from sim.fullthrust.ending import Ending
from sim.space.scenario import CraftState, Entrance, NavalScenario


@attrs.frozen(kw_only=True)
class ShipState(CraftState):
    lost: tuple[str, ...] = ()  # systems by name; a dead drive is listed twice
    rows_checked: int = 0

    def veiled(self) -> Self:
        return attrs.evolve(super().veiled(), lost=(), rows_checked=0)

    def details(self, unit: Unit) -> dict[str, Any]:
        return {"course": self.course, "speed": self.speed, "hull": unit.hull, "points": unit.points}


@attrs.frozen(kw_only=True)
class FleetSnapshot(Snapshot):
    units: tuple[ShipState, ...]
    cruising_speeds: tuple[int, int]  # the captains'
    ending: Ending = Ending.NOT_YET
    ending_side: SideId | None = None


@attrs.frozen(kw_only=True)
class Placement(Entrance):
    """A ship as the scenario brings it to the battle."""

    design: Design
    state: ShipState


@attrs.frozen(kw_only=True)
class Options:
    alternating_fire: bool
    aft_fire: bool
    striking: bool


@attrs.frozen(kw_only=True)
class FleetScenario(NavalScenario):
    ships: tuple[Placement, ...]
    options: Options

    def entrance_of(self, unit: int) -> Entrance:
        return self.ships[unit]

    def place_of(self, unit: int) -> Place:
        return self.ships[unit].state.place
