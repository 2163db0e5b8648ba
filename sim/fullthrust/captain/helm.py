"""This module picks the best of a ship's legal moves under cinematic movement."""

import math
from collections.abc import Sequence

from sim.core.orders import NO_LIMIT, Goal, Order
from sim.core.rule import NOBODY, rule
from sim.fullthrust.captain.evaluation import PER_SPEED_OVER_THE_TOP, danger_of_move, merit_of_ending
from sim.fullthrust.captain.goals import thrust_to_spend, velocity_error
from sim.fullthrust.captain.intent import Duty, Intent
from sim.fullthrust.rules.cinematic import ABOUT_FACE, plot, turn_limit, why_cannot_move
from sim.fullthrust.rules.docking import DOCKING_RANGE
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.carrying import SAME_VECTOR
from sim.space.geometry import EAST, NORTH, is_within, length, turned

MOST_POINTS = 8  # of turn that are worth trying
POINTING = 2.5  # for heading straight at the mark
PER_INCH = 0.08  # short of the mark or past it
PER_INCH_TO_JOIN = 0.4
PER_SPEED = 0.25  # off the speed wanted
PER_INCH_OFF_STATION = 0.5
PER_SPEED_OFF_STATION = 0.7
DOCKING = 10.0
PER_POINT_OFF_COURSE = 0.01  # so that a ship at rest lies still


@rule
def steer(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent]) -> None:
    """Try each turn at the speed wanted, and then other speeds: on the best turn, or on all if care is needed."""
    intent = intents[ship.id]
    intent.best_merit, intent.saw_danger = -math.inf, False
    widest = ABOUT_FACE if ship.speed == 0 else min(MOST_POINTS, turn_limit(ship, ship.thrust))
    for attempt in range(2 * widest + 1):
        turn = (attempt + 1) // 2 * (1 if attempt % 2 == 1 else -1)  # gentlest first, so that it wins a tie
        try_move(sight, ship, order, intents, turn, accelerations(ship, turn, intent.speed)[1])
    is_limited = order.top_speed != NO_LIMIT or order.top_thrust != NO_LIMIT
    is_delicate = intent.duty not in (Duty.FIGHT, Duty.RUN) or intent.prize != NOBODY or is_limited
    first, last = (-widest, widest) if is_delicate or intent.saw_danger else (order.turn, order.turn)
    for turn in range(first, last + 1):
        least, wanted, most = accelerations(ship, turn, intent.speed)
        for accelerate in range(least, most + 1):
            if accelerate != wanted and (is_delicate or accelerate in (least, most)):
                try_move(sight, ship, order, intents, turn, accelerate)


@rule
def accelerations(ship: Contact, turn: int, speed_wanted: int) -> tuple[int, int, int]:
    """Return the least that this turn leaves possible, the nearest to what is wanted, and the most."""
    spare = ship.thrust - abs(turn) if abs(turn) <= turn_limit(ship, ship.thrust) else 0
    least = -min(spare, ship.speed)
    return least, max(least, min(spare, speed_wanted - ship.speed)), spare


@rule
def try_move(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent], turn: int, accelerate: int) -> None:
    """Write it into the order if it is the best yet."""
    intent = intents[ship.id]
    course, speed, thrust = turned(ship.course, turn), ship.speed + accelerate, thrust_to_spend(ship, order)
    if thrust < ship.thrust and why_cannot_move(ship, thrust, turn, accelerate)[0]:
        return
    plot(intent.path, ship.x, ship.y, ship.course, speed, turn)
    if intent.duty in (Duty.STATION, Duty.RANGE):
        merit = merit_of_station(intent, thrust, course, speed)
        merit += DOCKING if order.goal == Goal.DOCK and can_dock(intent, course, speed) else 0.0
    else:
        merit = merit_of_move(sight, ship, intents, course, speed)
    if order.top_speed != NO_LIMIT:
        merit -= PER_SPEED_OVER_THE_TOP * max(0, speed - order.top_speed)
    if merit > intent.best_merit:  # danger only subtracts, and is slow to work out
        danger = danger_of_move(sight, ship, order, intent, course, EAST[course], NORTH[course], speed)
        intent.saw_danger |= danger > 0
        if merit - danger > intent.best_merit:
            intent.best_merit, order.turn, order.accelerate = merit - danger, turn, accelerate


@rule
def can_dock(intent: Intent, course: int, speed: int) -> bool:
    slip = length(speed * EAST[course] - intent.dx, speed * NORTH[course] - intent.dy)
    return slip < SAME_VECTOR / 2 and is_within(intent.path, intent, DOCKING_RANGE)


@rule
def merit_of_station(intent: Intent, thrust: int, course: int, speed: int) -> float:
    dx, dy = intent.x - intent.path.x, intent.y - intent.path.y
    gap = length(dx, dy) - intent.stand_off
    merit = -PER_INCH_OFF_STATION * abs(gap) - PER_SPEED_OFF_STATION * velocity_error(intent, thrust, course, speed)
    merit -= PER_POINT_OFF_COURSE * abs((course - intent.wanted_course + 6) % 12 - 6)
    if abs(gap) > 1:  # or at rest it might face away for ever
        merit += (dx * EAST[course] + dy * NORTH[course]) / max(1.0, length(dx, dy)) * min(1.0, max(-1.0, gap / 10))
    return merit


@rule
def merit_of_move(sight: Sight, ship: Contact, intents: Sequence[Intent], course: int, speed: int) -> float:
    intent = intents[ship.id]
    path = intent.path
    dx, dy = intent.x - path.x, intent.y - path.y
    lead_x, lead_y = dx + intent.dx, dy + intent.dy
    merit = POINTING * (lead_x * EAST[course] + lead_y * NORTH[course]) / max(1.0, length(lead_x, lead_y))
    merit -= abs(length(dx, dy) - intent.stand_off) * (PER_INCH_TO_JOIN if intent.duty == Duty.JOIN else PER_INCH)
    merit -= abs(speed - intent.speed) * PER_SPEED
    return merit + merit_of_ending(sight, ship, intents, course, EAST[course], NORTH[course], speed)
