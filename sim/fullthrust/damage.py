"""Hull damage and threshold checks."""

from sim.core.dice import roll
from sim.core.events import Damaged, Destroyed, emit
from sim.core.rule import rule
from sim.core.status import Cause, Status
from sim.fullthrust.battle import Battle
from sim.fullthrust.events import SystemTested, ThresholdChecked
from sim.fullthrust.ship import Ship, is_working, rows_lost, take_stock
from sim.space.colours import roll_to_strike, threshold_need


@rule
def take_damage(battle: Battle, ship: Ship, points: int, cause: Cause) -> None:
    """Cross off boxes. The caller says when a ship with none left is gone, since fire is simultaneous."""
    points = min(points, ship.hull - ship.damage)
    if points > 0:
        ship.damage += points
        ship.last_harm = cause
        emit(battle.log, Damaged(ship.id, points, cause))


@rule
def sink_if_wrecked(battle: Battle, ship: Ship) -> None:
    if ship.on_field and ship.damage >= ship.hull:
        ship.status, ship.on_field = Status.DESTROYED, False
        emit(battle.log, Destroyed(ship.id, ship.last_harm))


@rule
def check_threshold(battle: Battle, ship: Ship) -> None:
    row = rows_lost(ship.hull, ship.rows, ship.damage)
    if not ship.on_field or row <= ship.rows_checked:
        return
    need = threshold_need(row, row - ship.rows_checked)
    ship.rows_checked = row
    emit(battle.log, ThresholdChecked(ship.id, row, need))
    for system in ship.systems[: ship.system_count]:
        if is_working(system):
            lost = roll(battle.dice, 6) >= need
            system.hits += 1 if lost else 0
            emit(battle.log, SystemTested(ship.id, system.kind, system.arcs, lost))
    take_stock(ship)
    if battle.setting.striking:
        roll_to_strike(battle, ship, need)
