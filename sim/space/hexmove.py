"""This covers movement on hexes: standard, where a craft goes the way that it faces, and vector, where it need not."""

import math
from typing import Annotated

import attrs

from sim.core.hexes import ROW_HEIGHT, STEP_Q, STEP_R, hex_length
from sim.core.rule import NOBODY, rule
from sim.space.craft import Craft, Pose
from sim.space.field import Field, MapSize
from sim.space.geometry import EDGE, length
from sim.space.gravity import next_in_orbit, orbit_at, pull_on, shift_toward, swung
from sim.space.paths import MAX_LEGS, TICKS, Path, add_leg_to, start_path

MOST_SIDES = 3


@attrs.define
class Plot:
    """A standard plot changes speed, flies `after` hexes, turns, and flies the rest; the second pair comes at the end.

    A vector plot turns and burns, turns and burns again, and then drifts.
    """

    turn: int = 0
    accelerate: int = 0
    after: int = 0
    then_turn: int = 0
    then_accelerate: int = 0


@attrs.define
class Corner:
    q: int = 0
    r: int = 0
    facing: int = 0  # on the way to it


@attrs.define
class Track:
    """A track is where a plot leads."""

    end: Pose = attrs.Factory(Pose)
    corners: Annotated[list[Corner], MAX_LEGS] = attrs.Factory(lambda: [Corner() for _ in range(MAX_LEGS)])
    count: int = 0


@rule
def centre_of(q: int, r: int) -> tuple[float, float]:
    return q + r / 2, r * ROW_HEIGHT


@rule
def hex_at(x: float, y: float) -> tuple[int, int]:
    r = math.floor(y / ROW_HEIGHT + 0.5)
    return math.floor(x - r / 2 + 0.5), r


@rule
def hexes_apart(a: Pose, b: Pose) -> int:
    return hex_length(a.q - b.q, a.r - b.r)


@rule
def beyond(map_size: MapSize, q: float, r: float) -> float:
    """Return how far off the map this is; 0 if it is on it, or if there is none."""
    if map_size.columns == 0:
        return 0.0
    x = q + r / 2
    return max(0.0, -x, x - (map_size.columns - 0.5), -r, r - (map_size.rows - 1.0))


@rule
def leaves_chart(map_size: MapSize, track: Track) -> bool:
    for corner in track.corners[: track.count]:
        if beyond(map_size, corner.q / 1, corner.r / 1) > 0:
            return True
    return False


@rule
def copy_pose(source: Pose, pose: Pose) -> None:
    pose.q, pose.r, pose.dq, pose.dr = source.q, source.r, source.dq, source.dr
    pose.facing, pose.speed = source.facing, source.speed


@rule
def set_plot(plot: Plot, turn: int, accelerate: int, after: int, then_turn: int, then_accelerate: int) -> None:
    plot.turn, plot.accelerate, plot.after = turn, accelerate, after
    plot.then_turn, plot.then_accelerate = then_turn, then_accelerate


@rule
def point_along(pose: Pose, facing: int, speed: int) -> None:
    pose.facing, pose.speed = facing % 6, speed
    pose.dq, pose.dr = speed * STEP_Q[pose.facing], speed * STEP_R[pose.facing]


@rule
def add_corner(track: Track, dq: int, dr: int, facing: int) -> None:
    track.end.q, track.end.r = track.end.q + dq, track.end.r + dr
    corner = track.corners[track.count]
    corner.q, corner.r, corner.facing = track.end.q, track.end.r, facing
    track.count += 1


@rule
def follow_standard(start: Pose, plot: Plot, sides_per_hex: int, track: Track) -> None:
    """The plot must be a legal one."""
    track.count, track.end.q, track.end.r = 0, start.q, start.r
    speed, facing, to_turn = start.speed + plot.accelerate, start.facing, plot.turn
    left, run = speed, max(1, plot.after)
    while to_turn != 0 and left > 0:
        add_corner(track, run * STEP_Q[facing], run * STEP_R[facing], facing)
        sides = max(-sides_per_hex, min(sides_per_hex, to_turn))
        left, run, facing, to_turn = left - run, 1, (facing + sides) % 6, to_turn - sides
    facing = (facing + to_turn) % 6
    if left > 0 or track.count == 0:
        add_corner(track, left * STEP_Q[facing], left * STEP_R[facing], facing)
    point_along(track.end, facing + plot.then_turn, speed + plot.then_accelerate)


@rule
def follow_vector(start: Pose, plot: Plot, track: Track) -> None:
    end = track.end
    track.count, end.q, end.r = 0, start.q, start.r
    first = (start.facing + plot.turn) % 6
    end.facing = (first + plot.then_turn) % 6
    end.dq = start.dq + plot.accelerate * STEP_Q[first] + plot.then_accelerate * STEP_Q[end.facing]
    end.dr = start.dr + plot.accelerate * STEP_R[first] + plot.then_accelerate * STEP_R[end.facing]
    end.speed = hex_length(end.dq, end.dr)
    add_corner(track, end.dq, end.dr, end.facing)


@rule
def take_pose(craft: Craft, pose: Pose) -> None:
    copy_pose(pose, craft.pose)
    craft.x, craft.y = centre_of(pose.q, pose.r)
    craft.course, craft.speed = 2 * pose.facing + 1, pose.speed


@rule
def lay_path(start: Pose, track: Track, path: Path) -> None:
    """Make legs of a track, sharing the turn's ticks out by length."""
    total, flown, tick = 0, 0, 0
    for number in range(track.count):
        total += leg_length(start, track, number)
    x, y = centre_of(start.q, start.r)
    start_path(path, x, y)
    for number in range(track.count):
        corner = track.corners[number]
        flown += leg_length(start, track, number)
        tick = min(max(tick + 1, TICKS * flown // total if total > 0 else TICKS), TICKS - (track.count - 1 - number))
        x, y = centre_of(corner.q, corner.r)
        add_leg_to(path, 2 * corner.facing + 1, x - path.x, y - path.y, tick)


@rule
def follow_orbit(field: Field, start: Pose, track: Track) -> None:
    """Put an orbit in place of the track, for a craft that is in one and uses no thrust."""
    x, y = centre_of(start.q, start.r)
    body = orbit_at(field, x, y, start.speed)
    if body != NOBODY:
        dx, dy = centre_of(start.dq, start.dr)
        x, y, course = next_in_orbit(field.regions[body], x, y, dx, dy)
        q, r = nearest_hex(x, y)
        track.count, track.end.q, track.end.r = 0, start.q, start.r
        add_corner(track, q - start.q, r - start.r, start.facing)
        point_along(track.end, course // 2, start.speed)


@rule
def nearest_hex(x: float, y: float) -> tuple[int, int]:
    q, r = hex_at(x, y)
    best, shortest = (q, r), math.inf
    for side in range(-1, 6):
        near = (q, r) if side < 0 else (q + STEP_Q[side], r + STEP_R[side])
        east, north = centre_of(near[0], near[1])
        if length(east - x, north - y) < shortest - EDGE:
            best, shortest = near, length(east - x, north - y)
    return best


@rule
def pull_pose(field: Field, path: Path, pose: Pose, is_vector: bool) -> int:
    """Let gravity act on the pose in which a path ends. Return the body that pulls, or NOBODY."""
    strength, body = pull_on(field, path, pose.speed)
    if strength > 0 and is_vector:
        dx, dy = shift_toward(field.regions[body], strength, path)
        dq, dr = nearest_hex(dx, dy)
        pose.dq, pose.dr = pose.dq + dq, pose.dr + dr
        pose.speed = hex_length(pose.dq, pose.dr)
    elif strength > 0:
        course, speed = swung(field.regions[body], strength, path, 2 * pose.facing + 1, pose.speed, 2)
        point_along(pose, course // 2, speed)
    return body


@rule
def leg_length(start: Pose, track: Track, number: int) -> int:
    corner = track.corners[number]
    if number == 0:
        return hex_length(corner.q - start.q, corner.r - start.r)
    return hex_length(corner.q - track.corners[number - 1].q, corner.r - track.corners[number - 1].r)
