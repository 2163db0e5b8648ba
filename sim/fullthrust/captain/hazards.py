"""This module covers looking ahead for the corona, for mines and for terrain."""

import math

from sim.core.rule import NOBODY, rule
from sim.fullthrust.captain.intent import Duty, Intent, hull_left, set_mark
from sim.fullthrust.rules.cinematic import plot, turn_limit
from sim.fullthrust.rules.mines import MINE_RADIUS
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.field import Field
from sim.space.geometry import EAST, NEVER, course_toward, distance, first_touch, length, relative, turned
from sim.space.jump import MAX_SPEED, MIN_SPEED
from sim.space.obstacles import thrust_to_dodge
from sim.space.patches import nears
from sim.space.paths import Path
from sim.space.pilotage import LATER, TURNS_AHEAD, peril_adrift, peril_of, way_round
from sim.space.sides import is_hostile
from sim.space.sight import is_active, nearest_enemy_ship
from sim.space.terrain import contains, edges_passed, terrain_damage

OUTWARD = 3  # the course away from the sun
ESCAPE_TURNS = 8
RUN_IN_TURNS = 4
BERTH = 2 * MINE_RADIUS  # given to the corners of a minefield
DETOUR_PER_MINE = 25.0  # inches worth flying to avoid one
DETOUR_PER_MINE_BEHIND_A_SWEEPER = 3.0  # since it is about to open a lane
SWEEPER_NEAR = 15.0
DETOUR_PER_CORNER = 15.0
TURNS_TO_COME_ABOUT = 3
ROUNDING_SPEED = 6


@rule
def corona_while_escaping(
    sight: Sight, ship: Contact, trial: Path, x: float, y: float, course: int, speed: int, thrust: int
) -> int:
    """Return the damage still to come if, from here, the ship turns away from the sun as hard as it can."""
    field, damage = sight.field, 0
    for _ in range(ESCAPE_TURNS if field.has_sun_to_the_west else 0):
        stopping_run = 0.0 if EAST[course] >= 0 else speed * (1 + speed / (2 * thrust))
        if terrain_damage(field, x - stopping_run, y) == 0:
            break
        limit = turn_limit(ship, thrust)
        turn = max(-limit, min(limit, (OUTWARD - course + 6) % 12 - 6))
        spare = thrust - abs(turn)
        speed = speed + spare if EAST[turned(course, turn)] > 0 else max(0, speed - spare)
        plot(trial, x, y, course, speed, turn)
        x, y, course = trial.x, trial.y, turned(course, turn)
        damage += terrain_damage(field, x, y)
    return damage


@rule
def corona_while_braking(field: Field, x: float, y: float, dx: float, thrust: int) -> int:
    """Return the damage still to come under vector movement, where a ship faces away from the sun and burns."""
    damage = 0
    for _ in range(ESCAPE_TURNS if field.has_sun_to_the_west else 0):
        if dx >= 0 and terrain_damage(field, x, y) == 0:
            break
        dx += thrust
        x += dx
        damage += terrain_damage(field, x, y)
    return damage


@rule
def run_in(field: Field, point: int, x: float, y: float, east: float, north: float, speed: int) -> tuple[int, int]:
    """Return the turns, or -1, that holding this course and speed takes to end where it can jump, and
    the damage till then.
    """
    damage = 0
    if MIN_SPEED <= speed <= MAX_SPEED:
        for turns in range(RUN_IN_TURNS):
            if contains(field.regions[point], x, y):
                return turns, damage
            x, y = x + speed * east, y + speed * north
            damage += terrain_damage(field, x, y)
    return -1, 0


@rule
def count_mines(sight: Sight, are_hostile: bool, x: float, y: float, dx: float, dy: float) -> int:
    """Count the hostile or the friendly mines that a straight move comes within reach of."""
    count = 0
    for patch in sight.mine_patches:
        for number in range(patch.first, patch.end if nears(patch, x, y, dx, dy, MINE_RADIUS) else 0):
            mine = sight.mines[number]
            if mine.live and is_hostile(sight.sides, sight.side, mine.side) == are_hostile:
                count += 1 if first_touch(mine.x - x, mine.y - y, dx, dy, MINE_RADIUS) != NEVER else 0
    return count


@rule
def mines_along(sight: Sight, x: float, y: float, dx: float, dy: float) -> int:
    is_near = nears(sight.setting.minefields[sight.side], x, y, dx, dy, MINE_RADIUS)
    return count_mines(sight, True, x, y, dx, dy) if is_near else 0


@rule
def mines_on_path(sight: Sight, path: Path) -> int:
    """A mine at the corner of two legs counts twice, which errs on the safe side."""
    count = 0
    for leg in path.legs[: path.count]:
        count += mines_along(sight, leg.x, leg.y, leg.dx, leg.dy)
    return count


@rule
def find_way_round(sight: Sight, ship: Contact, intent: Intent) -> None:
    """If mines lie between a ship and its mark, move the mark to a gap in them or to a corner of the field."""
    gap = distance(ship, intent)
    if gap <= intent.stand_off:
        return
    share = 1 - intent.stand_off / gap
    mines = mines_along(sight, ship.x, ship.y, (intent.x - ship.x) * share, (intent.y - ship.y) * share)
    if mines == 0:
        return
    box = sight.setting.minefields[sight.side]
    west, south, east, north = box.west - BERTH, box.south - BERTH, box.east + BERTH, box.north + BERTH
    per_mine = DETOUR_PER_MINE_BEHIND_A_SWEEPER if has_sweeper_near(sight, ship) else DETOUR_PER_MINE
    least = gap + per_mine * mines
    best_x, best_y, found = 0.0, 0.0, False
    for x, y in (nearest_gap(sight, ship, least), (west, south), (west, north), (east, south), (east, north)):
        out, on = length(x - ship.x, y - ship.y), length(intent.x - x, intent.y - y)
        if out + on >= least or out < max(BERTH, ship.speed / 2) or terrain_damage(sight.field, x, y) > 0:
            continue
        astern = 1 - relative(course_toward(ship.dx, ship.dy, ship.course), x - ship.x, y - ship.y)[0] / out
        cost = out + on + TURNS_TO_COME_ABOUT * ship.speed * astern / 2
        cost += per_mine * mines_along(sight, ship.x, ship.y, x - ship.x, y - ship.y)
        if cost < least and mines_along(sight, x, y, intent.x - x, intent.y - y) > 0:
            cost += DETOUR_PER_CORNER
        if cost < least:
            least, best_x, best_y, found = cost, x, y, True
    if found:
        set_mark(intent, best_x, best_y, 0.0, 0.0, 0.0)


@rule
def has_sweeper_near(sight: Sight, ship: Contact) -> bool:
    for other in sight.contacts:
        if other.can_sweep and is_active(other, sight.side) and distance(ship, other) < SWEEPER_NEAR:
            return True
    return False


@rule
def nearest_gap(sight: Sight, ship: Contact, within: float) -> tuple[float, float]:
    """Return the nearest spent enemy mine with no live one close by; or, with none, the ship's own position."""
    x, y, shortest = ship.x, ship.y, within
    for patch in sight.mine_patches:
        for mine in sight.mines[patch.first : patch.end if nears(patch, ship.x, ship.y, 0.0, 0.0, shortest) else 0]:
            if not mine.live and mine.side != NOBODY and is_hostile(sight.sides, sight.side, mine.side):
                inches = distance(ship, mine)
                if inches < shortest and mines_along(sight, mine.x, mine.y, 0.0, 0.0) == 0:
                    x, y, shortest = mine.x, mine.y, inches
    return x, y


@rule
def mind_the_terrain(sight: Sight, ship: Contact, intent: Intent) -> None:
    """If a body lies between a ship and its mark, steer past it; and note which enemy to take cover from."""
    enemy = nearest_enemy_ship(sight.contacts, ship)
    if enemy != NOBODY and distance(ship, sight.contacts[enemy]) < sight.contacts[enemy].reach + 2 * ship.speed:
        intent.threat = enemy
    is_in_the_way, x, y = way_round(sight.field, sight.turn, ship, intent.x, intent.y)
    if is_in_the_way and (intent.duty == Duty.FIGHT or distance(ship, intent) > intent.stand_off):
        is_stopping = intent.duty in (Duty.STATION, Duty.RANGE)
        closing = min(intent.speed, int(distance(ship, intent) / 2) + 1) + int(length(intent.dx, intent.dy))
        speed = closing if is_stopping else intent.speed
        set_mark(intent, x, y, 0.0, 0.0, 0.0)
        intent.duty = Duty.RUN if is_stopping else intent.duty
        intent.speed = speed if is_stopping else max(speed, min(intent.cruising_speed, ROUNDING_SPEED))


@rule
def peril_of_move(sight: Sight, ship: Contact, intent: Intent, course: int, dx: float, dy: float, speed: int) -> float:
    """Return the share of the ship that terrain may cost, on the plotted path and in getting clear after it."""
    field, path, hull = sight.field, intent.path, hull_left(ship) / 1
    now = peril_of(
        field, sight.turn, path, thrust_to_dodge(ship.thrust, ship.has_advanced_drive), hull, intent.open_edges
    )
    if edges_passed(field, path.x, path.y) != 0:
        return now
    if intent.duty == Duty.JUMP and speed > 0 and contains(field.regions[intent.jump_point], path.x, path.y):
        return now
    thrust = max(1, (ship.thrust + 1) // 2 if ship.damage > 0 else ship.thrust)  # the next check may halve it
    if sight.setting.vector_movement:
        return now + peril_adrift(field, sight.turn, intent.trial, path, dx, dy, thrust, hull, intent.open_edges)
    least = math.inf
    for way in (0, 1, -1):
        least = min(least, peril_while_turning(sight, ship, intent, course, speed, thrust, way, least))
    return now + least


@rule
def peril_while_turning(
    sight: Sight, ship: Contact, intent: Intent, course: int, speed: int, thrust: int, way: int, enough: float
) -> float:
    """The ship turns as hard as it can to one side, or to neither, and brakes with the rest of its thrust."""
    trial, x, y, peril, weight = intent.trial, intent.path.x, intent.path.y, 0.0, 1.0
    turn, hull = way * turn_limit(ship, thrust), hull_left(ship) / 1
    for ahead in range(1, TURNS_AHEAD + 1):
        speed = max(0, speed - thrust + abs(turn))
        if peril >= enough or edges_passed(sight.field, x, y) != 0 or (speed == 0 and ahead > 2):
            break
        plot(trial, x, y, course, speed, turn)
        x, y, course, weight = trial.x, trial.y, turned(course, turn), weight * LATER
        peril += weight * peril_of(sight.field, sight.turn + ahead, trial, thrust, hull, intent.open_edges)
    return peril
