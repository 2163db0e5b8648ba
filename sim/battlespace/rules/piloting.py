"""This module covers one unit's move: choosing the plot, paying for it, and what that may do to the unit."""

from sim.battlespace.events import Check, Tumbled
from sim.battlespace.rules.control import call_for_control_roll, control_need, passes
from sim.battlespace.rules.criticals import FATAL_CREW_HITS, suffer_critical
from sim.battlespace.rules.helmsman.search import find_plot
from sim.battlespace.rules.losses import lose_frame, note_damage
from sim.battlespace.rules.parts import Facing, Kind, Place, System
from sim.battlespace.rules.thrust import (
    FULL_STORE,
    cost_of,
    is_over_thrust,
    is_station_keeper,
    peak_thrust,
    reserved_thrust,
    sides_per_hex,
    why_cannot_fly,
)
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.dice import roll
from sim.core.events import emit
from sim.core.hexes import STEP_Q, STEP_R
from sim.core.orders import ANY_SPEED, Goal, Helm, Order
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause, Status
from sim.space.events import OrderRefused, Refusal
from sim.space.hexmove import (
    MOST_SIDES,
    add_corner,
    copy_pose,
    follow_orbit,
    follow_standard,
    follow_vector,
    point_along,
    set_plot,
)

TUMBLES = (-2, -1, 0, 0, 1, 2)


@rule
def take_the_helm(battle: BattleState, ship: Ship, order: Order) -> None:
    """Leave the track to fly in battle.helmsman. What is impossible is reported and left out."""
    helm, is_vector = battle.helmsman, battle.setting.is_vector
    plot = helm.plot
    extra = spend_thrust(battle, ship, order)
    if is_vector:
        follow_vector(ship.pose, plot, helm.track)
    elif ship.is_tumbling:
        tumble(battle, ship)
    else:
        follow_standard(ship.pose, plot, sides_per_hex(ship), helm.track)
        bear_the_strain(battle, ship, peak_thrust(ship, plot, extra))
    if battle.field.has_obstacles and ship.thrust_spent == extra and order.helm != Helm.GOAL and not ship.is_tumbling:
        follow_orbit(battle.field, ship.pose, helm.track)


@rule
def spend_thrust(battle: BattleState, ship: Ship, order: Order) -> int:
    """Choose the plot and pay for it. Return what went on evading and rolling, which need no move of its own."""
    plot, is_vector = battle.helmsman.plot, battle.setting.is_vector
    extra = choose_plot(battle, ship, order)
    ship.thrust_spent = cost_of(ship, plot, is_vector) + extra
    ship.is_over_thrusting = is_over_thrust(ship, ship.thrust_spent)
    ship.is_evading = order.evade and extra > 0
    rolls = int(order.roll and extra > 0)
    if is_vector:
        rolls += int(abs(plot.turn) == MOST_SIDES) + int(abs(plot.then_turn) == MOST_SIDES)
    ship.is_rolled ^= rolls % 2 == 1
    for _ in range(max(0, rolls - 1) + int(ship.thrust_spent > ship.structure)):
        call_for_control_roll(ship, 0)
    if is_station_keeper(ship) and (ship.is_station or plot.turn == plot.then_turn == 0):
        ship.stored_thrust = 0 if ship.thrust_spent > 0 else min(FULL_STORE, ship.stored_thrust + 1)
    return extra


@rule
def choose_plot(battle: BattleState, ship: Ship, order: Order) -> int:
    """Return the thrust spent on evading and rolling."""
    plot, is_vector = battle.helmsman.plot, battle.setting.is_vector
    extra = reserved_thrust(order)
    set_plot(plot, 0, 0, 0, 0, 0)
    if ship.is_out_of_control or ship.is_shut_down:
        if extra > 0 or order.turn != 0 or order.accelerate != 0 or order.then_turn != 0 or order.then_accelerate != 0:
            emit(battle.log, OrderRefused(ship.id, Refusal.NO_CONTROL))
        return 0
    barred, reason = why_cannot_fly(ship, plot, extra, is_vector)
    if barred:
        emit(battle.log, OrderRefused(ship.id, reason))
        extra = 0
    if order.helm == Helm.PLOTTED:
        set_plot(plot, order.turn, order.accelerate, order.after, order.then_turn, order.then_accelerate)
        barred, reason = why_cannot_fly(ship, plot, extra, is_vector)
        if order.from_speed not in (ANY_SPEED, ship.speed):
            barred, reason = True, Refusal.WRONG_SPEED
        if barred:
            emit(battle.log, OrderRefused(ship.id, reason))
            set_plot(plot, 0, 0, 0, 0, 0)
    elif order.helm == Helm.GOAL:
        mark = battle.ships[ship.id if order.mark == NOBODY else order.mark]
        is_there = mark.on_field or mark.has_moved or mark.status == Status.CARRIED  # it may have gone a moment ago
        if is_there and (order.mark != NOBODY or order.goal in (Goal.NONE, Goal.POINT)):
            find_plot(battle, ship, order, extra)
        else:
            emit(battle.log, OrderRefused(ship.id, Refusal.MARK_GONE))
    return extra


@rule
def tumble(battle: BattleState, ship: Ship) -> None:
    """It may swing after every hex. The record shows only where that ends."""
    track = battle.helmsman.track
    copy_pose(ship.pose, track.end)
    track.count = 0
    dq, dr, facing = 0, 0, ship.pose.facing
    for _ in range(ship.speed):
        dq, dr = dq + STEP_Q[facing], dr + STEP_R[facing]
        sides = TUMBLES[roll(battle.dice, 6) - 1]
        emit(battle.log, Tumbled(ship.id, sides))
        facing = (facing + sides) % 6
    add_corner(track, dq, dr, facing)
    point_along(track.end, facing, ship.speed)


@rule
def bear_the_strain(battle: BattleState, ship: Ship, peak: int) -> None:
    """Spending much thrust in one hex strains the structure, and each crew."""
    excess = peak - ship.structure
    if (
        excess > 0
        and ship.kind != Kind.SQUADRON
        and not passes(battle, ship, Check.STRAIN, control_need(ship) + excess)
    ):
        ship.frames[0].structure -= 1
        note_damage(battle, ship, 1, Cause.ACCIDENT)
        if ship.frames[0].structure == 0:
            lose_frame(battle, ship, 0, Cause.ACCIDENT)
    for number in range(ship.frame_count):
        frame = ship.frames[number]
        hits = frame.hits[System.CREW]
        excess = peak - 2 * (FATAL_CREW_HITS - hits)
        if excess > 0 and frame.place == Place.FLYING and not passes(battle, ship, Check.HIGH_G, 2 + excess + 2 * hits):
            suffer_critical(battle, ship, number, Facing.NOSE, System.CREW, 0, False, Cause.ACCIDENT)
