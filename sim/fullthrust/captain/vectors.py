"""This module picks a move under vector movement.

There are thousands, so it tries the best way to end on each facing.
"""

import math
from collections.abc import Sequence

from sim.core.orders import NO_LIMIT, Order
from sim.core.rule import rule
from sim.fullthrust.captain.evaluation import PER_SPEED_OVER_THE_TOP, danger_of_move, merit_of_ending
from sim.fullthrust.captain.goals import thrust_to_spend
from sim.fullthrust.captain.intent import Burn, Duty, Intent
from sim.fullthrust.rules.arcs import arcs_toward, covers
from sim.fullthrust.rules.vector import (
    ASTERN,
    ROTATION_COST,
    TO_PORT,
    TO_STARBOARD,
    plot_vector,
    shift_of,
    thruster_points,
)
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.geometry import EAST, NORTH, length, turned

PER_SPEED_OFF = 0.8  # the velocity wanted
PER_SPEED_OFF_STATION = 2.0
PER_POINT_SPENT = 0.01
SALVOS_BEARING = 3.0  # on the quarry, for the next turn
BRAKING = 0.7  # of its thrust, on which it counts
SIDEWAYS = 0.5  # of a quarry's motion across its bearing, which it matches
CLOSE_ENOUGH = 1.5  # to a station


@rule
def steer_by_vector(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent]) -> None:
    intent, thrust = intents[ship.id], thrust_to_spend(ship, order)
    intent.best_merit, intent.saw_danger = -math.inf, False
    dx, dy = velocity_wanted(ship, intent, thrust)
    can_rotate = thruster_points(thrust) >= ROTATION_COST or (ship.has_advanced_drive and thrust > 0)
    for is_evading in (False, True):
        for attempt in range(12 if can_rotate else 1):
            turn = (attempt + 1) // 2 * (1 if attempt % 2 == 1 else -1)
            facing = turned(ship.course, turn)
            for variant in range(2):
                if ship.has_advanced_drive and not is_evading:
                    plan_thrust(order, ship.course, thrust // (1 + variant), turn, dx - ship.dx, dy - ship.dy)
                elif not is_evading:
                    plan_burn(order, ship.course, thrust, turn, dx - ship.dx, dy - ship.dy, variant == 0)
                else:
                    burn = thrust // (1 + variant)
                    plan_burn(order, ship.course, thrust, turn, burn * EAST[facing], burn * NORTH[facing], True)
                    order.push, order.push_toward = (
                        (0, 0) if ship.has_advanced_drive else (order.push, order.push_toward)
                    )
                    order.pushes_first &= order.push > 0
                try_burn(sight, ship, order, intents, dx, dy)
        if not intent.saw_danger:
            break
    copy_burn(intent.burn, order)


@rule
def velocity_wanted(ship: Contact, intent: Intent, thrust: int) -> tuple[float, float]:
    """Head for the mark; and unless it is only to be passed, go no faster than leaves room to stop."""
    dx, dy = intent.x - intent.dx - ship.x, intent.y - intent.dy - ship.y
    span = max(1e-9, length(dx, dy))
    east, north, gap = dx / span, dy / span, span - intent.stand_off
    if intent.duty in (Duty.RUN, Duty.JUMP):
        return intent.speed * east, intent.speed * north
    if intent.duty == Duty.STATION and gap <= CLOSE_ENOUGH:
        return intent.dx, intent.dy
    braking = max(0.5, BRAKING * thrust)
    stoppable = (math.sqrt(braking * braking + 8 * braking * abs(gap)) - braking) / 2
    top = intent.cruising_speed if intent.duty != Duty.FIGHT else min(intent.cruising_speed, intent.speed)
    closing = min(abs(gap), stoppable, top + 0.0) * (1 if gap > 0 else -1)
    if intent.duty != Duty.FIGHT:
        return intent.dx + closing * east, intent.dy + closing * north
    recession = intent.dx * east + intent.dy * north  # the enemy steers too, so two that matched it all would run away
    closing += (recession if recession > 0 else SIDEWAYS * recession) - SIDEWAYS * recession
    return SIDEWAYS * intent.dx + closing * east, SIDEWAYS * intent.dy + closing * north


@rule
def points_toward(course: int, dx: float, dy: float, most: int) -> int:
    return max(0, min(most, int(dx * EAST[course] + dy * NORTH[course] + 0.5)))


@rule
def plan_burn(order: Order, course: int, thrust: int, turn: int, dx: float, dy: float, is_late: bool) -> None:
    """Come as near to this shift as the rotation allows, favouring the main drive after it or before it."""
    facing = turned(course, turn)
    first, second = (facing, course) if is_late else (course, facing)
    main = points_toward(first, dx, dy, thrust)
    dx, dy = dx - main * EAST[first], dy - main * NORTH[first]
    rest = points_toward(second, dx, dy, thrust - main)
    dx, dy = dx - rest * EAST[second], dy - rest * NORTH[second]
    order.turn, order.push, order.push_toward, order.pushes_first = turn, 0, 0, False
    order.accelerate, order.then_accelerate = (
        (main + rest, 0) if turn == 0 else (rest, main) if is_late else (main, rest)
    )
    most, least_error = thruster_points(thrust) - (ROTATION_COST if turn != 0 else 0), length(dx, dy) - 0.01
    for is_first in (False, turn != 0):
        for toward in (TO_STARBOARD, ASTERN, TO_PORT):
            way = turned(course if is_first else facing, toward)
            push = points_toward(way, dx, dy, most)
            error = length(dx - push * EAST[way], dy - push * NORTH[way])
            if error < least_error:
                least_error, order.push, order.push_toward, order.pushes_first = error - 0.01, push, toward, is_first


@rule
def plan_thrust(order: Order, course: int, thrust: int, turn: int, dx: float, dy: float) -> None:
    """Come as near to this shift as an advanced drive can."""
    best, best_points, least_error = 0, 0, length(dx, dy) - 0.01
    for toward in range(12):
        way = turned(course, turn + toward)
        points = points_toward(way, dx, dy, thrust)
        error = length(dx - points * EAST[way], dy - points * NORTH[way])
        if error < least_error:
            best, best_points, least_error = toward, points, error - 0.01
    main, order.push = (best_points, 0) if best == 0 else (0, best_points)
    order.accelerate, order.then_accelerate = (main, 0) if turn == 0 else (0, main)
    order.turn, order.push_toward, order.pushes_first = turn, best, False


@rule
def try_burn(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent], dx: float, dy: float) -> None:
    """Note the move that is in the order, if it is the best yet."""
    intent, facing = intents[ship.id], turned(ship.course, order.turn)
    shift_x, shift_y = shift_of(ship.course, order)
    speed, new_dx, new_dy = plot_vector(intent.path, ship.x, ship.y, facing, ship.dx + shift_x, ship.dy + shift_y)
    east, north = new_dx / max(1, speed), new_dy / max(1, speed)
    merit = -length(new_dx - dx, new_dy - dy) * (
        PER_SPEED_OFF_STATION if intent.duty == Duty.STATION else PER_SPEED_OFF
    )
    merit -= PER_POINT_SPENT * (abs(order.turn) + order.accelerate + order.then_accelerate + order.push)
    merit += merit_of_ending(sight, ship, intents, facing, east, north, speed)
    if intent.duty == Duty.FIGHT and ship.armament.salvo_range > 0:
        arc = arcs_toward(
            ship.edition, facing, intent.x + intent.dx - intent.path.x, intent.y + intent.dy - intent.path.y
        )
        merit += SALVOS_BEARING if covers(ship.armament.salvo_arcs, arc[0]) else 0.0
    if order.top_speed != NO_LIMIT:
        merit -= PER_SPEED_OVER_THE_TOP * max(0, speed - order.top_speed)
    if merit > intent.best_merit:
        danger = danger_of_move(sight, ship, order, intent, facing, east, north, speed)
        intent.saw_danger |= danger > 0
        if merit - danger > intent.best_merit:
            intent.best_merit = merit - danger
            copy_burn(order, intent.burn)


@rule
def copy_burn(source: Burn | Order, copy: Burn | Order) -> None:
    copy.turn, copy.accelerate, copy.then_accelerate = source.turn, source.accelerate, source.then_accelerate
    copy.push, copy.push_toward, copy.pushes_first = source.push, source.push_toward, source.pushes_first
