"""This module covers weapons that go for one named system: needles, which kill it for good, and EMP projectors."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.orders import Order, TaskKind
from sim.core.rule import NOBODY, rule
from sim.fullthrust.events import NeedleFired, SystemNeedled, SystemTested
from sim.fullthrust.rules.system_names import KINDS_OF_SYSTEM, KINDS_OF_WEAPON
from sim.fullthrust.rules.systems import (
    CORE,
    EVERY_KIND,
    FIRE_CONTROLS,
    GUNS,
    JAMMERS,
    SCREENS,
    Kind,
    is_among,
    kinds_of,
)
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.capabilities import update_capabilities
from sim.fullthrust.state.ship import Ship, System, hits_to_lose, is_working, knock_out, own_name

NEEDLE_NEED = 6
USUAL_AIMS = (kinds_of(Kind.DRIVE), FIRE_CONTROLS, GUNS, EVERY_KIND)
"""These aims are our own, for when no order names a system that the target still has."""
OPEN_TO_NEEDLES = EVERY_KIND & ~CORE
OPEN_TO_PULSES = kinds_of(Kind.DRIVE, Kind.FTL_DRIVE, Kind.VAPOUR_SHROUD) | FIRE_CONTROLS | SCREENS | JAMMERS
MOST_PULSES = 3  # that count against one system


@rule
def aim_named(word: int) -> int:
    """Return what a word for a system aims at: a set of kinds, or minus the place of a gun's word."""
    return KINDS_OF_SYSTEM[word] if word < len(KINDS_OF_SYSTEM) else len(KINDS_OF_SYSTEM) - len(KINDS_OF_WEAPON) - word


@rule
def is_aimed_at(ship: Ship, system: System, aim: int) -> bool:
    return is_among(system.kind, aim) if aim >= 0 else system.model != NOBODY and ship.models[system.model].word == -aim


@rule
def aim_of(order: Order, target: Ship, open_to: int) -> int:
    """Return the first of the systems named that the target still has."""
    for number in range(order.task_count):
        task = order.tasks[number]
        if task.kind == TaskKind.AIM and find_system(target, aim_named(task.number), open_to) != NOBODY:
            return aim_named(task.number)
    return 0


@rule
def find_system(target: Ship, aim: int, open_to: int) -> int:
    for number in range(target.system_count):
        system = target.systems[number]
        is_sound = is_working(system) and system.hits + system.incoming < hits_to_lose(system)
        if (
            is_sound
            and system.pulses < MOST_PULSES
            and is_among(system.kind, open_to)
            and is_aimed_at(target, system, aim)
        ):
            return number
    return NOBODY


@rule
def pick_system(target: Ship, aim: int, open_to: int) -> int:
    """Return the system's place on the target's sheet, or NOBODY if nothing there works."""
    for choice in range(-1, len(USUAL_AIMS)):
        number = find_system(target, aim if choice < 0 else USUAL_AIMS[choice], open_to)
        if number != NOBODY:
            return number
    return NOBODY


@rule
def needle(target: Ship, number: int) -> None:
    if number != NOBODY:
        target.systems[number].incoming += 1
        target.is_needled = True


@rule
def fire_needle(battle: BattleState, ship: Ship, gun: System, target: Ship, inches: float) -> None:
    number = pick_system(target, aim_of(battle.orders[ship.id], target, OPEN_TO_NEEDLES), OPEN_TO_NEEDLES)
    face, system = roll(battle.dice, 6), target.systems[max(0, number)]
    is_hit, damage = face >= NEEDLE_NEED and number != NOBODY, 1 if face >= ship.models[gun.model].hull_need else 0
    target.incoming += damage
    if is_hit:
        needle(target, number)
    emit(
        battle.log,
        NeedleFired(ship.id, target.id, inches, system.kind, is_hit, damage, gun.kind, own_name(gun), own_name(system)),
    )


@rule
def send_pulses(order: Order, target: Ship, hits: int) -> None:
    for _ in range(hits):
        number = pick_system(target, aim_of(order, target, OPEN_TO_PULSES), OPEN_TO_PULSES)
        if number != NOBODY:
            target.systems[number].pulses += 1
            target.is_needled = True


@rule
def land_needles(battle: BattleState, ship: Ship) -> None:
    for system in ship.systems[: ship.system_count]:
        for _ in range(system.incoming):
            if is_working(system):
                knock_out(system)
                system.needled = min(system.hits, system.needled + 1)
                emit(battle.log, SystemNeedled(ship.id, system.kind, system.arcs, own_name(system)))
        if system.pulses > 0 and is_working(system):
            is_lost = roll(battle.dice, 6) > 6 - system.pulses
            if is_lost:
                knock_out(system)
            emit(battle.log, SystemTested(ship.id, system.kind, system.arcs, is_lost, own_name(system)))
        system.incoming, system.pulses = 0, 0
    ship.is_needled = False
    update_capabilities(ship)
