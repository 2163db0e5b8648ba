"""This module covers looking ahead for terrain, for a helmsman under any movement system."""

import math

from sim.core.rule import NOBODY, rule
from sim.space.field import FATAL, Effect, Field, Region
from sim.space.geometry import EDGE, NEVER, Point, first_touch, length
from sim.space.gravity import rings_of, strongest_pull
from sim.space.obstacles import centre_on, dice_for_rubble, is_scoured, is_solid, need_to_clear, time_of_meeting
from sim.space.paths import TICKS, Path, add_leg_to, start_path
from sim.space.terrain import edges_passed

DIE_MEAN, BEAM_DIE_MEAN = 3.5, 2 / 3
PER_ROCK_CLEARED = 0.01  # since a drive may fail, and a rock spoils the aim
PER_PULL = 0.015
PER_POINT = 0.05  # of damage, so that even a large ship takes none that she need not
LEAVING, PER_INCH_OFF = 0.6, 0.02
TURNS_AHEAD = 5
LATER = 0.8  # the weight of each further turn
BERTH = 1.5  # inches


@rule
def chance_of_hitting(path: Path, thrust: int) -> float:
    """Return the chance that an asteroid on a path destroys the craft."""
    return min(1.0, max(0.0, (need_to_clear(path, thrust) - 1) / 6))


@rule
def peril_of(field: Field, turn: int, path: Path, thrust: int, hull: float, open_edges: int) -> float:
    """Return about the share of itself that a craft with so much hull left may expect to lose on a path."""
    peril, damage = 0.0, 0.0
    for number in range(field.first_obstacle, field.region_count):
        region = field.regions[number]
        if is_solid(region) and time_of_meeting(region, turn, path) != NEVER:
            peril += PER_ROCK_CLEARED + (chance_of_hitting(path, thrust) if region.effect == Effect.ASTEROID else 1.0)
        elif region.effect == Effect.CORONA and length(path.x - region.x, path.y - region.y) <= region.radius + EDGE:
            damage = max(damage, min(hull, region.damage / 1))
    if field.has_obstacles:
        damage += DIE_MEAN * dice_for_rubble(field, turn, path)
        damage += BEAM_DIE_MEAN if is_scoured(field, turn, path) else 0.0
        peril += PER_PULL * strongest_pull(field, path)[0] + min(1.0, damage / hull + PER_POINT * damage)
    passed = edges_passed(field, path.x, path.y)
    if passed != 0 and passed & open_edges == 0:
        edges = field.edges
        off = max(edges.west - path.x, path.x - edges.east, edges.south - path.y, path.y - edges.north)
        peril += LEAVING + PER_INCH_OFF * off
    return peril


@rule
def peril_adrift(
    field: Field, turn: int, trial: Path, at: Point, dx: float, dy: float, thrust: int, hull: float, open_edges: int
) -> float:
    """Return the least peril after this turn's move, for a craft that can brake or else push itself to either side."""
    least = math.inf
    for way in (0, 1, -1):
        x, y, east, north, peril, weight = at.x, at.y, dx, dy, 0.0, 1.0
        for ahead in range(1, TURNS_AHEAD + 1):
            speed = length(east, north)
            if speed < 1 or edges_passed(field, x, y) != 0 or peril >= least:
                break
            if way == 0:
                east, north = east * max(0.0, 1 - thrust / speed), north * max(0.0, 1 - thrust / speed)
            else:
                east, north = east + way * thrust * north / speed / 2, north - way * thrust * east / speed / 2
            start_path(trial, x, y)
            add_leg_to(trial, 12, east, north, TICKS)
            x, y, weight = trial.x, trial.y, weight * LATER
            peril += weight * peril_of(field, turn + ahead, trial, thrust, hull, open_edges)
        least = min(least, peril)
        if least == 0:
            break
    return least


@rule
def clearance_of(region: Region) -> float:
    """Return how far from a region's centre a helmsman would pass; 0 if it is no reason to go round."""
    if not is_solid(region) and not (region.effect == Effect.CORONA and region.damage > 0):
        return 0.0
    return region.radius + region.ring * rings_of(region) + BERTH


@rule
def way_round(field: Field, turn: int, start: Point, x: float, y: float) -> tuple[bool, float, float]:
    """Say whether a body lies on the way to a point. If so, return one as far off, on the nearer tangent past it."""
    dx, dy, first, soonest = x - start.x, y - start.y, NOBODY, NEVER
    for number in range(field.first_obstacle, field.region_count):
        centre_x, centre_y = centre_on(field.regions[number], turn)
        to_x, to_y = centre_x - start.x, centre_y - start.y
        reach = min(clearance_of(field.regions[number]), length(centre_x - x, centre_y - y) - BERTH / 2)
        if reach > 0 and to_x * dx + to_y * dy > 0:
            share = first_touch(to_x, to_y, dx, dy, min(reach, length(to_x, to_y) - BERTH / 2))
            if share < soonest:
                first, soonest = number, share
    if first == NOBODY:
        return False, x, y
    centre_x, centre_y = centre_on(field.regions[first], turn)
    to_x, to_y = centre_x - start.x, centre_y - start.y
    gap = length(to_x, to_y)
    aside = min(1.0, clearance_of(field.regions[first]) / gap)
    cross = to_x * dy - to_y * dx
    is_to_port = cross > 0 if abs(cross) > EDGE else (to_x, to_y) > (0.0, 0.0)  # so that two on either side meet
    along, aside, scale = math.sqrt(1 - aside * aside), aside if is_to_port else -aside, length(dx, dy) / gap
    return True, start.x + scale * (to_x * along - to_y * aside), start.y + scale * (to_y * along + to_x * aside)


@rule
def clear_of_bodies(field: Field, start: Point, x: float, y: float, room: float) -> tuple[float, float]:
    """Return a point to stop at in place of one in a planet or a sun: on the near side, and within `room` if it can."""
    for number in range(field.first_obstacle, field.region_count):
        body = field.regions[number]
        is_deadly = body.effect in (Effect.PLANET, Effect.SUN) or body.damage == FATAL
        if is_deadly and length(x - body.x, y - body.y) < body.radius + BERTH:
            least = body.radius + BERTH
            out = min(clearance_of(body), max(least, (least + room) / 2))
            share = out / max(EDGE, length(start.x - body.x, start.y - body.y))
            return body.x + (start.x - body.x) * share, body.y + (start.y - body.y) * share
    return x, y
