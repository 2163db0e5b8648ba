"""This module covers vector movement: a ship drifts, and its main drive and thrusters shift where it ends."""

from sim.core.orders import Order
from sim.core.rule import rule
from sim.fullthrust.rules.cinematic import Handling
from sim.space.events import Refusal
from sim.space.geometry import EAST, EDGE, NORTH, length, turned
from sim.space.paths import TICKS, Path, add_leg_to, start_path

TO_STARBOARD, ASTERN, TO_PORT = 3, 6, 9  # the ways to push, in points from the bow
ROTATION_COST = 1


@rule
def thruster_points(thrust: int) -> int:
    return thrust // 2


@rule
def why_cannot_burn(ship: Handling, thrust: int, order: Order) -> tuple[bool, Refusal]:
    """Say why the move is impossible, if it is. An advanced drive pushes any way, and rotates for nothing."""
    if ship.has_advanced_drive:
        spent = order.accelerate + order.then_accelerate + order.push
        return spent > thrust or (thrust == 0 and order.turn != 0), Refusal.TOO_MUCH_THRUST
    if order.push > 0 and order.push_toward not in (TO_STARBOARD, ASTERN, TO_PORT):
        return True, Refusal.NO_ADVANCED_DRIVE
    if order.accelerate + order.then_accelerate > thrust:
        return True, Refusal.TOO_MUCH_THRUST
    return order.push + (ROTATION_COST if order.turn != 0 else 0) > thruster_points(thrust), Refusal.TOO_MUCH_THRUSTER


@rule
def shift_of(facing: int, order: Order) -> tuple[float, float]:
    new_facing = turned(facing, order.turn)
    pushed = turned(facing if order.pushes_first else new_facing, order.push_toward)
    before, after = order.accelerate, order.then_accelerate
    return (
        before * EAST[facing] + after * EAST[new_facing] + order.push * EAST[pushed],
        before * NORTH[facing] + after * NORTH[new_facing] + order.push * NORTH[pushed],
    )


@rule
def plot_vector(path: Path, x: float, y: float, facing: int, dx: float, dy: float) -> tuple[int, float, float]:
    """Only the straight line from start to end counts. Return the new speed and velocity."""
    start_path(path, x, y)
    add_leg_to(path, facing, dx, dy, TICKS)
    return rounded(dx, dy)


@rule
def rounded(dx: float, dy: float) -> tuple[int, float, float]:
    """Return the speed to the nearest inch, and the velocity made that long."""
    run = length(dx, dy)
    speed = int(run + 0.5 + EDGE)
    if abs(run - speed) <= EDGE and speed > 0:  # so that a long drift gathers no error
        return speed, dx, dy
    return (speed, dx * speed / run, dy * speed / run) if speed > 0 else (0, 0.0, 0.0)
