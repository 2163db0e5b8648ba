"""This module covers coming and going: by a jump point or an edge or, where there is neither, by slipping away."""

from sim.core.dice import Dice, roll_total
from sim.core.events import Withdrew, emit
from sim.core.orders import Order
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause, Status
from sim.space.colours import GUARD_RANGE
from sim.space.craft import Craft, Space, nearest_hostile_ship
from sim.space.errands import ways_out_of
from sim.space.events import Arrived, Exposed, JumpedOut, OrderRefused, Refusal
from sim.space.field import Effect, Field
from sim.space.geometry import Point, is_within
from sim.space.objectives import ANY_POINT
from sim.space.terrain import contains, nearest_region, region_at

ENTRY_COURSES = range(1, 6)
MIN_SPEED = 1
MAX_SPEED = 30
SAFE_ENTRY_SPEED = 10
ONE_DIE_SPEED = 20
FRICTION_DIE = 10


def entry_faults(field: Field, position: Point, course: int, speed: int) -> list[str]:
    """Return the limits on entering by a jump point that this entry breaks. No ship comes in towards the sun."""
    if not field.has_jump_point:
        return []
    point = field.regions[nearest_region(field, Effect.JUMP_POINT, position.x, position.y)]
    is_outward = course in ENTRY_COURSES or not field.has_sun_to_the_west
    limits = {
        f'within {point.radius:g}" of {point.name or "the jump point"}': contains(point, position.x, position.y),
        f"on a course from {ENTRY_COURSES[0]} to {ENTRY_COURSES[-1]}": is_outward,
        f"at a speed from {MIN_SPEED} to {MAX_SPEED}": MIN_SPEED <= speed <= MAX_SPEED,
    }
    return [limit for limit, is_kept in limits.items() if not is_kept]


@rule
def roll_friction(dice: Dice, speed: int) -> int:
    if speed <= SAFE_ENTRY_SPEED:
        return 0
    return min(roll_total(dice, 1 if speed <= ONE_DIE_SPEED else 2, FRICTION_DIE), speed - SAFE_ENTRY_SPEED)


@rule
def arrive(space: Space, craft: Craft) -> int:
    """Bring a waiting craft onto the field. Return the damage that friction does to it."""
    craft.status, craft.on_field = Status.ACTIVE, True
    emit(space.log, Arrived(craft.id, craft.by_jump_point))
    damage = roll_friction(space.dice, craft.speed) if craft.by_jump_point else 0
    if damage > 0:
        emit(space.log, Exposed(craft.id, Cause.FRICTION))
    return damage


@rule
def leave(craft: Craft, status: Status) -> None:
    """A ship that has struck is lost to her side if she is steered away, and a prize is a prize still."""
    craft.on_field = False
    craft.status = Status.CAPTURED if craft.status in (Status.STRUCK, Status.CAPTURED) else status


@rule
def why_cannot_jump(field: Field, craft: Craft) -> tuple[bool, Refusal]:
    """Say whether something keeps the craft from jumping, and what."""
    if not field.has_jump_point:
        return True, Refusal.NO_JUMP_POINT
    if craft.status == Status.STRUCK:
        return True, Refusal.NO_PRIZE_CREW
    if craft.controller != craft.ordered_by:
        return True, Refusal.CHANGED_HANDS
    if not craft.has_jump_drive:
        return True, Refusal.NO_JUMP_DRIVE
    if region_at(field, Effect.JUMP_POINT, craft.x, craft.y) == NOBODY:
        return True, Refusal.TOO_FAR_TO_JUMP
    return craft.speed < MIN_SPEED, Refusal.TOO_SLOW_TO_JUMP


@rule
def depart(space: Space, craft: Craft, order: Order) -> bool:
    """Carry out an order to jump or withdraw. Return whether a jump at too high a speed destroys the craft.

    One that withdraws takes only the jump point that its errand allows, and with no drive makes for any edge there is.
    """
    field, point = space.field, ways_out_of(space, craft)[1]
    barred, reason = why_cannot_jump(field, craft)
    if barred:
        if order.jump or (order.withdraw and reason == Refusal.NO_JUMP_DRIVE and not field.has_edges):
            emit(space.log, OrderRefused(craft.id, reason))
        if order.withdraw and not field.has_jump_point and not field.has_edges:
            slip_away(space, craft)
    elif craft.speed > MAX_SPEED:
        return order.jump  # a withdrawing helmsman knows better than to try
    elif order.jump or point == ANY_POINT or (point != NOBODY and contains(field.regions[point], craft.x, craft.y)):
        leave(craft, Status.JUMPED)
        emit(space.log, JumpedOut(craft.id))
    return False


@rule
def withdraw(space: Space, craft: Craft) -> None:
    leave(craft, Status.WITHDRAWN)
    emit(space.log, Withdrew(craft.id))


@rule
def slip_away(space: Space, craft: Craft) -> None:
    """By our own rule for a field with no other way out, a craft under way is gone once it has shaken off the enemy."""
    is_free = craft.status != Status.STRUCK and craft.controller == craft.ordered_by and craft.speed > 0
    enemy = nearest_hostile_ship(space, craft, craft.controller)
    if is_free and (enemy == NOBODY or not is_within(craft, space.ships[enemy], GUARD_RANGE)):
        withdraw(space, craft)
