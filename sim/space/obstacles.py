"""This module says what rocks, dust and planets do: to a craft that flies into them, and to a line across them.

Whatever drifts moves first in each turn, so its place follows from the turn's number.
"""

from sim.core.dice import roll, roll_total
from sim.core.events import emit
from sim.core.rule import rule
from sim.core.status import Cause
from sim.space.craft import Craft, Space
from sim.space.events import Exposed, LockTried, RockMet
from sim.space.field import Effect, Field, Region
from sim.space.geometry import NEVER, Point, at_most, first_touch, length
from sim.space.paths import Path, cut_short, first_contact, run_of

SPEED_PER_DIE = 6  # in an asteroid field
SAFE_IN_DUST = 12
LOCK_NEED = 4
CHANCE_TO_LOCK = (7 - LOCK_NEED) / 6


@rule
def centre_on(region: Region, turn: float) -> tuple[float, float]:
    return region.x + turn * region.dx, region.y + turn * region.dy


@rule
def is_solid(region: Region) -> bool:
    return region.effect in (Effect.ASTEROID, Effect.PLANET, Effect.SUN)


@rule
def covers(region: Region, turn: int, x: float, y: float) -> bool:
    centre_x, centre_y = centre_on(region, turn)
    return at_most(length(x - centre_x, y - centre_y), region.radius)


def solid_at(field: Field, turn: int, x: float, y: float) -> Region | None:
    return next((each for each in field.regions if is_solid(each) and covers(each, turn, x, y)), None)


@rule
def is_blocked(field: Field, turn: int, start: Point, x: float, y: float) -> bool:
    """Ours: a craft that has cleared a rock and ends over it has no cover from it."""
    for number in range(field.first_obstacle, field.region_count):
        region = field.regions[number]
        if is_solid(region):
            centre_x, centre_y = centre_on(region, turn)
            share = first_touch(centre_x - start.x, centre_y - start.y, x - start.x, y - start.y, region.radius)
            if 0 < share < NEVER and not covers(region, turn, x, y):
                return True
    return False


@rule
def is_hidden_from(space: Space, craft: Craft, other: Craft) -> bool:
    return space.field.has_obstacles and is_blocked(space.field, space.result.turn, craft, other.x, other.y)


@rule
def is_in_dust(field: Field, turn: int, point: Point) -> bool:
    for number in range(field.first_obstacle, field.region_count):
        if field.regions[number].effect == Effect.DUST_CLOUD and covers(field.regions[number], turn, point.x, point.y):
            return True
    return False


@rule
def is_through_dust(field: Field, turn: int, firer: Point, target: Point) -> bool:
    return field.has_obstacles and (is_in_dust(field, turn, target) or is_in_dust(field, turn, firer))


@rule
def roll_to_lock(space: Space, craft: Craft, target: int) -> bool:
    is_locked = roll(space.dice, 6) >= LOCK_NEED
    emit(space.log, LockTried(craft.id, target, is_locked))
    return is_locked


@rule
def time_of_meeting(region: Region, turn: int, path: Path) -> float:
    """Return the share of the turn at which a path meets a region, or NEVER. One that drifts over its start has."""
    if path.count > 0 and (region.dx != 0 or region.dy != 0):
        x, y = centre_on(region, turn - 1)
        if first_touch(path.legs[0].x - x, path.legs[0].y - y, region.dx, region.dy, region.radius) != NEVER:
            return 0.0
    x, y = centre_on(region, turn)
    return first_contact(path, x, y, region.radius)


@rule
def meets(field: Field, effect: Effect, turn: int, path: Path) -> bool:
    for number in range(field.first_obstacle, field.region_count):
        if field.regions[number].effect == effect and time_of_meeting(field.regions[number], turn, path) != NEVER:
            return True
    return False


@rule
def thrust_to_dodge(thrust: int, is_advanced: bool) -> int:
    return 2 * thrust if is_advanced else thrust


@rule
def need_to_clear(path: Path, thrust: int) -> int:
    return run_of(path) - thrust


@rule
def run_the_rocks(space: Space, craft: Craft) -> tuple[bool, Cause]:
    """Meet each solid thing on a craft's path in turn. If it hits one, end the path there, and say so and why."""
    field, last = space.field, (-1.0, 0)
    while field.does_harm:
        first = (NEVER, 0)
        for number in range(field.first_obstacle, field.region_count):
            if is_solid(field.regions[number]):
                meeting = (time_of_meeting(field.regions[number], space.result.turn, craft.path), number)
                first = meeting if last < meeting < first else first
        if first[0] == NEVER:
            break
        effect, last = field.regions[first[1]].effect, first
        if effect != Effect.ASTEROID or not clears_the_rock(space, craft):
            cut_short(craft.path, first[0])
            if effect == Effect.SUN:
                return True, Cause.CORONA
            return True, Cause.ASTEROID if effect == Effect.ASTEROID else Cause.PLANET
    return False, Cause.ASTEROID


@rule
def clears_the_rock(space: Space, craft: Craft) -> bool:
    need = need_to_clear(craft.path, thrust_to_dodge(craft.thrust, craft.has_advanced_drive))
    if need <= 1:
        return True
    is_clear = roll(space.dice, 6) >= need
    emit(space.log, RockMet(craft.id, need, is_clear))
    return is_clear


@rule
def dice_for_rubble(field: Field, turn: int, path: Path) -> int:
    """Ours: asteroid fields roll once in a turn however many are met, so that circles can overlap to make a belt."""
    dice = run_of(path) // SPEED_PER_DIE
    return dice if dice > 0 and meets(field, Effect.ASTEROID_FIELD, turn, path) else 0


@rule
def roll_for_rubble(space: Space, craft: Craft) -> int:
    """Return the damage that asteroid fields do to a craft on its path, which no armour stops."""
    dice = dice_for_rubble(space.field, space.result.turn, craft.path)
    damage = roll_total(space.dice, dice, 6)
    if dice > 0:
        emit(space.log, Exposed(craft.id, Cause.ASTEROID_FIELD))
    return damage


@rule
def is_scoured(field: Field, turn: int, path: Path) -> bool:
    """Say whether a path goes through dust fast enough to take a beam die."""
    return run_of(path) > SAFE_IN_DUST and meets(field, Effect.DUST_CLOUD, turn, path)
