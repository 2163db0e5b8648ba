"""This module holds the captain's notes on each ship, friend or enemy, for one turn."""

import enum

import attrs

from sim.core.rule import NOBODY, rule
from sim.core.scripts import Style
from sim.fullthrust.state.sight import Contact
from sim.space.paths import Path


class Duty(enum.IntEnum):
    FIGHT = 0
    JOIN = 1  # come alongside another ship: to board it, be boarded, or shelter
    JUMP = 2
    RUN = 3
    STATION = 4  # be at the mark, and move as it does
    RANGE = 5  # stand off from it


@attrs.define
class Burn:
    """A burn is a vector move, in an order's terms."""

    turn: int = 0
    accelerate: int = 0
    then_accelerate: int = 0
    push: int = 0
    push_toward: int = 0
    pushes_first: bool = False


@attrs.define(kw_only=True, eq=False)
class Intent:
    path: Path = attrs.Factory(Path)  # as plotted or, until then, as if it held course and speed
    course: int = 12  # at its end
    new_dx: float = 0.0
    new_dy: float = 0.0
    trial: Path = attrs.Factory(Path)
    aimed_at: float = 0.0  # the damage already meant for this enemy
    worth: float = 0.0  # of a point more
    appeal: float = 0.0  # by which the objectives and its guns multiply that

    style: Style = attrs.Factory(Style)
    cruising_speed: int = 0
    middle_x: float = 0.0  # of its fleet
    middle_y: float = 0.0
    duty: Duty = Duty.FIGHT
    quarry: int = NOBODY
    may_sweep: bool = False  # or else a sweeper is as shy of mines as any other ship
    has_more: bool = False  # to decide, when all the moves are plotted
    ward: int = NOBODY  # that it escorts
    is_shy: bool = False  # since it has only to survive
    prize: int = NOBODY  # a struck ship that is making for this one
    # The mark to steer for: where it will be after this turn, and how it moves.
    x: float = 0.0
    y: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    stand_off: float = 0.0
    speed: int = 0  # the speed wanted
    wanted_course: int = 12
    jump_point: int = NOBODY  # that it makes for
    place: int = NOBODY  # the objective whose place it makes for
    open_edges: int = 0  # by which it may leave
    threat: int = NOBODY  # the enemy from which it would take cover
    bolts: float = 0.0  # the damage to expect from ending near one ship that a plasma bolt could be aimed at

    best_merit: float = 0.0  # of the moves tried so far
    burn: Burn = attrs.Factory(Burn)
    saw_danger: bool = False


@rule
def hull_left(ship: Contact) -> int:
    return ship.hull - ship.damage


@rule
def is_armed(ship: Contact) -> bool:
    return ship.reach > 0 or ship.armament.salvo_range > 0 or ship.armament.missiles > 0 or ship.hangars > 0


@rule
def set_mark(intent: Intent, x: float, y: float, dx: float, dy: float, stand_off: float) -> None:
    intent.x, intent.y, intent.dx, intent.dy, intent.stand_off = x, y, dx, dy, stand_off
