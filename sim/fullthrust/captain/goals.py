"""This module converts from the goal that an order gives to a mark to steer for."""

import math
from collections.abc import Sequence

from sim.core.orders import NO_LIMIT, Goal, Order
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.fullthrust.captain.hazards import find_way_round
from sim.fullthrust.captain.intent import Duty, Intent, is_armed, set_mark
from sim.fullthrust.captain.roles import engage, follow, join
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.geometry import EAST, NORTH, absolute, course_toward, distance, length
from sim.space.pilotage import clear_of_bodies
from sim.space.sight import is_active_enemy

ESCORT_DISTANCE = 4.0


@rule
def has_mark(sight: Sight, order: Order) -> bool:
    return order.goal == Goal.POINT or (order.mark != NOBODY and sight.contacts[order.mark].present)


@rule
def pursue_goal(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent]) -> None:
    intent = intents[ship.id]
    intent.wanted_course = ship.course
    if order.goal == Goal.POINT:
        x, y = clear_of_bodies(sight.field, ship, order.x, order.y, math.inf)
        set_mark(intent, x, y, 0.0, 0.0, 0.0)
        intent.duty, intent.speed = Duty.STATION, intent.cruising_speed
    elif order.goal in (Goal.JOIN, Goal.ESCORT, Goal.FOLLOW, Goal.STATION, Goal.DOCK, Goal.BOARD):
        keep_station(ship, order, intent, sight.contacts[order.mark], intents[order.mark])
        return
    else:
        close_on(sight, ship, order, intents)
    if ship.status == Status.ACTIVE and not intent.may_sweep:
        x, y = intent.x, intent.y
        find_way_round(sight, ship, intent)
        if intent.x != x or intent.y != y:
            intent.duty, intent.speed = Duty.RUN, min(intent.cruising_speed, max(4, int(distance(ship, intent))))


@rule
def keep_station(ship: Contact, order: Order, intent: Intent, guide: Contact, plotted: Intent) -> None:
    """An escort's station is on the bearing that it has, and no further off than it should be."""
    dx, dy = (0.0, 0.0) if order.goal in (Goal.JOIN, Goal.DOCK) else (ship.x - guide.x, ship.y - guide.y)
    if order.goal in (Goal.ESCORT, Goal.BOARD) and length(dx, dy) > ESCORT_DISTANCE:
        share = ESCORT_DISTANCE / length(dx, dy)
        dx, dy = dx * share, dy * share
    elif order.goal == Goal.STATION:
        dx, dy = absolute(course_toward(plotted.new_dx, plotted.new_dy, plotted.course), order.y, order.x)
    set_mark(intent, plotted.path.x + dx, plotted.path.y + dy, plotted.new_dx, plotted.new_dy, 0.0)
    intent.duty, intent.speed, intent.wanted_course = Duty.STATION, intent.cruising_speed, plotted.course


@rule
def close_on(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent]) -> None:
    intent, other = intents[ship.id], sight.contacts[order.mark]
    is_quarry = is_active_enemy(other) and ship.status == Status.ACTIVE
    if order.goal in (Goal.CLOSE, Goal.KEEP):
        wanted = order.distance if order.goal == Goal.KEEP else min(order.distance, distance(ship, other))
        follow(ship, intent, other, intents[other.id], wanted)
        intent.duty, intent.speed = Duty.RANGE, intent.cruising_speed
    elif order.goal == Goal.INTERCEPT and is_quarry and is_armed(ship):
        intent.quarry = other.id
        engage(sight, ship, intents, True)
    elif order.goal == Goal.RAM:
        set_mark(intent, intents[other.id].path.x, intents[other.id].path.y, other.dx, other.dy, 0.0)
        intent.duty, intent.speed = Duty.JOIN, int(distance(ship, intent))
    else:
        intent.prize = other.id if order.goal == Goal.PRIZE else intent.prize
        join(sight, ship, intents, other.id, 0.0 if order.goal == Goal.PRIZE else ESCORT_DISTANCE)


@rule
def thrust_to_spend(ship: Contact, order: Order) -> int:
    return ship.thrust if order.top_thrust == NO_LIMIT else min(ship.thrust, order.top_thrust)


@rule
def velocity_error(intent: Intent, thrust: int, course: int, speed: int) -> float:
    """Return how far a move leaves the ship from the velocity that would close the rest of the gap, and stop there."""
    dx, dy = intent.x - intent.path.x, intent.y - intent.path.y
    span = max(1e-9, length(dx, dy))
    gap = span - intent.stand_off
    closing = min(abs(gap), math.sqrt(thrust * abs(gap)), intent.speed + 0.0) * (1 if gap > 0 else -1)
    east, north = intent.dx + dx * closing / span, intent.dy + dy * closing / span
    if intent.duty == Duty.RANGE:  # it may circle, but gently
        radial = ((speed * EAST[course] - east) * dx + (speed * NORTH[course] - north) * dy) / span
        return abs(radial) + 0.3 * abs(speed - length(east, north))
    return length(speed * EAST[course] - east, speed * NORTH[course] - north)
