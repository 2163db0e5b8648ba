"""This module covers fire that an order directs: lists of targets, for all a ship's weapons or for some."""

from sim.core.events import emit
from sim.core.orders import NO_LIMIT, Task, TaskKind, is_for_fire, is_last_choice, is_only_choice
from sim.core.rule import NOBODY, row, rule
from sim.fullthrust.rules.system_names import KINDS_OF_WEAPON, SCATTERGUNS_SET
from sim.fullthrust.rules.systems import GUNS, SCATTERGUNS
from sim.fullthrust.rules.targeting import mean_to_finish, most_that_counts
from sim.fullthrust.rules.volleys import ANY_AMOUNT, CONTROLLED_TOGETHER, fire_volley, volley_mean
from sim.fullthrust.state.battle import BattleState, Bearing
from sim.fullthrust.state.ship import Ship, is_silent
from sim.space.colours import is_fighting, why_cannot_fire_at
from sim.space.events import OrderRefused, Refusal


@rule
def kinds_called_for(task: Task) -> int:
    """Ordnance goes only when it is named. Among the guns, a word picks out its own as they fire."""
    if not is_for_fire(task):
        return 0
    is_a_set = task.kind != TaskKind.FIRE_ALL and task.number < len(KINDS_OF_WEAPON)
    return KINDS_OF_WEAPON[task.number] if is_a_set and KINDS_OF_WEAPON[task.number] & GUNS == 0 else GUNS


@rule
def why_cannot_fire(ship: Ship) -> tuple[bool, Refusal]:
    """Say whether a ship can fire at no ship this turn, and why."""
    if ship.sweeping or not is_fighting(ship):
        return True, Refusal.SWEEPING if ship.sweeping else Refusal.NOT_FIGHTING
    if is_silent(ship):
        return True, Refusal.SHROUDED if ship.is_shrouded else Refusal.NO_BRIDGE
    return ship.is_blinded, Refusal.JAMMING


@rule
def fire_as_directed(battle: BattleState, ship: Ship, count: int, free: int) -> int:
    """Each target in a list takes the weapons that those before it could not. Return the fire controls left."""
    order, fired, lacks_control = battle.orders[ship.id], 0, False
    for number in range(order.task_count):
        task = order.tasks[number]
        kinds = kinds_called_for(task) & GUNS
        if kinds == 0:
            continue
        if not task.is_fallback:
            fired, lacks_control = 0, False
        ship.called_for = NOBODY if task.kind == TaskKind.FIRE_ALL else task.number
        chosen = pick_target(battle, ship, count, task, kinds)
        if chosen != NOBODY and fired != task.most:
            most = NO_LIMIT if task.most == NO_LIMIT else task.most - fired
            more, free = engage(battle, ship, battle.bearings[chosen], kinds, most, free)
            fired, lacks_control = fired + more, lacks_control or (more == 0 and not battle.bearings[chosen].is_lost)
        if is_lost(battle, count, task.unit):
            continue
        if fired == 0 and lacks_control and is_last_choice(order, number):
            emit(battle.log, OrderRefused(ship.id, Refusal.NO_FIRE_CONTROL))
        elif fired == 0 and is_only_choice(order, number):
            emit(battle.log, OrderRefused(ship.id, why_cannot_fire_at(battle, ship, battle.ships[task.unit])))
    ship.called_for = NOBODY
    return free


@rule
def is_lost(battle: BattleState, count: int, target: int) -> bool:
    """Say whether the target has been lost in the dust, which is told as it happens."""
    for bearing in battle.bearings[:count]:
        if bearing.target == target:
            return bearing.is_lost
    return False


@rule
def pick_target(battle: BattleState, ship: Ship, count: int, task: Task, kinds: int) -> int:
    """Of the targets that these weapons bear on, pick the one named, the best of the kind, or the nearest."""
    best, best_merit = NOBODY, (-1, 0, 0.0)
    for number in range(count):
        bearing = battle.bearings[number]
        if task.unit in (NOBODY, bearing.target) and task.target_kind in (NOBODY, battle.ships[bearing.target].kind):
            mean = volley_mean(ship, bearing, kinds)
            rank, worth = min(1, mean_to_finish(battle, bearing)), min(mean, most_that_counts(battle, bearing, False))
            merit = (0, 0, -bearing.inches) if task.target_kind == NOBODY else (rank, worth, -bearing.inches)
            if mean > 0 and merit > best_merit:
                best, best_merit = number, merit
    return best


@rule
def engage(battle: BattleState, ship: Ship, bearing: Bearing, kinds: int, most: int, free: int) -> tuple[int, int]:
    """Guns that cannot share a fire control take one each, the heaviest first. Return guns fired, and controls left."""
    fired = 0
    if ship.called_for == SCATTERGUNS_SET:  # which need none
        fired = fire_volley(battle, ship, bearing, SCATTERGUNS, most, ANY_AMOUNT)
    while True:
        heaviest, best_mean = 0, 0
        for together in row(CONTROLLED_TOGETHER, ship.edition):
            mean = volley_mean(ship, bearing, kinds & together)
            if mean > best_mean:
                heaviest, best_mean = kinds & together, mean
        if heaviest == 0:
            return fired, free
        has_control = bearing.controlled & heaviest != 0
        more = fire_volley(battle, ship, bearing, heaviest, most, ANY_AMOUNT) if has_control or free > 0 else 0
        is_used = (more > 0 or bearing.is_lost) and not has_control
        fired, free, kinds = fired + more, free - (1 if is_used else 0), kinds & ~heaviest


@rule
def share_controls(battle: BattleState, ship: Ship, count: int, only: int) -> int:
    """Weapons that have yet to fire join a volley that has a fire control already."""
    fired = 0
    for bearing in battle.bearings[:count]:
        if bearing.controlled != 0 and only in (NOBODY, bearing.target):
            fired += engage(battle, ship, bearing, GUNS, NO_LIMIT, 0)[0]
    return fired
