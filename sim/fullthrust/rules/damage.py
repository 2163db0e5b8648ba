"""This module covers armour, hull damage and threshold checks."""

from sim.core.dice import roll
from sim.core.events import Damaged, Destroyed, emit
from sim.core.rule import rule
from sim.core.status import Cause, Status
from sim.fullthrust.events import ArmourHit, SystemTested, ThresholdChecked, TimerSet
from sim.fullthrust.rules.armour import outer_layer, take_hit
from sim.fullthrust.rules.hull import rows_lost
from sim.fullthrust.rules.needles import land_needles
from sim.fullthrust.rules.rows import Piercing
from sim.fullthrust.rules.systems import CORE, Kind, is_among
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.capabilities import update_capabilities
from sim.fullthrust.state.ship import Ship, boxes_left, is_working, knock_out, own_name
from sim.space.colours import roll_to_strike, threshold_need


@rule
def take_damage(battle: BattleState, ship: Ship, points: int, piercing: int, cause: Cause) -> None:
    """Cross off boxes, armour first but for what pierces all of it."""
    take_hit(ship, points, outer_layer(ship), Piercing.NONE)
    ship.incoming += piercing
    suffer(battle, ship, cause)


@rule
def suffer(battle: BattleState, ship: Ship, cause: Cause) -> None:
    """Land what has been rolled against a ship. With no hull left she is gone."""
    if ship.stopped > 0:
        ship.armour_lost += ship.stopped
        emit(battle.log, ArmourHit(ship.id, ship.stopped))
    points, ship.incoming, ship.stopped = min(ship.incoming, boxes_left(ship)), 0, 0
    if points > 0:
        ship.damage += points
        emit(battle.log, Damaged(ship.id, points, cause))
        ship.last_harm = cause
        if boxes_left(ship) == 0:
            destroy(battle, ship, cause)


@rule
def destroy(battle: BattleState, ship: Ship, cause: Cause) -> None:
    ship.status, ship.on_field, ship.last_harm = Status.DESTROYED, False, cause
    emit(battle.log, Destroyed(ship.id, cause))


@rule
def land_hits(battle: BattleState) -> None:
    """Land all that has been rolled since the last call, since fire may be simultaneous."""
    for ship in battle.ships:
        if ship.is_needled:
            land_needles(battle, ship)
        ship.incoming_mean = 0
        if ship.incoming + ship.stopped > 0:
            if battle.setting.has_fog and not ship.is_fighter_group:
                ship.damage_seen += ship.incoming + ship.stopped
            suffer(battle, ship, Cause.FIRE)
            if battle.setting.alternating_fire:
                check_threshold(battle, ship)


@rule
def check_threshold(battle: BattleState, ship: Ship) -> None:
    row = rows_lost(ship.edition, ship.hull, ship.rows, ship.damage)
    if not ship.on_field or row <= ship.rows_checked:
        return
    need = threshold_need(row, row - ship.rows_checked)
    ship.rows_checked = row
    emit(battle.log, ThresholdChecked(ship.id, row, need))
    check_systems(battle, ship, need)
    if battle.setting.striking:
        roll_to_strike(battle, ship, need)


@rule
def check_systems(battle: BattleState, ship: Ship, need: int) -> None:
    for system in ship.systems[: ship.system_count]:
        if is_working(system):
            lost = roll(battle.dice, 6) - (1 if is_among(system.kind, CORE) else 0) >= need
            if lost:
                knock_out(system)
            emit(battle.log, SystemTested(ship.id, system.kind, system.arcs, lost, own_name(system)))
            if lost and system.kind in (Kind.BRIDGE, Kind.LIFE_SUPPORT):
                turns = roll(battle.dice, 6)
                system.timer = 0 if turns == 6 and system.kind == Kind.BRIDGE else turns
                emit(battle.log, TimerSet(ship.id, system.kind, system.timer))
    update_capabilities(ship)
