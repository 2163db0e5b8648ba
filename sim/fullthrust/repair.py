"""Damage control, from More Thrust."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.orders import MAX_TASKS, Chore, Order
from sim.core.rule import row, rule
from sim.core.status import Status
from sim.fullthrust.battle import Battle
from sim.fullthrust.events import LotsDrawn, RepairTried
from sim.fullthrust.ship import Ship, System, is_repairable, take_stock
from sim.fullthrust.systems import CATALOGUE, Kind
from sim.fullthrust.volleys import BEAMS, TORPEDOES
from sim.space.colours import is_fighting

REPAIR_NEED = 6

# The referee's order for a ship that has struck: drives, screens, beams and then other weapons by size, the rest.
REFEREES_ORDER = (
    (Kind.DRIVE, Kind.FTL_DRIVE),
    (Kind.SCREEN,),
    (Kind.A_BATTERY,),
    (Kind.B_BATTERY,),
    (Kind.C_BATTERY,),
    (Kind.PULSE_TORPEDO,),
    (Kind.ADAF,),
    (Kind.PDAF,),
)
RANKS = tuple(
    next((rank for rank, kinds in enumerate(REFEREES_ORDER) if kind in kinds), len(REFEREES_ORDER)) for kind in Kind
)
FIRST_RANK = 0
RANK_COUNT = len(REFEREES_ORDER) + 1
NO_JOB = 1_000_000

# What an order may put first, each with a bit for every kind of system that it covers.
REPAIR_SETS = {
    CATALOGUE[kind].name: 1 << kind for kind in Kind if kind not in (Kind.DAMAGE_CONTROL, Kind.FIGHTER_GROUP)
} | {"beams": BEAMS, "torpedoes": TORPEDOES, "weapons": BEAMS | TORPEDOES}
KINDS_TO_REPAIR = tuple(REPAIR_SETS.values())


@rule
def urgency(ship: Ship, system: System, order: Order) -> int:
    """Lowest first. Every party goes to what an order puts first, unless the ship has struck and has no prize crew.

    Otherwise a crew still fighting follows the referee's order too, with two differences.
    It treats the loss of its last fire control as it would a drive's, and spare parties join jobs already begun.
    """
    if not is_repairable(system):
        return NO_JOB
    for number in range(0 if ship.status == Status.STRUCK or ship.controller != ship.ordered_by else order.task_count):
        task = order.tasks[number]
        if task.chore == Chore.REPAIR and KINDS_TO_REPAIR[task.number] >> (system.kind + 0) & 1 == 1:
            return (number - MAX_TASKS) * NO_JOB + system.busy
    if system.busy > 0 and not is_fighting(ship):
        return NO_JOB
    is_blind = is_fighting(ship) and system.kind == Kind.FIRE_CONTROL and ship.armament.fire_controls == 0
    return system.busy * RANK_COUNT + (FIRST_RANK if is_blind else row(RANKS, system.kind))


@rule
def assign_party(battle: Battle, ship: Ship) -> None:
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
def repair(battle: Battle, ship: Ship) -> None:
    """Every party is assigned before any rolls, so a second success on one job is wasted, unless on a dead drive."""
    for system in ship.systems[: ship.system_count]:
        system.busy = 0
    for _ in range(ship.parties):
        assign_party(battle, ship)
    any_mended = False
    for system in ship.systems[: ship.system_count]:
        for _ in range(system.busy):
            mended = roll(battle.dice, 6) >= REPAIR_NEED and system.hits > 0
            system.hits -= 1 if mended else 0
            any_mended |= mended
            emit(battle.log, RepairTried(ship.id, system.kind, system.arcs, mended))
    if any_mended:
        take_stock(ship)
