"""This module covers fighter groups, the ships that fly them, and whatever else is aboard another."""

from collections.abc import Sequence

from sim.core.conditions import is_better
from sim.core.orders import Draft, Fire, Goal, Helm, TaskKind, add_task, clear_goal, has_task
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.fullthrust.captain.docking import needs_shelter, spare_docks
from sim.fullthrust.captain.evaluation import danger_of_move
from sim.fullthrust.captain.gunnery import aim_at
from sim.fullthrust.captain.intent import Duty, Intent, hull_left
from sim.fullthrust.captain.roles import nearest_friend
from sim.fullthrust.rules.fighters.combat import ATTACK_RANGE
from sim.fullthrust.rules.fighters.traits import ATTACK, INTERCEPTOR, TORPEDO, has_trait, move_of
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.geometry import distance, is_within
from sim.space.sight import is_active, is_active_enemy, nearest_enemy_ship

SORTIE_TURNS = 3  # of flying from the enemy, at which a carrier launches
DAMAGE_PER_FIGHTER = 0.7
PILE_ON = 2.0  # point defence is swamped by numbers
OVERKILL = 0.2
WELL_DEFENDED = 5  # guns, which halve a target's worth
FIGHTER_SCREEN = 30.0  # from its home, within which an interceptor goes out to meet a raid


@rule
def command_the_carried(sight: Sight, orders: Sequence[Draft], intents: Sequence[Intent]) -> None:
    for craft in sight.contacts:
        order = orders[craft.id]
        if craft.controller != sight.side or not (craft.is_fighter_group or craft.carrier != NOBODY):
            continue
        if order.helm == Helm.AUTO:
            order.helm = Helm.UNSET
            clear_goal(order)
            if craft.is_fighter_group:
                give_mission(sight, craft, orders, intents)
            elif not needs_shelter(craft) or spare_docks(sight, sight.contacts[craft.carrier], orders) < 0:
                add_task(order, TaskKind.UNDOCK, NOBODY, 0)
        if order.fire == Fire.AUTO:
            order.fire = Fire.UNSET


@rule
def give_mission(sight: Sight, group: Contact, orders: Sequence[Draft], intents: Sequence[Intent]) -> None:
    if group.carrier != NOBODY and not is_launching(sight, sight.contacts[group.carrier], group, orders):
        return
    order, goal, mark = orders[group.id], Goal.INTERCEPT, NOBODY
    if group.endurance > 0 and not has_trait(group.traits, ATTACK | TORPEDO):
        mark = pick_group(sight, group, intents)
    if group.endurance > 0 and mark == NOBODY and not has_trait(group.traits, INTERCEPTOR):
        mark = pick_ship(sight, group, intents)
    if mark != NOBODY:
        aim_at(sight.contacts[mark], intents[mark], DAMAGE_PER_FIGHTER * hull_left(group))
    elif group.endurance == 0:
        goal, mark = Goal.DOCK, find_hangar(sight, group, orders)
    if mark == NOBODY:
        is_home_there = is_active(sight.contacts[group.home], sight.side)
        goal, mark = Goal.ESCORT, group.home if is_home_there else nearest_friend(sight, group, 0.0)
    if mark != NOBODY:
        order.helm, order.goal, order.mark = Helm.GOAL, goal, mark


@rule
def pick_group(sight: Sight, group: Contact, intents: Sequence[Intent]) -> int:
    """An interceptor takes on any raid that nears its home. Others do only if it is in reach and fights back badly."""
    move, home = move_of(group.edition, group.traits), sight.contacts[group.home]
    best, best_worth = NOBODY, 0.0
    for enemy in sight.contacts:
        if not enemy.is_fighter_group or not enemy.is_hostile or enemy.status != Status.ACTIVE:
            continue
        is_prey, is_near = has_trait(enemy.traits, ATTACK | TORPEDO), is_within(group, enemy, move)
        if has_trait(group.traits, INTERCEPTOR):
            is_wanted = is_near or not home.present or is_within(home, enemy, FIGHTER_SCREEN + move)
        else:
            is_wanted = is_prey and is_near and enemy.endurance > 0 and intents[enemy.id].aimed_at == 0
        worth = hull_left(enemy) * (2 if is_prey else 1) * (2 if enemy.endurance > 0 else 1)
        share = worth / (1 + intents[enemy.id].aimed_at) / (move + distance(group, enemy))
        if is_wanted and is_better(sight.contacts, enemy.id, share, best, best_worth):
            best, best_worth = enemy.id, share
    return best


@rule
def pick_ship(sight: Sight, group: Contact, intents: Sequence[Intent]) -> int:
    best, best_worth, move = NOBODY, 0.0, move_of(group.edition, group.traits)
    for enemy in sight.contacts:
        if not is_active_enemy(enemy):
            continue
        worth = intents[enemy.id].worth * ((1 + enemy.interest) / (WELL_DEFENDED + enemy.armament.point_defence))
        worth /= (2 + enemy.screens) * (move + max(move, distance(group, intents[enemy.id].path) - ATTACK_RANGE))
        if is_better(sight.contacts, enemy.id, worth, best, best_worth):
            best, best_worth = enemy.id, worth
    return best


@rule
def find_hangar(sight: Sight, group: Contact, orders: Sequence[Draft]) -> int:
    """A group takes its home's hangar if that has room, or else the nearest."""
    best, shortest = NOBODY, 0.0
    for ship in sight.contacts:
        if not is_active(ship, sight.side) or ship.hangars == 0:
            continue
        taken = 0
        for other in sight.contacts:
            if other.is_fighter_group and other.present:
                is_landing = orders[other.id].goal == Goal.DOCK and orders[other.id].mark == ship.id
                taken += 1 if other.carrier == ship.id or is_landing else 0
        inches = 0.0 if ship.id == group.home else distance(group, ship)
        if taken < ship.hangars and (best == NOBODY or inches < shortest):
            best, shortest = ship.id, inches
    return best


@rule
def is_launching(sight: Sight, carrier: Contact, group: Contact, orders: Sequence[Draft]) -> bool:
    """Say whether an order sends the group out this turn, or the captain would."""
    if not group.is_ready or not is_active(carrier, sight.side):
        return False
    if has_task(orders[carrier.id], TaskKind.LAUNCH, group.id) or has_task(orders[group.id], TaskKind.LAUNCH, group.id):
        return True
    enemy = nearest_enemy_ship(sight.contacts, carrier)
    reach = SORTIE_TURNS * move_of(group.edition, 0) + ATTACK_RANGE
    return orders[carrier.id].helm == Helm.AUTO and enemy != NOBODY and is_within(carrier, sight.contacts[enemy], reach)


@rule
def flies_fighters(sight: Sight, ship: Contact, orders: Sequence[Draft], intents: Sequence[Intent]) -> bool:
    """Say whether a carrier should hold steady to launch or recover. Unless told to, it will not do so into danger."""
    order, intent = orders[ship.id], intents[ship.id]
    is_told, launches, recovers = False, False, False
    for group in sight.contacts:
        if not group.is_fighter_group or group.controller != sight.side:
            continue
        if group.carrier == ship.id and is_launching(sight, ship, group, orders):
            launches = True
            is_told |= has_task(order, TaskKind.LAUNCH, group.id) or has_task(
                orders[group.id], TaskKind.LAUNCH, group.id
            )
        elif group.carrier == NOBODY and landing_on(group, orders[group.id]) == ship.id:
            recovers |= is_within(group, intent.path, move_of(group.edition, group.traits) + 1 + ship.thrust)
    if is_told or not (launches or recovers) or ship.status != Status.ACTIVE:
        return is_told
    intent.duty, speed = Duty.FIGHT, max(1, ship.speed)
    if danger_of_move(sight, ship, order, intent, ship.course, ship.dx / speed, ship.dy / speed, ship.speed) > 0:
        return False
    if launches:
        add_task(order, TaskKind.LAUNCH, NOBODY, 0)
    return True


@rule
def landing_on(group: Contact, order: Draft) -> int:
    return order.mark if order.goal == Goal.DOCK else group.home if order.withdraw else NOBODY
