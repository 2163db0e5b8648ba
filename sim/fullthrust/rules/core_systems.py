"""This module covers the optional core systems, and all else that a ship counts the turns for."""

from sim.core.dice import roll, roll_total
from sim.core.events import emit
from sim.core.orders import TaskKind, has_task
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause
from sim.fullthrust.events import ControlRegained, CoreTested, LeftAHulk
from sim.fullthrust.rules.damage import destroy, suffer
from sim.fullthrust.rules.hits import hit_by_warhead
from sim.fullthrust.rules.systems import Kind
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.capabilities import update_capabilities
from sim.fullthrust.state.ship import ENDLESS, Ship, System, hits_to_lose, is_repairable
from sim.space.geometry import is_within

EXPLOSION_NEED = 5
EXPLOSION_RADIUS = 3.0
MASS_PER_DIE = 25


@rule
def count_down(battle: BattleState, ship: Ship) -> None:
    """This comes at the end of a turn, after repairs."""
    for system in ship.systems[: ship.system_count]:
        if system.kind == Kind.POWER_CORE and is_repairable(system) and ship.on_field:
            check_the_core(battle, ship, system)
        elif system.timer > 0:
            is_mended = system.hits == 0 and system.kind != Kind.PLASMA_BOLT_LAUNCHER
            system.timer, ship.is_changed = 0 if is_mended else system.timer - 1, True
            if system.timer == 0 and not is_mended and system.kind == Kind.BRIDGE:
                system.hits = 0
                emit(battle.log, ControlRegained(ship.id))
            elif system.timer == 0 and not is_mended and system.kind == Kind.LIFE_SUPPORT:
                leave_a_hulk(battle, ship, system)
    if ship.is_changed:
        update_capabilities(ship)


@rule
def check_the_core(battle: BattleState, ship: Ship, core: System) -> None:
    if ship.controller == ship.ordered_by and has_task(battle.orders[ship.id], TaskKind.DUMP_CORE, NOBODY):
        leave_a_hulk(battle, ship, core)
        return
    explodes = roll(battle.dice, 6) >= EXPLOSION_NEED
    emit(battle.log, CoreTested(ship.id, explodes))
    if not explodes:
        return
    ship.damage = ship.hull
    destroy(battle, ship, Cause.POWER_CORE)
    for other in battle.ships:
        if battle.setting.core_explosions and other.on_field and is_within(ship, other, EXPLOSION_RADIUS):
            dice = ship.mass // MASS_PER_DIE
            hit_by_warhead(other, roll_total(battle.dice, dice, 6), dice)
            suffer(battle, other, Cause.POWER_CORE)


@rule
def leave_a_hulk(battle: BattleState, ship: Ship, cause: System) -> None:
    """Ours: she drifts on with every system past repair, to be taken or destroyed."""
    for system in ship.systems[: ship.system_count]:
        if system.load == ENDLESS:
            system.hits = system.needled = hits_to_lose(system)
        system.load, system.timer = min(system.load, 0), 0
    ship.is_changed = True
    emit(battle.log, LeftAHulk(ship.id, cause.kind))
