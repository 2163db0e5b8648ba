"""Picking the best of a ship's legal moves. Merit is measured roughly in points of damage dealt."""

import math
from collections.abc import Sequence

from sim.core.orders import NO_LIMIT, Fire, Order
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.fullthrust.captain.duties import CAUTION
from sim.fullthrust.captain.goals import thrust_to_spend, velocity_error
from sim.fullthrust.captain.gunnery import damage_at
from sim.fullthrust.captain.hazards import corona_while_escaping, mines_along, mines_on_path, run_in
from sim.fullthrust.captain.intent import Duty, Intent, hull_left
from sim.fullthrust.mines import MINE_DICE
from sim.fullthrust.movement import ABOUT_FACE, bar_to_move, plot, turn_limit
from sim.fullthrust.sight import Contact, Sight
from sim.fullthrust.weapons import BEAM_MEAN, MEAN_SCALE
from sim.space.colours import PRIZE_CREW_RANGE
from sim.space.corona import corona_damage
from sim.space.craft import enemy_of
from sim.space.geometry import EAST, NORTH, is_within, length, turned

POINTING = 2.5  # for heading straight at the mark
PER_INCH = 0.08  # short of the mark or past it
PER_INCH_TO_JOIN = 0.4
PER_SPEED = 0.25  # off the speed wanted
PER_INCH_OFF_STATION = 0.5
PER_SPEED_OFF_STATION = 0.7
PER_POINT_OFF_COURSE = 0.01  # so that a ship at rest lies still
PER_SPEED_OVER_THE_TOP = 10.0
BOARDING = 4.0
JUMPING = 24.0  # less for each turn that it is still away
PER_HULL_BOX = 2.0  # lost to the corona or a mine
PER_WHOLE_HULL = 30.0  # and this much for the share that it is of all that is left
NEEDLESS_BURN = 3.0  # the corona counts this many times over, except on the way home
DEATH = 100.0
NEXT_TURN = 0.4  # the weight of mines that lie ahead, which the ship may yet avoid
SWEEPING_RISK = 1 / 6


@rule
def steer(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent]) -> None:
    """Try each turn at the speed wanted, and then other speeds: on the best turn, or on all if care is needed."""
    intent = intents[ship.id]
    intent.best_merit, intent.saw_danger = -math.inf, False
    widest = ABOUT_FACE if ship.speed == 0 else turn_limit(ship.thrust)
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
    """The least that this turn leaves possible, the nearest to what is wanted, and the most."""
    spare = ship.thrust - abs(turn) if abs(turn) <= turn_limit(ship.thrust) else 0
    least = -min(spare, ship.speed)
    return least, max(least, min(spare, speed_wanted - ship.speed)), spare


@rule
def try_move(sight: Sight, ship: Contact, order: Order, intents: Sequence[Intent], turn: int, accelerate: int) -> None:
    """Write it into the order if it is the best yet."""
    intent = intents[ship.id]
    course, speed, thrust = turned(ship.course, turn), ship.speed + accelerate, thrust_to_spend(ship, order)
    if thrust < ship.thrust and bar_to_move(ship.speed, thrust, turn, accelerate)[0]:
        return
    plot(intent.path, ship.x, ship.y, ship.course, speed, turn)
    if intent.duty in (Duty.STATION, Duty.RANGE):
        merit = merit_of_station(intent, thrust, course, speed)
    else:
        merit = merit_of_move(sight, ship, intents, course, speed)
    if order.top_speed != NO_LIMIT:
        merit -= PER_SPEED_OVER_THE_TOP * max(0, speed - order.top_speed)
    if merit > intent.best_merit:  # danger only subtracts, and is slow to work out
        danger = danger_of_move(sight, ship, order, intent, course, speed)
        intent.saw_danger |= danger > 0
        if merit - danger > intent.best_merit:
            intent.best_merit, order.turn, order.accelerate = merit - danger, turn, accelerate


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
    if intent.duty == Duty.FIGHT:
        quarry, lies = sight.contacts[intent.quarry], intents[intent.quarry].path
        merit += damage_at(ship, course, lies.x - path.x, lies.y - path.y, quarry)
        merit -= CAUTION * damage_at(quarry, quarry.course, path.x - lies.x, path.y - lies.y, ship)
    elif intent.duty == Duty.JUMP:
        turns, _ = run_in(sight.field, path.x, path.y, course, speed)
        merit += JUMPING / (1 + turns / 2) if turns >= 0 else 0.0
    if intent.prize != NOBODY and is_within(path, intents[intent.prize].path, PRIZE_CREW_RANGE):
        merit += BOARDING
    return merit


@rule
def danger_of_move(sight: Sight, ship: Contact, order: Order, intent: Intent, course: int, speed: int) -> float:
    burns = corona_to_come(sight, ship, intent, course, speed)
    damage = burns * (1.0 if intent.duty == Duty.JUMP else NEEDLESS_BURN)
    if ship.status == Status.ACTIVE:
        damage += (
            mines_to_come(sight, ship, order, intent, course, speed) * MINE_DICE * BEAM_MEAN[ship.screens] / MEAN_SCALE
        )
    per_box = PER_HULL_BOX + (0.0 if intent.duty == Duty.JUMP else PER_WHOLE_HULL / hull_left(ship))
    return damage * per_box + (DEATH if burns >= hull_left(ship) else 0.0)


@rule
def corona_to_come(sight: Sight, ship: Contact, intent: Intent, course: int, speed: int) -> int:
    field, path = sight.field, intent.path
    now = corona_damage(field, path.x)
    if intent.duty == Duty.JUMP:
        turns, later = run_in(field, path.x, path.y, course, speed)
        if turns >= 0:
            return now + later
    thrust = max(1, ship.thrust // 2 if ship.damage > 0 else ship.thrust)  # the next check may halve it
    return now + corona_while_escaping(field, intent.trial, path.x, course, speed, thrust)


@rule
def mines_to_come(sight: Sight, ship: Contact, order: Order, intent: Intent, course: int, speed: int) -> float:
    path = intent.path
    now = mines_on_path(sight, path)
    if ship.can_sweep and (order.sweep or order.fire == Fire.AUTO):
        return now * SWEEPING_RISK
    run = speed * (0.5 + 2 / max(1, ship.thrust))  # about what it takes to turn aside
    ahead = mines_along(sight, enemy_of(sight.side), path.x, path.y, run * EAST[course], run * NORTH[course])
    return now + NEXT_TURN * ahead
