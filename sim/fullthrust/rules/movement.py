"""This module covers the ships' movement phase, under either system."""

from sim.core.events import emit
from sim.core.orders import ANY_SPEED, Helm, Order, TaskKind, has_task
from sim.core.rule import NOBODY, rule
from sim.fullthrust.rules.cinematic import plot, why_cannot_move
from sim.fullthrust.rules.mines import find_next_mine, lay_mines, meet_mines
from sim.fullthrust.rules.passage import end_passage
from sim.fullthrust.rules.vector import plot_vector, shift_of, why_cannot_burn
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.ship import Ship
from sim.space.craft import velocity
from sim.space.events import OrderRefused, Refusal
from sim.space.geometry import EAST, NORTH, turned
from sim.space.gravity import next_in_orbit, orbit_at
from sim.space.motion import advance, log_flight
from sim.space.obstacles import run_the_rocks
from sim.space.paths import TICKS, add_leg_to, start_path


@rule
def is_steady(order: Order) -> bool:
    return order.turn == 0 and order.accelerate == 0 and order.then_accelerate == 0 and order.push == 0


@rule
def note_drifts(battle: BattleState) -> None:
    """Note the drifts, which are all that missiles and fighters have to go by where they move before the ships."""
    for ship in battle.ships:
        dx, dy = velocity(ship)
        ship.drift_x, ship.drift_y = ship.x + dx, ship.y + dy


@rule
def take_the_helm(battle: BattleState, ship: Ship, order: Order) -> None:
    if ship.is_on_vector:
        barred, reason = why_cannot_burn(ship, ship.thrust, order)
    else:
        barred, reason = why_cannot_move(ship, ship.thrust, order.turn, order.accelerate)
    if order.from_speed not in (ANY_SPEED, ship.speed):
        barred, reason = True, Refusal.WRONG_SPEED
    if order.helm == Helm.GOAL:  # the helmsman plots every goal that it can
        barred, reason = True, Refusal.MARK_GONE
    if ship.is_out_of_control and not is_steady(order):
        barred, reason = True, Refusal.NO_BRIDGE
    if barred:
        emit(battle.log, OrderRefused(ship.id, reason))
    turn, ship.is_steady = 0 if barred else order.turn, barred or is_steady(order)
    if ship.is_steady and battle.field.has_obstacles and follows_an_orbit(battle, ship):
        return
    if ship.is_on_vector:
        east, north = (0.0, 0.0) if barred else shift_of(ship.course, order)
        facing = turned(ship.course, turn)
        ship.speed, ship.dx, ship.dy = plot_vector(ship.path, ship.x, ship.y, facing, ship.dx + east, ship.dy + north)
    else:
        ship.speed += 0 if barred else order.accelerate
        plot(ship.path, ship.x, ship.y, ship.course, ship.speed, turn)


@rule
def follows_an_orbit(battle: BattleState, ship: Ship) -> bool:
    """Plot a turn of her orbit, if she is in one."""
    body = orbit_at(battle.field, ship.x, ship.y, ship.speed)
    if body == NOBODY:
        return False
    dx, dy = velocity(ship)
    x, y, course = next_in_orbit(battle.field.regions[body], ship.x, ship.y, dx, dy)
    start_path(ship.path, ship.x, ship.y)
    add_leg_to(ship.path, course, x - ship.x, y - ship.y, TICKS)
    if ship.is_on_vector:
        ship.dx, ship.dy = ship.speed * EAST[course], ship.speed * NORTH[course]
    return True


@rule
def plot_paths(battle: BattleState) -> bool:
    """Set each ship's path for the turn, and say whether any of them comes near a mine."""
    meets_mines = False
    for ship in battle.ships:
        if ship.is_fighter_group:
            start_path(ship.path, ship.x, ship.y)
        elif ship.on_field:
            take_the_helm(battle, ship, battle.orders[ship.id])
            if battle.field.has_obstacles:
                ship.has_crashed, ship.crashed_into = run_the_rocks(battle, ship)
            meets_mines |= find_next_mine(battle, ship, -1.0, 0)
    return meets_mines


@rule
def move_ships(battle: BattleState) -> None:
    meets_mines = plot_paths(battle)
    for tick in range(1 if meets_mines else TICKS, TICKS + 1):  # only a mine can stop a ship short
        advance(battle, tick)
        if meets_mines:
            meet_mines(battle, tick)
    for ship in battle.ships:
        if ship.on_field:
            log_flight(battle, ship, TICKS)
    for ship in battle.ships:
        if (battle.field.has_obstacles or battle.field.has_edges) and ship.on_field and not ship.is_fighter_group:
            end_passage(battle, ship)
    for ship in battle.ships:
        if ship.on_field and not ship.is_fighter_group and has_task(battle.orders[ship.id], TaskKind.LAY_MINES, NOBODY):
            lay_mines(battle, ship)
