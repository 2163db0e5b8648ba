"""This module says what the core knows of a ship, and of a battle."""

import enum
from collections.abc import Sequence
from typing import Annotated, Protocol

import attrs

from sim.core.dice import Dice
from sim.core.events import Log
from sim.core.orders import Order
from sim.core.rule import NOBODY, rule
from sim.core.scenario import MAX_SIDES
from sim.core.state import Result
from sim.core.status import Cause, Status
from sim.space.field import Field
from sim.space.geometry import EAST, NORTH, distance, is_within
from sim.space.objectives import Objective, Progress
from sim.space.paths import Path
from sim.space.sides import Side, is_hostile

TURNAROUND = 5
"""A recovery keeps its slot busy, and the craft from launching again, for this many turns."""


class Berth(enum.IntEnum):
    FIGHTER_BAY = 0
    CRAFT_BAY = 1
    COLLAR = 2


@attrs.define
class Hangar:
    """A hangar is a craft's berths of one kind."""

    room: int = 0
    doors: int = 0
    launched: int = 0  # this turn
    recovered: Annotated[list[int], TURNAROUND] = attrs.Factory(lambda: [0] * TURNAROUND)  # in each recent turn


@attrs.define
class Pose:
    """A pose is a place and a motion on hexes, in axial coordinates."""

    q: int = 0
    r: int = 0
    facing: int = 0
    speed: int = 0
    dq: int = 0
    dr: int = 0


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
    arrival_roll: int = 0  # that it needs, from that turn on
    arrival_when: int = NOBODY  # the objective that must first be achieved
    is_called: bool = False  # by whichever of those it has
    is_fighter_group: bool = False  # under Full Thrust, where that is no ship: it holds no field and takes no prize

    x: float
    y: float
    course: int
    speed: int
    path: Path = attrs.Factory(Path)
    pose: Pose = attrs.Factory(Pose)  # under hex movement, what the four above follow from
    is_on_vector: bool = False  # so that its course is only its facing, and this is its velocity:
    dx: float = 0.0
    dy: float = 0.0

    carrier: int = NOBODY  # that all or some of it is aboard
    ready_turn: int = 0  # the first on which it may launch
    hangars: Annotated[list[Hangar], len(Berth)] = attrs.Factory(lambda: [Hangar() for _ in Berth])

    charges_from: int = 0  # the turn of its first roll to charge a jump drive; 0 if it is not charging
    charge_rolls: int = 0  # that it failed before this battle
    is_charged: bool = False

    troops: int = 0  # that it can board with, in the rule set's measure
    boarders: int = 0  # enemy troops aboard
    boarded_from: int = NOBODY

    hull: int
    damage: int = 0
    damage_seen: int = 0  # under fog of war, all that the enemy's fire has rolled against it
    last_harm: Cause = Cause.FIRE
    lapsed_strikes: int = 0
    identified_by: int = 0  # under fog of war, a bit for each side that has identified it
    contact: int = 0  # its number, from when it is first seen
    first_carrier: int = NOBODY  # aboard which it began
    series: int = 0  # in which it is numbered when it leaves that
    size: int = 0  # all that sensors tell of its design from afar
    points: int = 0
    fates: int = 0  # a bit for each, as of the last scoring
    harm_by: Annotated[list[int], MAX_SIDES] = attrs.Factory(lambda: [0] * MAX_SIDES)  # with more than two sides
    stakes: int = 0  # a bit for each objective that bots should mind, and that counts it
    deliveries: int = 0  # and for each for which it has delivered
    has_delivered: bool = False  # where it is bound
    named_to: int = 0  # a bit for each side whose briefing names it

    # The rule set's damage rules keep these current.
    thrust: int = 0
    reach: float = 0.0  # of its longest working weapon; 0 if it cannot fire
    has_jump_drive: bool = False
    has_advanced_drive: bool = False
    scanners: int = 1
    masking: float = 0.0  # the inches that its ECM takes off the range at which it is identified
    is_jammed: bool = False  # so that no ordinary scan gets through, to it or from it
    can_move: bool = True  # now, or once it is mended
    is_disabled: bool = False


class Space(Protocol):
    @property
    def ships(self) -> Sequence[Craft]: ...
    @property
    def sides(self) -> Sequence[Side]: ...
    @property
    def orders(self) -> Sequence[Order]: ...
    @property
    def field(self) -> Field: ...
    @property
    def objectives(self) -> Sequence[Objective]: ...
    @property
    def progress(self) -> Sequence[Progress]: ...
    @property
    def result(self) -> Result: ...
    @property
    def dice(self) -> Dice: ...
    @property
    def log(self) -> Log | None: ...


@rule
def velocity(craft: Craft) -> tuple[float, float]:
    if craft.is_on_vector:
        return craft.dx, craft.dy
    return craft.speed * EAST[craft.course], craft.speed * NORTH[craft.course]


@rule
def is_due(craft: Craft, turn: int) -> bool:
    return craft.status == Status.WAITING and craft.arrival_turn <= turn and not awaits_a_call(craft)


@rule
def awaits_a_call(craft: Craft) -> bool:
    return not craft.is_called and (craft.arrival_roll > 0 or craft.arrival_when != NOBODY)


@rule
def is_expected(space: Space, craft: Craft) -> bool:
    """Say whether it is still to arrive, and does not wait on an objective."""
    is_free = craft.arrival_when == NOBODY or craft.is_called or space.result.achieved >> craft.arrival_when & 1 == 1
    return craft.status == Status.WAITING and is_free


@rule
def note_harm(space: Space, craft: Craft, side: int, points: int) -> None:
    """With more than two sides, a lost craft scores for the one that rolled most against it."""
    if len(space.sides) > 2:
        craft.harm_by[side] += points


@rule
def is_at_large(craft: Craft) -> bool:
    """Say whether it is in the fight under its own flag, or may yet be."""
    return craft.status in (Status.WAITING, Status.ACTIVE, Status.CARRIED)


@rule
def is_ship_in_action(craft: Craft) -> bool:
    return craft.status == Status.ACTIVE and not craft.is_fighter_group


@rule
def is_identified_by(craft: Craft, side: int) -> bool:
    return craft.identified_by >> side & 1 == 1


@rule
def active_ship_within(space: Space, craft: Craft, side: int, limit: float) -> int:
    """Return the first of a side's active ships within a distance of a craft, or NOBODY."""
    for other in space.ships:
        if other.side == side and is_ship_in_action(other) and is_within(craft, other, limit):
            return other.id
    return NOBODY


@rule
def friendly_ship_within(space: Space, craft: Craft, side: int, limit: float) -> int:
    """Return the first active ship of a side or its allies within a distance of a craft, or NOBODY."""
    for other in space.ships:
        if (
            not is_hostile(space.sides, side, other.side)
            and is_ship_in_action(other)
            and is_within(craft, other, limit)
        ):
            return other.id
    return NOBODY


@rule
def nearest_hostile_ship(space: Space, craft: Craft, side: int) -> int:
    """Return the active ship hostile to a side that is nearest to a craft, or NOBODY."""
    nearest = NOBODY
    for other in space.ships:
        is_enemy = is_hostile(space.sides, side, other.side) and is_ship_in_action(other)
        if is_enemy and (nearest == NOBODY or distance(craft, other) < distance(craft, space.ships[nearest])):
            nearest = other.id
    return nearest
