"""This module covers damage control, from More Thrust and the Fleet Book."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.orders import MAX_TASKS, Order, TaskKind
from sim.core.rule import NOBODY, row, rule
from sim.core.status import Status
from sim.fullthrust.events import LotsDrawn, RepairTried
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.hull import crew_left
from sim.fullthrust.rules.needles import aim_named, is_aimed_at
from sim.fullthrust.rules.rows import LAST_TO_MEND
from sim.fullthrust.rules.systems import FIRE_CONTROLS, Kind, is_among
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.capabilities import update_capabilities
from sim.fullthrust.state.ship import Ship, System, is_repairable, own_name, stand_by
from sim.space.colours import is_fighting

REPAIR_NEED = 6
MOST_TO_A_JOB = 3  # under the Fleet Book

# The referee's order for a ship that has struck: drives, screens, beams and then other weapons by size, the rest.
# A weapon's place in it is in its row. Ours: core systems come before them all.
REFEREES_ORDER = {Kind.DRIVE: 0, Kind.FTL_DRIVE: 0, Kind.SCREEN: 1, Kind.ADVANCED_SCREEN: 1, Kind.SALVO_LAUNCHER: 7}
REFEREES_ORDER |= {Kind.ADFC: 9, Kind.ADVANCED_ADFC: 9, Kind.POWER_CORE: -3, Kind.BRIDGE: -2, Kind.LIFE_SUPPORT: -1}
RANKS = tuple(REFEREES_ORDER.get(kind, LAST_TO_MEND) for kind in Kind)
FIRST_RANK = 0
RANK_COUNT = max(RANKS) - min(RANKS) + 1
NO_JOB = 1_000_000


@rule
def urgency(ship: Ship, system: System, order: Order) -> int:
    """The lowest figure is the most urgent.

    Every party goes to what an order puts first, unless the ship has struck and has no prize crew.

    Otherwise a crew still fighting follows the referee's order too, with two differences. It treats the loss of its
    last fire control as it would a drive's, and spare parties join jobs already begun. Under the Fleet Book, where a
    job has one roll however many work on it, they fill each job before the next.
    """
    joins_forces = ship.edition == Edition.FLEET_BOOK
    if not is_repairable(system) or (joins_forces and system.busy == MOST_TO_A_JOB):
        return NO_JOB
    for number in range(0 if ship.status == Status.STRUCK or ship.controller != ship.ordered_by else order.task_count):
        task = order.tasks[number]
        if task.kind == TaskKind.REPAIR and is_aimed_at(ship, system, aim_named(task.number)):
            return (number - MAX_TASKS) * NO_JOB + (-system.busy if joins_forces else system.busy)
    if system.busy > 0 and not is_fighting(ship):
        return NO_JOB
    is_blind = is_fighting(ship) and is_among(system.kind, FIRE_CONTROLS) and ship.armament.fire_controls == 0
    rank = row(RANKS, system.kind) if system.model == NOBODY else ship.models[system.model].repair_rank
    rank = FIRST_RANK if is_blind else rank
    return rank * MOST_TO_A_JOB - system.busy if joins_forces else system.busy * RANK_COUNT + rank


@rule
def assign_party(battle: BattleState, ship: Ship) -> None:
    most_urgent, jobs = NO_JOB, 0
    for system in ship.systems[: ship.system_count]:
        rank = urgency(ship, system, battle.orders[ship.id])
        if rank < most_urgent:
            most_urgent, jobs = rank, 0
        jobs += 1 if rank == most_urgent else 0
    if most_urgent == NO_JOB:
        return
    lot = 1
    if jobs > 1:
        lot = roll(battle.dice, jobs)
        emit(battle.log, LotsDrawn(ship.id, jobs))
    for system in ship.systems[: ship.system_count]:
        if urgency(ship, system, battle.orders[ship.id]) == most_urgent:
            lot -= 1
            if lot == 0:
                system.busy += 1
                return


@rule
def repair(battle: BattleState, ship: Ship) -> None:
    """Every party is assigned before any rolls, so a second success on one job is wasted, unless on a dead drive."""
    stand_by(ship)
    for _ in range(ship.parties + crew_left(ship.crew, ship.hull, ship.damage)):
        assign_party(battle, ship)
    any_mended = False
    for system in ship.systems[: ship.system_count]:
        together = max(1, system.busy) if ship.edition == Edition.FLEET_BOOK else 1
        for _ in range(system.busy // together):
            face = roll(battle.dice, 6)
            is_success = face <= together if ship.edition == Edition.FLEET_BOOK else face >= REPAIR_NEED
            mended = is_success and is_repairable(system)
            system.hits -= 1 if mended else 0
            any_mended |= mended
            emit(battle.log, RepairTried(ship.id, system.kind, system.arcs, mended, together, own_name(system)))
    if any_mended:
        update_capabilities(ship)
