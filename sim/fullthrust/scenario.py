"""A Full Thrust scenario, and the state of its ships between turns."""

from typing import Any

import attrs

from sim.core.events import SideId
from sim.core.game import Scenario, Snapshot, Unit, UnitState
from sim.core.victory import VictoryTable
from sim.fullthrust.design import Design
from sim.fullthrust.ending import Ending
from sim.space.field import Field


@attrs.frozen(kw_only=True)
class ShipState(UnitState):
    course: int = attrs.field(validator=attrs.validators.in_(range(1, 13)))
    speed: int = attrs.field(validator=attrs.validators.ge(0))
    lost: tuple[str, ...] = ()  # systems by name; a dead drive is listed twice
    rows_checked: int = 0
    lapsed_strikes: int = 0

    def details(self, unit: Unit) -> dict[str, Any]:
        return {"course": self.course, "speed": self.speed, "hull": unit.hull, "points": unit.points}


@attrs.frozen(kw_only=True)
class FleetSnapshot(Snapshot):
    units: tuple[ShipState, ...]
    cruising_speeds: tuple[int, int]  # the captains'
    ending: Ending = Ending.NOT_YET
    ending_side: SideId | None = None


@attrs.frozen(kw_only=True)
class Placement:
    """A ship as the scenario brings it to the battle."""

    design: Design
    state: ShipState
    arrival_turn: int = 1
    by_jump_point: bool = False


@attrs.frozen(kw_only=True)
class Options:
    alternating_fire: bool
    aft_fire: bool
    striking: bool


@attrs.frozen(kw_only=True)
class FleetScenario(Scenario):
    ships: tuple[Placement, ...]
    field: Field
    options: Options
    victory: VictoryTable
