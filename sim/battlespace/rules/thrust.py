"""This module says what a move costs, and whether it is allowed."""

from sim.battlespace.rules.parts import Kind, System
from sim.battlespace.state.capabilities import max_thrust
from sim.battlespace.state.ship import Ship
from sim.core.orders import Order
from sim.core.rule import row, rule
from sim.space.events import Refusal
from sim.space.hexmove import MOST_SIDES, Plot

TURN_COSTS = (1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6)  # by velocity; above these, 5 less than the velocity
SIDES_PER_HEX = (1, 1, 2, 2, MOST_SIDES)  # by kind
FLIP_COST = 2
EVADING_COST, ROLLING_COST = 2, 1
THRUSTER_LOST = 3
FULL_STORE = 5  # a JumpShip's fifths of a point


@rule
def sides_per_hex(ship: Ship) -> int:
    return row(SIDES_PER_HEX, ship.kind)


@rule
def is_station_keeper(ship: Ship) -> bool:
    return ship.kind == Kind.JUMPSHIP and ship.frames[0].full_thrust == 0


@rule
def reserved_thrust(order: Order) -> int:
    return (EVADING_COST if order.evade else 0) + (ROLLING_COST if order.roll else 0)


@rule
def is_over_thrust(ship: Ship, spent: int) -> bool:
    return spent > ship.thrust and not is_station_keeper(ship)


@rule
def thruster_hits(ship: Ship, turn: int) -> int:
    return ship.frames[0].hits[System.LEFT_THRUSTER if turn < 0 else System.RIGHT_THRUSTER] if turn != 0 else 0


@rule
def turning_cost(ship: Ship, turn: int, speed: int, is_vector: bool) -> int:
    if is_station_keeper(ship) and not ship.is_station:
        return 0
    sides = FLIP_COST if is_vector and abs(turn) == MOST_SIDES else abs(turn)
    each = 1 if is_vector else TURN_COSTS[speed] if speed < len(TURN_COSTS) else speed - 5
    return sides * (each + thruster_hits(ship, turn))


@rule
def cost_of(ship: Ship, plot: Plot, is_vector: bool) -> int:
    speed = ship.speed + plot.accelerate
    turning = turning_cost(ship, plot.turn, speed, is_vector) + turning_cost(ship, plot.then_turn, speed, is_vector)
    return abs(plot.accelerate) + abs(plot.then_accelerate) + turning


@rule
def last_turning_hex(ship: Ship, plot: Plot) -> tuple[int, int]:
    """Return how many hexes are flown before the first turn is complete, and how many sides it turns in
    the last of them.
    """
    most = sides_per_hex(ship)
    return max(1, plot.after) + (abs(plot.turn) - 1) // most, (abs(plot.turn) - 1) % most + 1


@rule
def peak_thrust(ship: Ship, plot: Plot, extra: int) -> int:
    """Return the most spent in any one hex of a standard move.

    `extra`, for evading and rolling, is spent in the first.
    """
    speed = ship.speed + plot.accelerate
    if speed == 0:
        return cost_of(ship, plot, False) + extra
    most = sides_per_hex(ship)
    turning = turning_cost(ship, max(-most, min(most, plot.turn)), speed, False)
    at_the_end = turning_cost(ship, plot.then_turn, speed, False) + abs(plot.then_accelerate)
    hexes, sides = last_turning_hex(ship, plot)
    if plot.turn != 0 and hexes == speed:
        at_the_end += turning_cost(ship, sides if plot.turn > 0 else -sides, speed, False)
    return max(abs(plot.accelerate) + extra, turning, at_the_end)


@rule
def why_cannot_fly(ship: Ship, plot: Plot, extra: int, is_vector: bool) -> tuple[bool, Refusal]:
    """Say whether the move is impossible, and why."""
    barred, reason = why_cannot_fly_vector(plot) if is_vector else why_cannot_fly_standard(ship, plot)
    if barred:
        return True, reason
    if max(thruster_hits(ship, plot.turn), thruster_hits(ship, plot.then_turn)) >= THRUSTER_LOST:
        return True, Refusal.THRUSTER_LOST
    cost, sides = cost_of(ship, plot, is_vector) + extra, abs(plot.turn) + abs(plot.then_turn)
    if not is_station_keeper(ship):
        return cost > max_thrust(ship), Refusal.TOO_MUCH_THRUST
    if ship.is_station and (plot.accelerate != 0 or plot.then_accelerate != 0 or extra > 0):
        return True, Refusal.STATION_ONLY_TURNS
    if sides > 1 or (sides > 0 and cost > 0 and not ship.is_station):
        return True, Refusal.TURN_OR_THRUST
    return cost > ship.stored_thrust // FULL_STORE, Refusal.NO_STORED_THRUST


@rule
def why_cannot_fly_vector(plot: Plot) -> tuple[bool, Refusal]:
    if min(plot.accelerate, plot.then_accelerate) < 0:
        return True, Refusal.NO_REVERSE_THRUST
    return max(abs(plot.turn), abs(plot.then_turn)) > MOST_SIDES or plot.after > 0, Refusal.CANNOT_TURN_THERE


@rule
def why_cannot_fly_standard(ship: Ship, plot: Plot) -> tuple[bool, Refusal]:
    speed = ship.speed + plot.accelerate
    if min(speed, speed + plot.then_accelerate) < 0:
        return True, Refusal.NEGATIVE_SPEED
    if max(abs(plot.turn), abs(plot.then_turn)) > MOST_SIDES or plot.after > speed:
        return True, Refusal.CANNOT_TURN_THERE
    hexes, sides = last_turning_hex(ship, plot) if plot.turn != 0 else (0, 0)
    in_last_hex = abs(plot.then_turn) + (sides if hexes == speed else 0)
    return speed > 0 and (hexes > speed or in_last_hex > sides_per_hex(ship)), Refusal.CANNOT_TURN_THERE
