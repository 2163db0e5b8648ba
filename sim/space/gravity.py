"""This module covers the pull of planets and suns, and orbits round them."""

import math

from sim.core.rule import NOBODY, rule
from sim.space.field import Effect, Field, Region
from sim.space.geometry import EAST, EDGE, NEVER, NORTH, at_most, course_toward, first_touch, length, relative, turned
from sim.space.paths import Path, nearest_approach

ORBIT_RADII = 2
ORBIT_SLACK = 1.0
FAR = 1e5


@rule
def rings_of(body: Region) -> int:
    """The outermost ring has a strength of 1, and each within it twice that of the last."""
    return 0 if body.ring == 0 else 4 if body.effect == Effect.SUN else 3


@rule
def strongest_pull(field: Field, path: Path) -> tuple[int, int]:
    """Return the strength of the strongest ring that a path touches, or 0; and the number of its body."""
    strongest, found = 0, NOBODY
    for number in range(field.first_obstacle, field.region_count):
        body = field.regions[number]
        if body.ring > 0:
            dx, dy = nearest_approach(path, body.x, body.y)
            ring = max(1, math.ceil((length(dx, dy) - body.radius - EDGE) / body.ring))
            if ring <= rings_of(body) and 1 << (rings_of(body) - ring) > strongest:
                strongest, found = 1 << (rings_of(body) - ring), number
    return strongest, found


@rule
def pull_on(field: Field, path: Path, speed: int) -> tuple[int, int]:
    """Ours: a craft at rest holds its place against gravity, and so does one that has come to an orbit."""
    if speed == 0 or not field.has_obstacles or orbit_at(field, path.x, path.y, speed) != NOBODY:
        return 0, NOBODY
    return strongest_pull(field, path)


@rule
def swung(body: Region, strength: int, path: Path, course: int, speed: int, step: int) -> tuple[int, int]:
    """Return the course and speed after a pull, for a craft that goes where it points, and turns by so many points.

    The body's arc is judged at the nearest approach. No swing points a craft at it.
    """
    dx, dy = nearest_approach(path, body.x, body.y)
    ahead, abeam = relative(course, dx, dy)
    if at_most(abs(abeam), abs(ahead)):
        return course, max(0, speed + (strength if ahead > 0 else -strength))
    way, dx, dy = step if abeam > 0 else -step, body.x - path.x, body.y - path.y
    for _ in range(strength // step):
        new = turned(course, way)
        is_past = relative(new, dx, dy)[1] * way <= 0
        if is_past or first_touch(dx, dy, FAR * EAST[new], FAR * NORTH[new], body.radius) != NEVER:
            break
        course = new
    return course, speed + strength // 2


@rule
def shift_toward(body: Region, strength: int, path: Path) -> tuple[float, float]:
    """Ours: under vector movement a pull adds its strength to the velocity, towards the body as it was passed."""
    dx, dy = nearest_approach(path, body.x, body.y)
    share = strength / max(EDGE, length(dx, dy))
    return dx * share, dy * share


@rule
def orbital_speed(body: Region) -> int:
    """It is the orbit's height, which takes a craft round by about one clock point in a turn."""
    return max(1, int(body.radius + 0.5))


@rule
def orbit_at(field: Field, x: float, y: float, speed: int) -> int:
    """Return the planet that a craft here, at this speed, orbits unless it uses thrust; or NOBODY."""
    for number in range(field.first_obstacle, field.region_count):
        body = field.regions[number]
        has_speed = body.effect == Effect.PLANET and body.ring > 0 and speed == orbital_speed(body)
        if has_speed and at_most(abs(length(x - body.x, y - body.y) - ORBIT_RADII * body.radius), ORBIT_SLACK):
            return number
    return NOBODY


@rule
def next_in_orbit(body: Region, x: float, y: float, dx: float, dy: float) -> tuple[float, float, int]:
    """Return the place one clock point further round, the way that this velocity leads, and the course there."""
    scale = ORBIT_RADII * body.radius / max(EDGE, length(x - body.x, y - body.y))
    east, north = (x - body.x) * scale, (y - body.y) * scale
    way = 1 if north * dx - east * dy >= 0 else -1  # clockwise, or not
    east, north = east * NORTH[1] + way * north * EAST[1], north * NORTH[1] - way * east * EAST[1]
    return body.x + east, body.y + north, course_toward(way * north, -way * east, 12)
