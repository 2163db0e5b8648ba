"""Cinematic movement: a ship goes where its bow points."""

from sim.core.events import emit
from sim.core.orders import ANY_SPEED, Helm, Order
from sim.core.rule import rule
from sim.fullthrust.battle import Battle
from sim.fullthrust.mines import find_next_mine, meet_mines
from sim.fullthrust.ship import Ship
from sim.space.events import OrderRefused, Refusal
from sim.space.geometry import turned
from sim.space.motion import advance, log_flight
from sim.space.paths import TICKS, Path, add_leg, start_path

ABOUT_FACE = 6


@rule
def turn_limit(thrust: int) -> int:
    return (thrust + 1) // 2


@rule
def bar_to_move(speed: int, thrust: int, turn: int, accelerate: int) -> tuple[bool, Refusal]:
    """Whether the move is impossible, and why."""
    if speed == 0 and accelerate == 0:  # a ship at rest may spin to any course
        return False, Refusal.TURN_TOO_TIGHT
    if speed + accelerate < 0:
        return True, Refusal.NEGATIVE_SPEED
    if abs(turn) + abs(accelerate) > thrust:
        return True, Refusal.TOO_MUCH_THRUST
    return abs(turn) > turn_limit(thrust), Refusal.TURN_TOO_TIGHT


@rule
def plot(path: Path, x: float, y: float, course: int, speed: int, turn: int) -> None:
    """Pivot half the turn, rounded down, and fly half the way; then pivot and fly the rest."""
    start_path(path, x, y)
    if turn != 0:
        first_pivot = turn // 2 if turn > 0 else -(-turn // 2)
        add_leg(path, turned(course, first_pivot), speed / 2, TICKS // 2)
    add_leg(path, turned(course, turn), speed / 2 if turn != 0 else speed / 1, TICKS)


@rule
def take_the_helm(battle: Battle, ship: Ship, order: Order) -> None:
    barred, reason = bar_to_move(ship.speed, ship.thrust, order.turn, order.accelerate)
    if order.from_speed not in (ANY_SPEED, ship.speed):
        barred, reason = True, Refusal.WRONG_SPEED
    if order.helm == Helm.GOAL:  # the helmsman plots every goal that it can
        barred, reason = True, Refusal.MARK_GONE
    if barred:
        emit(battle.log, OrderRefused(ship.id, reason))
    else:
        ship.speed += order.accelerate
    plot(ship.path, ship.x, ship.y, ship.course, ship.speed, 0 if barred else order.turn)


@rule
def move_ships(battle: Battle) -> None:
    meets_mines = False
    for ship in battle.ships:
        if ship.on_field:
            take_the_helm(battle, ship, battle.orders[ship.id])
            meets_mines |= find_next_mine(battle, ship, -1.0, 0)
    for tick in range(1, TICKS + 1):
        advance(battle, tick)
        if meets_mines:
            meet_mines(battle, tick)
    for ship in battle.ships:
        if ship.on_field:
            log_flight(battle, ship, TICKS)
