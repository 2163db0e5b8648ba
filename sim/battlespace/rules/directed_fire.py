"""This covers fire that an order directs: lists of targets, for an arc, a bay, a kind of weapon or everything."""

from sim.battlespace.rules.estimates import toughness_reckoned
from sim.battlespace.rules.parts import WeaponType
from sim.battlespace.rules.screen_launchers import aim_at_a_hex
from sim.battlespace.rules.targeting import DIRECTED, OVERKILL, expected_damage, is_spared, pick_primary, shot_of
from sim.battlespace.rules.to_hit import IMPOSSIBLE
from sim.battlespace.state.battle import BattleState, Bearing
from sim.battlespace.state.ship import Ship
from sim.core.events import emit
from sim.core.orders import Task, TaskKind, is_for_fire, is_only_choice
from sim.core.rule import NOBODY, rule
from sim.space.colours import why_cannot_fire_at
from sim.space.events import OrderRefused

WEAPON_SETS = ("capital weapons", "standard weapons", "screens")
CAPITAL_SET, STANDARD_SET, SCREEN_SET = range(len(WEAPON_SETS))


@rule
def is_meant(ship: Ship, index: int, task: Task) -> bool:
    bay = ship.bays[index]
    if task.kind == TaskKind.FIRE_WEAPONS:
        is_screen = bay.type == WeaponType.SCREEN_LAUNCHER
        return task.number == (SCREEN_SET if is_screen else CAPITAL_SET if bay.is_capital else STANDARD_SET)
    if task.kind == TaskKind.FIRE_BAY:
        return task.number == index
    return task.kind == TaskKind.FIRE_ALL or task.number == bay.arc


@rule
def can_take(ship: Ship, index: int, task: Task, bearing: Bearing, primary: int) -> bool:
    """An arc or a bay that is named outright is taken from an earlier task. Otherwise the first to aim it keeps it."""
    bay = ship.bays[index]
    is_free = bay.value < DIRECTED or (task.kind in (TaskKind.FIRE_ARC, TaskKind.FIRE_BAY) and not task.is_fallback)
    is_named = task.kind in (TaskKind.FIRE_BAY, TaskKind.FIRE_WEAPONS)
    return (
        is_free
        and (is_named or not bearing.is_crowded or bay.type != WeaponType.SCREEN_LAUNCHER)
        and is_meant(ship, index, task)
        and bay.weapons > 0
        and shot_of(ship, bay, bearing, primary)[0] < IMPOSSIBLE
    )


@rule
def pick_target(battle: BattleState, ship: Ship, count: int, task: Task, primary: int) -> int:
    """Of the targets that these bays can hit, pick the one named, the best of the kind, or the nearest."""
    best, best_merit = NOBODY, (-1.0, 0)
    for number in range(count):
        bearing = battle.bearings[number]
        target = battle.ships[bearing.target]
        if task.unit != target.id and (
            task.unit != NOBODY or is_spared(target) or task.target_kind not in (NOBODY, target.kind + 0)
        ):
            continue
        can_hit, total = False, 0.0
        for index in range(ship.bay_count):
            if can_take(ship, index, task, bearing, primary):
                need, damage = shot_of(ship, ship.bays[index], bearing, primary)
                can_hit, total = True, total + expected_damage(need, damage, ship.bays[index].weapons, bearing)
        total *= OVERKILL if target.aimed_at > toughness_reckoned(battle, ship.side, target) else 1.0
        merit = (0.0 if task.target_kind == NOBODY else total, -bearing.hexes)
        if can_hit and merit > best_merit:
            best, best_merit = number, merit
    return best


@rule
def choose_primary(battle: BattleState, ship: Ship, count: int) -> int:
    """A squadron or a small craft takes the first on its list that it can hit, or else the usual choice."""
    order = battle.orders[ship.id]
    for number in range(order.task_count):
        if order.tasks[number].kind in (TaskKind.FIRE_WEAPONS, TaskKind.FIRE_ALL):
            for bay in ship.bays[: ship.bay_count]:
                bay.value = 0.0
            chosen = pick_target(battle, ship, count, order.tasks[number], NOBODY)
            if chosen != NOBODY:
                return battle.bearings[chosen].target
    return pick_primary(battle, ship, count)


@rule
def aim_as_directed(battle: BattleState, ship: Ship, count: int, primary: int) -> None:
    """Each target in a list takes the bays that those before it could not."""
    order, aimed = battle.orders[ship.id], 0
    for number in range(order.task_count):
        task = order.tasks[number]
        if task.kind == TaskKind.FIRE_POINT:
            aim_at_a_hex(battle, ship, task)
        if not is_for_fire(task) or task.kind == TaskKind.FIRE_POINT:
            continue
        if not task.is_fallback:
            aimed = 0
        chosen = pick_target(battle, ship, count, task, primary)
        for index in range(0 if chosen == NOBODY else ship.bay_count):
            if aimed != task.most and can_take(ship, index, task, battle.bearings[chosen], primary):
                ship.bays[index].bearing, ship.bays[index].value, aimed = chosen, DIRECTED, aimed + 1
        if aimed == 0 and is_only_choice(order, number):
            emit(battle.log, OrderRefused(ship.id, why_cannot_fire_at(battle, ship, battle.ships[task.unit])))
