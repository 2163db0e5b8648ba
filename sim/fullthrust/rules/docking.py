"""This module covers docking.

Ours: a docked ship is out of the fight and shares its host's fate, and each whole turn there reloads it.
"""

from sim.core.events import emit
from sim.core.orders import Goal, TaskKind, has_task
from sim.core.rule import NOBODY, rule
from sim.core.status import Status
from sim.fullthrust.events import CargoDelivered, Resupplied
from sim.fullthrust.rules.fighters.hangars import count_aboard
from sim.fullthrust.rules.systems import Kind
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.capabilities import DOCKS, update_capabilities
from sim.fullthrust.state.ship import Ship
from sim.space.carrying import matches, release, stow, why_cannot_join, why_cannot_leave
from sim.space.events import Docked, OrderRefused, Refusal, Undocked

DOCKING_RANGE = 3.0


@rule
def docking_phase(battle: BattleState) -> None:
    """Docking comes at the end of the turn, so that docking and leaving each take the whole of one."""
    for ship in battle.ships:
        if battle.setting.has_carrying and not ship.is_fighter_group:
            vet_undockings(battle, ship)
    for ship in battle.ships:
        order = battle.orders[ship.id]
        if ship.is_fighter_group:
            continue
        if ship.status == Status.CARRIED:
            host = battle.ships[ship.carrier]
            resupply(battle, ship, host)
            if has_task(order, TaskKind.UNDOCK, ship.id) or has_task(battle.orders[host.id], TaskKind.UNDOCK, ship.id):
                undock(battle, ship, host)
        elif ship.on_field and order.goal == Goal.DOCK and ship.controller == ship.ordered_by:
            dock(battle, ship, battle.ships[order.mark])


@rule
def vet_undockings(battle: BattleState, host: Ship) -> None:
    """Tell of each other craft that its order names, and that is not docked with it."""
    order = battle.orders[host.id]
    for number in range(order.task_count):
        task = order.tasks[number]
        if task.kind == TaskKind.UNDOCK and task.unit not in (NOBODY, host.id):
            if battle.ships[task.unit].is_fighter_group:
                emit(battle.log, OrderRefused(host.id, Refusal.WRONG_BERTH))
            elif battle.ships[task.unit].carrier != host.id:
                emit(battle.log, OrderRefused(host.id, Refusal.NOT_ABOARD))


@rule
def dock(battle: BattleState, ship: Ship, host: Ship) -> None:
    barred, reason = why_cannot_join(host, ship)
    is_full = count_aboard(battle, host, False) >= host.hangars[DOCKS].room or count_aboard(battle, ship, False) > 0
    if not barred and (is_full or not matches(ship, host, DOCKING_RANGE)):
        barred, reason = True, Refusal.NO_DOCK if is_full else Refusal.TOO_FAR_TO_DOCK
    if barred:
        emit(battle.log, OrderRefused(ship.id, reason))
        return
    stow(ship, host)
    emit(battle.log, Docked(ship.id, host.id))
    if ship.bound_for == host.id and not ship.has_delivered:
        ship.has_delivered = True
        emit(battle.log, CargoDelivered(ship.id, host.id))


@rule
def undock(battle: BattleState, ship: Ship, host: Ship) -> None:
    barred, reason = why_cannot_leave(host, ship, battle.result.turn)
    if barred:
        emit(battle.log, OrderRefused(ship.id, reason))
        return
    release(ship, host)
    ship.carrier = NOBODY
    emit(battle.log, Undocked(ship.id, host.id))


@rule
def resupply(battle: BattleState, ship: Ship, host: Ship) -> None:
    """A host resupplies a ship with all but mines."""
    is_short = False
    for system in ship.systems[: ship.system_count]:
        if system.load < system.full_load and system.kind != Kind.MINELAYER:
            system.load, is_short = system.full_load, True
    if is_short:
        update_capabilities(ship)
        emit(battle.log, Resupplied(ship.id, host.id))
