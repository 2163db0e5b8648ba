"""This module covers needle beams and warheads, which kill one named system for good."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.orders import Order, TaskKind
from sim.core.rule import NOBODY, row, rule
from sim.fullthrust.events import NeedleFired, SystemNeedled
from sim.fullthrust.rules.system_names import KINDS_OF_SYSTEM
from sim.fullthrust.rules.systems import GUNS, Kind, is_among, kinds_of
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.capabilities import update_capabilities
from sim.fullthrust.state.ship import Ship, hits_to_lose, is_working, knock_out

NEEDLE_NEED = 6
HULL_NEED = (7, 5)  # by edition, for a point that armour does not stop
USUAL_AIMS = (kinds_of(Kind.DRIVE), kinds_of(Kind.FIRE_CONTROL), GUNS, ~0)
"""These aims are our own, for when no order names a system that the target still has."""


@rule
def aim_of(order: Order, target: Ship) -> int:
    """Return the first of the systems named that the target still has."""
    for number in range(order.task_count):
        task = order.tasks[number]
        if task.kind == TaskKind.AIM and find_system(target, KINDS_OF_SYSTEM[task.number]) != NOBODY:
            return KINDS_OF_SYSTEM[task.number]
    return 0


@rule
def find_system(target: Ship, kinds: int) -> int:
    for number in range(target.system_count):
        system = target.systems[number]
        is_sound = is_working(system) and system.hits + system.incoming < hits_to_lose(system)
        if is_sound and is_among(system.kind, kinds):
            return number
    return NOBODY


@rule
def pick_system(target: Ship, aim: int) -> int:
    """Return the system's place on the target's sheet, or NOBODY if nothing there works."""
    for choice in range(-1, len(USUAL_AIMS)):
        number = find_system(target, aim if choice < 0 else USUAL_AIMS[choice])
        if number != NOBODY:
            return number
    return NOBODY


@rule
def needle(target: Ship, number: int) -> None:
    if number != NOBODY:
        target.systems[number].incoming += 1
        target.is_needled = True


@rule
def fire_needle(battle: BattleState, ship: Ship, gun: Kind, target: Ship, inches: float) -> None:
    number, face = pick_system(target, aim_of(battle.orders[ship.id], target)), roll(battle.dice, 6)
    is_hit, damage = face >= NEEDLE_NEED and number != NOBODY, 1 if face >= row(HULL_NEED, ship.edition) else 0
    target.piercing += damage
    if is_hit:
        needle(target, number)
    if number == NOBODY:
        emit(battle.log, NeedleFired(ship.id, target.id, inches, Kind.DRIVE, False, damage, gun))
    else:
        emit(battle.log, NeedleFired(ship.id, target.id, inches, target.systems[number].kind, is_hit, damage, gun))


@rule
def land_needles(battle: BattleState, ship: Ship) -> None:
    for system in ship.systems[: ship.system_count]:
        for _ in range(system.incoming):
            if is_working(system):
                knock_out(system)
                system.needled = min(system.hits, system.needled + 1)
                emit(battle.log, SystemNeedled(ship.id, system.kind, system.arcs))
        system.incoming = 0
    ship.is_needled = False
    update_capabilities(ship)
