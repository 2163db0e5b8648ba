"""This module says how a group flies.

On the table it has no written move, so its order is a goal, which is met as well as can be.
"""

from sim.core.events import emit
from sim.core.orders import Fire, Goal, Helm, Order
from sim.core.rule import NOBODY, row, rule
from sim.fullthrust.rules.fighters.combat import ATTACK_RANGE, BALKS_TO_GO_HOME, CONTACT
from sim.fullthrust.rules.fighters.traits import move_of
from sim.fullthrust.rules.movement import is_steady
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.ship import Ship
from sim.space.colours import is_fighting
from sim.space.events import OrderRefused, Refusal
from sim.space.geometry import at_most, course_toward, distance, is_within, length
from sim.space.motion import log_flight
from sim.space.paths import TICKS, add_leg_to, start_path
from sim.space.sides import is_hostile

STAND_OFF = 2.5  # from a ship that it attacks or escorts
# By edition.
MOVES_BEFORE_SHIPS = (False, True)
SECOND_MOVE = (0.0, 12.0)  # after the ships, for a point of endurance
SHARE_ON_LAUNCHING = (1.0, 0.5)


@rule
def landing_on(group: Ship, order: Order) -> int:
    """Return the ship that the group means to land on, or NOBODY."""
    if order.goal == Goal.DOCK:
        return order.mark
    return group.group.home if order.withdraw or group.group.balks >= BALKS_TO_GO_HOME else NOBODY


@rule
def mark_of(group: Ship, order: Order) -> int:
    if landing_on(group, order) != NOBODY:
        return landing_on(group, order)
    return order.target if order.helm == Helm.UNSET and order.fire == Fire.AT_TARGET else order.mark


@rule
def fly_groups(battle: BattleState) -> None:
    """Groups fly once the ships have moved. Ours: those that hunt other groups go last."""
    for is_last in (False, True):
        for group in battle.ships:
            if not group.is_fighter_group or not group.on_field:
                continue
            order = battle.orders[group.id]
            mark = mark_of(group, order)
            if is_last == (mark != NOBODY and (order.goal == Goal.ESCORT or battle.ships[mark].is_fighter_group)):
                fly(battle, group, order, mark)
                log_flight(battle, group, TICKS)


@rule
def fly(battle: BattleState, group: Ship, order: Order, mark: int) -> None:
    share = row(SHARE_ON_LAUNCHING, group.edition) if group.group.is_just_launched else 1.0
    move = move_of(group.edition, group.group.traits) * share
    start_path(group.path, group.x, group.y)
    group.group.quarry = NOBODY
    if mark != NOBODY and battle.ships[mark].on_field:
        if order.goal == Goal.ESCORT:
            mark = threat_to(battle, group, battle.ships[mark], move)
        close_on(battle, group, order, battle.ships[mark], move)
    elif order.goal == Goal.POINT:
        fly_toward(group, order.x, order.y, 0.0, move)
    elif order.helm == Helm.GOAL or not is_steady(order):
        emit(battle.log, OrderRefused(group.id, Refusal.MARK_GONE if order.helm == Helm.GOAL else Refusal.NO_HELM))


@rule
def threat_to(battle: BattleState, group: Ship, ward: Ship, move: float) -> int:
    """Return the strongest enemy group that could attack the ward, and that no friend has taken on; or
    else the ward.
    """
    if group.group.endurance <= 0:
        return ward.id
    best, best_merit = ward.id, -1.0
    for enemy in battle.ships:
        is_threat = enemy.is_fighter_group and is_hostile(battle.sides, group.side, enemy.side) and is_fighting(enemy)
        if is_threat and is_within(ward, enemy, ATTACK_RANGE) and is_within(group, enemy, move + CONTACT):
            merit = (enemy.hull - enemy.damage) / 1
            for friend in battle.ships[: group.id]:
                merit /= 4 if friend.on_field and friend.group.quarry == enemy.id else 1
            if merit > best_merit:
                best, best_merit = enemy.id, merit
    return best


@rule
def close_on(battle: BattleState, group: Ship, order: Order, mark: Ship, move: float) -> None:
    is_enemy, stand_off = is_hostile(battle.sides, group.side, mark.side) and is_fighting(mark), STAND_OFF
    if order.goal in (Goal.CLOSE, Goal.KEEP):
        stand_off = order.distance if order.goal == Goal.KEEP else min(order.distance, distance(group, mark))
    elif mark.is_fighter_group or landing_on(group, order) == mark.id:
        stand_off = CONTACT / 2
    group.group.quarry = mark.id if is_enemy else NOBODY
    if not is_enemy or mark.is_fighter_group or not row(MOVES_BEFORE_SHIPS, group.edition):
        fly_toward(group, mark.x, mark.y, stand_off, move)
        return
    fly_toward(group, mark.drift_x, mark.drift_y, stand_off, move)
    short, second = distance(group, mark) - ATTACK_RANGE, row(SECOND_MOVE, group.edition)
    if stand_off < ATTACK_RANGE and not at_most(short, 0.0) and at_most(short, second) and group.group.endurance > 1:
        group.group.endurance -= 1
        group.path.legs[0].end = TICKS * 3 // 4
        fly_toward(group, mark.x, mark.y, stand_off, second)


@rule
def fly_toward(group: Ship, x: float, y: float, stand_off: float, move: float) -> None:
    dx, dy = x - group.x, y - group.y
    gap = length(dx, dy)
    share = max(-move, min(move, gap - stand_off)) / gap if gap > 0 else 0.0
    group.course = course_toward(dx, dy, group.course)
    add_leg_to(group.path, group.course, dx * share, dy * share, TICKS)
    group.x, group.y = group.path.x, group.path.y
