"""This module says what a move is worth under either system of movement, roughly in points of damage dealt.

A move leaves the ship facing a course, and going east and north by these shares of its speed.
"""

from collections.abc import Sequence

from sim.core.orders import Order
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.fullthrust.captain.bolts import marks_near
from sim.fullthrust.captain.gunnery import damage_at
from sim.fullthrust.captain.hazards import (
    corona_while_braking,
    corona_while_escaping,
    mines_along,
    mines_on_path,
    peril_of_move,
    run_in,
)
from sim.fullthrust.captain.intent import Duty, Intent, hull_left
from sim.fullthrust.rules.mines import MINE_DICE
from sim.fullthrust.rules.rows import MEAN_SCALE
from sim.fullthrust.rules.weapons import beam_mean
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.colours import PRIZE_CREW_RANGE
from sim.space.geometry import is_within
from sim.space.obstacles import CHANCE_TO_LOCK, is_blocked, is_through_dust
from sim.space.paths import Path
from sim.space.terrain import terrain_damage

PER_SPEED_OVER_THE_TOP = 10.0
BOARDING = 4.0
COVER = 1.5
OUT_OF_PLACE = 10.0  # for ending outside the place of its errand
JUMPING = 24.0  # less for each turn that it is still away
PER_HULL_BOX = 2.0  # lost to the corona or a mine
PER_WHOLE_HULL = 30.0  # and this much for the share that it is of all that is left
NEEDLESS_BURN = 3.0  # the corona counts this many times over, except on the way home
DEATH = 100.0
NEXT_TURN = 0.4  # the weight of mines that lie ahead, which the ship may yet avoid
SWEEPING_RISK = 1 / 6


@rule
def merit_of_ending(
    sight: Sight, ship: Contact, intents: Sequence[Intent], course: int, east: float, north: float, speed: int
) -> float:
    """Return the fire, the jump or the prize to be had where the plotted path ends."""
    intent, merit = intents[ship.id], 0.0
    path = intent.path
    if intent.duty == Duty.FIGHT:
        quarry, lies = sight.contacts[intent.quarry], intents[intent.quarry].path
        dx, dy = lies.x - path.x, lies.y - path.y
        is_wary = intent.style.caution > 0 or sight.field.has_obstacles
        taken = damage_at(quarry, quarry.course, -dx, -dy, ship) if is_wary else 0.0
        dealt = damage_at(ship, course, dx, dy, quarry)
        merit += dealt - intent.style.caution * taken
        if sight.field.has_obstacles:
            is_outranged = dealt == 0 and taken > 0
            merit += cover_from(sight, path, lies) * (min(COVER, taken) if is_outranged else -merit)
    elif intent.duty == Duty.JUMP:
        turns, _ = run_in(sight.field, intent.jump_point, path.x, path.y, east, north, speed)
        merit += JUMPING / (1 + turns / 2) if turns >= 0 else 0.0
    if intent.threat != NOBODY and intent.duty != Duty.FIGHT and intent.ward == NOBODY:
        merit += COVER * cover_from(sight, path, intents[intent.threat].path)
    if intent.prize != NOBODY and is_within(path, intents[intent.prize].path, PRIZE_CREW_RANGE):
        merit += BOARDING
    return merit


@rule
def cover_from(sight: Sight, path: Path, other: Path) -> float:
    """Return the share of the fire between the ends of two paths that terrain would stop."""
    if is_blocked(sight.field, sight.turn, path, other.x, other.y):
        return 1.0
    return 1 - CHANCE_TO_LOCK if is_through_dust(sight.field, sight.turn, path, other) else 0.0


@rule
def danger_of_move(
    sight: Sight, ship: Contact, order: Order, intent: Intent, course: int, east: float, north: float, speed: int
) -> float:
    burns = corona_to_come(sight, ship, intent, course, east, north, speed)
    damage = burns * (1.0 if intent.duty == Duty.JUMP else NEEDLESS_BURN)
    if ship.status == Status.ACTIVE and len(sight.mines) > 0:
        mines = mines_to_come(sight, ship, order, intent, east, north, speed)
        damage += mines * MINE_DICE * beam_mean(ship.edition, ship.screens) / MEAN_SCALE
    per_box = PER_HULL_BOX + (0.0 if intent.duty == Duty.JUMP else PER_WHOLE_HULL / hull_left(ship))
    danger = damage * per_box + (DEATH if burns >= hull_left(ship) else 0.0)
    if sight.field.has_obstacles or sight.field.has_edges:
        danger += DEATH * peril_of_move(sight, ship, intent, course, speed * east, speed * north, speed)
    danger += intent.bolts * marks_near(sight, intent.path) if intent.bolts > 0 else 0.0
    if intent.place != NOBODY:
        place = sight.objectives[intent.place]
        danger += 0.0 if is_within(intent.path, place, place.radius) else OUT_OF_PLACE
    return danger


@rule
def corona_to_come(
    sight: Sight, ship: Contact, intent: Intent, course: int, east: float, north: float, speed: int
) -> int:
    field, path = sight.field, intent.path
    now = terrain_damage(field, path.x, path.y)
    if intent.duty == Duty.JUMP:
        turns, later = run_in(field, intent.jump_point, path.x, path.y, east, north, speed)
        if turns >= 0:
            return now + later
    thrust = max(1, ship.thrust // 2 if ship.damage > 0 else ship.thrust)  # the next check may halve it
    if sight.setting.vector_movement:
        return now + corona_while_braking(field, path.x, path.y, speed * east, thrust)
    return now + corona_while_escaping(sight, ship, intent.trial, path.x, path.y, course, speed, thrust)


@rule
def mines_to_come(
    sight: Sight, ship: Contact, order: Order, intent: Intent, east: float, north: float, speed: int
) -> float:
    path = intent.path
    now = mines_on_path(sight, path)
    if intent.may_sweep:
        return now * SWEEPING_RISK
    run = speed * (0.5 + 2 / max(1, ship.thrust))  # about what it takes to turn aside
    ahead = mines_along(sight, path.x, path.y, run * east, run * north)
    return now + NEXT_TURN * ahead
