"""This module covers launching ordnance, and flying the missiles. All this comes before the ships move."""

import math

from sim.core.events import emit
from sim.core.orders import Task, TaskKind, is_last_choice
from sim.core.rule import NOBODY, rule
from sim.fullthrust.events import MissileFlown, SalvoLaunched
from sim.fullthrust.rules.arcs import arcs_toward
from sim.fullthrust.rules.bolts import BLAST_RADIUS, RECHARGE
from sim.fullthrust.rules.directed_fire import kinds_called_for, why_cannot_fire
from sim.fullthrust.rules.needles import OPEN_TO_NEEDLES, aim_of
from sim.fullthrust.rules.systems import BOLTS, MISSILES, ORDNANCE, Kind, is_among
from sim.fullthrust.state.battle import BattleState, Missile
from sim.fullthrust.state.capabilities import SALVO_RANGE, salvo_range, update_capabilities
from sim.fullthrust.state.ship import Ship, System, is_ready, is_working, stand_by, use_up
from sim.space.craft import is_ship_in_action
from sim.space.events import OrderRefused, Refusal
from sim.space.geometry import EAST, NORTH, at_most, distance, length, relative, turned
from sim.space.obstacles import is_blocked
from sim.space.sides import is_hostile

MISSILE_MOVE = 18
MISSILE_TURNS = 3
MISSILE_TURN_LIMIT = 2
MISSILE_RANGE = MISSILE_MOVE * MISSILE_TURNS
STRIKE_RADIUS = 6.0
SALVO_RADIUS_UNDER_VECTORS = 3.0
LEAD = 2.0
"""Ours: a missile aims to end this far short of its target, so as to have it ahead."""


@rule
def salvo_radius(vector_movement: bool) -> float:
    return SALVO_RADIUS_UNDER_VECTORS if vector_movement else STRIKE_RADIUS


@rule
def launch_ordnance(battle: BattleState) -> None:
    for ship in battle.ships:
        if ship.on_field and not ship.is_fighter_group and battle.orders[ship.id].task_count > 0:
            launch_as_directed(battle, ship)
    for missile in battle.missiles:
        if missile.turns_left > 0 and is_among(missile.kind, MISSILES):
            fly_missile(battle, missile)


@rule
def launch_as_directed(battle: BattleState, ship: Ship) -> None:
    """Each target in a list takes what those before it could not."""
    order, launched, any_launched = battle.orders[ship.id], 0, False
    stand_by(ship)
    for number in range(order.task_count):
        task = order.tasks[number]
        kinds = kinds_called_for(task) & ORDNANCE
        if kinds == 0 or why_cannot_fire(ship)[0]:  # the fire phase tells of that
            continue
        launched = launched if task.is_fallback else 0
        for launcher in ship.systems[: ship.system_count]:
            if launched != task.most and is_among(launcher.kind, kinds) and launch(battle, ship, launcher, task):
                launched, any_launched = launched + 1, True
        is_named = task.kind == TaskKind.FIRE_POINT or (task.unit != NOBODY and not task.is_fallback)
        if launched == 0 and task.most != 0 and is_named and is_last_choice(order, number):
            emit(battle.log, OrderRefused(ship.id, Refusal.NO_LAUNCHER))
    if any_launched:
        update_capabilities(ship)


@rule
def launch(battle: BattleState, ship: Ship, launcher: System, task: Task) -> bool:
    """Launch at the point, or at the nearest ship that the task allows and that the launcher can reach."""
    if launcher.busy > 0 or not is_working(launcher):
        return False
    if task.kind == TaskKind.FIRE_POINT:
        is_clear = not is_blocked(battle.field, battle.result.turn, ship, task.x, task.y)
        return (
            is_clear
            and can_lay_salvo(ship, launcher, task.x, task.y, 0.0)
            and send(battle, ship, launcher, NOBODY, task.x, task.y)
        )
    nearest = NOBODY
    slack = BLAST_RADIUS if is_among(launcher.kind, BOLTS) else salvo_radius(battle.setting.vector_movement)
    for target in battle.ships:
        if not is_hostile(battle.sides, ship.side, target.side) or not is_ship_in_action(target):
            continue
        if is_among(launcher.kind, MISSILES):
            reaches = at_most(distance(ship, target), MISSILE_RANGE + STRIKE_RADIUS)
        else:
            reaches = can_lay_salvo(ship, launcher, target.drift_x, target.drift_y, slack)
        reaches = reaches and not is_blocked(battle.field, battle.result.turn, ship, target.drift_x, target.drift_y)
        is_wanted = reaches and task.unit in (NOBODY, target.id) and task.target_kind in (NOBODY, target.kind)
        if is_wanted and (nearest == NOBODY or distance(ship, target) < distance(ship, battle.ships[nearest])):
            nearest = target.id
    if nearest == NOBODY:
        return False
    return send(battle, ship, launcher, nearest, battle.ships[nearest].drift_x, battle.ships[nearest].drift_y)


@rule
def can_lay_salvo(ship: Ship, launcher: System, x: float, y: float, slack: float) -> bool:
    arc, other_arc = arcs_toward(ship.edition, ship.course, x - ship.x, y - ship.y)
    reach = salvo_range(ship, launcher)
    is_in_arc = is_ready(ship, launcher, arc) or is_ready(ship, launcher, other_arc)
    return is_in_arc and reach > 0 and at_most(length(x - ship.x, y - ship.y), reach + slack)


@rule
def send(battle: BattleState, ship: Ship, launcher: System, target: int, x: float, y: float) -> bool:
    for missile in battle.missiles:
        if missile.turns_left > 0:
            continue
        missile.kind, missile.ship, missile.target = launcher.kind, ship.id, target
        missile.course, missile.aim, missile.strength = ship.course, 0, 0
        if is_among(launcher.kind, MISSILES):
            missile.aim = aim_of(battle.orders[ship.id], battle.ships[target], OPEN_TO_NEEDLES)
            missile.x, missile.y, missile.turns_left = ship.x, ship.y, MISSILE_TURNS
        else:
            inches = length(x - ship.x, y - ship.y)
            share = min(1.0, salvo_range(ship, launcher) / max(1.0, inches))
            missile.x, missile.y, missile.turns_left = ship.x + (x - ship.x) * share, ship.y + (y - ship.y) * share, 1
            if launcher.kind == Kind.SALVO_LAUNCHER:
                draw_salvo(ship, not at_most(inches * share, SALVO_RANGE))
            elif is_among(launcher.kind, BOLTS):
                missile.strength, launcher.timer = ship.models[launcher.model].figures[0], RECHARGE
            emit(battle.log, SalvoLaunched(ship.id, ship.x, ship.y, missile.x, missile.y, missile.strength))
        use_up(launcher)
        return True
    return False


@rule
def draw_salvo(ship: Ship, needs_range: bool) -> None:
    """Ordinary loads are listed first, so extended-range ones are kept for when they are needed."""
    for magazine in ship.systems[: ship.system_count]:
        suits = magazine.kind == Kind.ER_MAGAZINE or (magazine.kind == Kind.MAGAZINE and not needs_range)
        if suits and is_working(magazine):
            use_up(magazine)
            return


@rule
def fly_missile(battle: BattleState, missile: Missile) -> None:
    """Ours: it steers itself, for where its target will be if that holds on; or once that is gone, for the nearest."""
    if missile.target == NOBODY or not is_ship_in_action(battle.ships[missile.target]):
        missile.target = nearest_ship(battle, missile, math.inf, False)
    best_turn, best_run, least_miss = 0, MISSILE_MOVE, -1.0
    for attempt in range(0 if missile.target == NOBODY else 2 * MISSILE_TURN_LIMIT + 1):
        turn = (attempt + 1) // 2 * (1 if attempt % 2 == 1 else -1)
        target, course = battle.ships[missile.target], turned(missile.course, turn)
        for run in range(MISSILE_MOVE, -1, -1):
            dx = target.drift_x - missile.x - run / 2 * (EAST[missile.course] + EAST[course])
            dy = target.drift_y - missile.y - run / 2 * (NORTH[missile.course] + NORTH[course])
            ahead, abeam = relative(course, dx, dy)
            miss = length(ahead - LEAD, abeam) + abs(abeam) / 2  # with an eye to the next turn
            if least_miss < 0 or miss < least_miss:
                best_turn, best_run, least_miss = turn, run, miss
    x, y, half = missile.x, missile.y, best_run / 2
    via_x, via_y = x + half * EAST[missile.course], y + half * NORTH[missile.course]
    missile.course = turned(missile.course, best_turn)
    missile.x, missile.y = via_x + half * EAST[missile.course], via_y + half * NORTH[missile.course]
    is_launch = missile.turns_left == MISSILE_TURNS
    emit(battle.log, MissileFlown(missile.ship, missile.kind, is_launch, x, y, via_x, via_y, missile.x, missile.y))


@rule
def can_strike(missile: Missile, target: Ship, radius: float, spares_astern: bool) -> bool:
    ahead, abeam = relative(missile.course, target.x - missile.x, target.y - missile.y)
    is_astern = not at_most(-ahead, abs(abeam))
    is_near = at_most(distance(missile, target), radius - target.ecm)
    return is_ship_in_action(target) and is_near and not (spares_astern and is_astern)


@rule
def nearest_ship(battle: BattleState, missile: Missile, radius: float, spares_astern: bool) -> int:
    nearest = NOBODY
    for target in battle.ships:
        if not is_hostile(battle.sides, battle.ships[missile.ship].side, target.side) or not can_strike(
            missile, target, radius, spares_astern
        ):
            continue
        if nearest == NOBODY or distance(missile, target) < distance(missile, battle.ships[nearest]):
            nearest = target.id
    return nearest
