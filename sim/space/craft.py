"""What the core knows of a ship, and of a battle."""

from collections.abc import Sequence
from typing import Protocol

import attrs

from sim.core.dice import Dice
from sim.core.events import Log
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause, Status
from sim.space.field import Field
from sim.space.geometry import EAST, NORTH, is_within
from sim.space.paths import Path


@attrs.define(kw_only=True, eq=False)
class Craft:
    id: int
    side: int
    controller: int
    ordered_by: int  # who controlled it when this turn's orders were written
    status: Status
    on_field: bool
    arrival_turn: int = 1
    by_jump_point: bool = False

    x: float
    y: float
    course: int
    speed: int
    path: Path = attrs.Factory(Path)

    damage: int = 0
    last_harm: Cause = Cause.FIRE
    lapsed_strikes: int = 0

    # The rule set's damage rules keep these current.
    thrust: int = 0
    reach: float = 0.0  # of its longest working weapon; 0 if it cannot fire
    has_jump_drive: bool = False


class Space(Protocol):
    @property
    def ships(self) -> Sequence[Craft]: ...
    @property
    def field(self) -> Field: ...
    @property
    def dice(self) -> Dice: ...
    @property
    def log(self) -> Log | None: ...


@rule
def enemy_of(side: int) -> int:
    return 1 - side


@rule
def velocity(craft: Craft) -> tuple[float, float]:
    return craft.speed * EAST[craft.course], craft.speed * NORTH[craft.course]


@rule
def is_due(craft: Craft, turn: int) -> bool:
    return craft.status == Status.WAITING and craft.arrival_turn <= turn


@rule
def active_ship_within(space: Space, craft: Craft, side: int, limit: float) -> int:
    """The first of a side's active ships within a distance of a craft, or NOBODY."""
    for other in space.ships:
        if other.status == Status.ACTIVE and other.side == side and is_within(craft, other, limit):
            return other.id
    return NOBODY
