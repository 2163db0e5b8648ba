"""This module covers what a ship turns on for a turn, a shroud or ECM, and what better sensors learn."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.orders import TaskKind, has_task
from sim.core.rule import NOBODY, for_the_record, row, rule
from sim.fullthrust.events import Scanned, Shrouded
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.systems import Kind
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.ship import SUPERIOR, Ship, count_working, losses_of
from sim.space.colours import is_fighting
from sim.space.events import OrderRefused, Refusal
from sim.space.geometry import at_most, distance, is_within
from sim.space.obstacles import is_hidden_from
from sim.space.sensors import ACTIVE_RANGE, identify
from sim.space.sides import is_hostile

AREA_RANGE = (12.0, 6.0)  # by edition
MOST_LEVELS = 3
INCHES_PER_LEVEL = 6.0  # off the range at which she is identified
SUPERIOR_BONUS = 2
DESIGN_NEED, DAMAGE_NEED = 5, 6


@rule
def switch_on(battle: BattleState, ship: Ship) -> None:
    order = battle.orders[ship.id]
    is_able = is_fighting(ship) and not ship.is_out_of_control
    if has_task(order, TaskKind.SHROUD, NOBODY) and is_able:
        ship.is_shrouded = ship.has_shroud
        if ship.has_shroud:
            emit(battle.log, Shrouded(ship.id))
        else:
            emit(battle.log, OrderRefused(ship.id, Refusal.NO_SHROUD))
    if has_task(order, TaskKind.JAM, NOBODY) and is_able:
        ship.is_jamming = count_working(ship, Kind.ECM) + count_working(ship, Kind.AREA_ECM) > 0
        ship.is_blinded = ship.edition == Edition.FLEET_BOOK and count_working(ship, Kind.AREA_ECM) > 0
        if not ship.is_jamming:
            emit(battle.log, OrderRefused(ship.id, Refusal.NO_ECM))


@rule
def spread_the_jamming(battle: BattleState) -> None:
    """Note the levels that cover each ship where she now is. Under the Fleet Book her own ECM needs no order."""
    is_later = battle.setting.edition == Edition.FLEET_BOOK
    for ship in battle.ships:
        levels = count_working(ship, Kind.ECM) if is_later or ship.is_jamming else 0
        for other in battle.ships:
            is_friend = other.is_jamming and other.on_field and not is_hostile(battle.sides, ship.side, other.side)
            if is_friend and is_within(ship, other, row(AREA_RANGE, ship.edition)):
                levels += count_working(other, Kind.AREA_ECM)
        ship.ecm = min(MOST_LEVELS, levels) if is_later else 0
        ship.masking, ship.is_jammed = INCHES_PER_LEVEL * ship.ecm, levels > 0 and not is_later


@rule
def scan_closely(battle: BattleState, ship: Ship) -> None:
    """Enhanced or superior sensors also roll for each enemy ship named in a scan, or for the nearest."""
    order, free = battle.orders[ship.id], ship.scanners
    for number in range(order.task_count):
        task = order.tasks[number]
        target = nearest_to_scan(battle, ship, task.unit) if task.kind == TaskKind.SCAN and free > 0 else NOBODY
        if target == NOBODY:
            continue
        other, free = battle.ships[target], free - 1
        result = roll(battle.dice, 6) + (SUPERIOR_BONUS if ship.sensors == SUPERIOR else 0)
        result -= roll(battle.dice, 6) if other.is_jammed or ship.is_jammed else 0
        tell_of_the_scan(battle, ship, other, result >= DAMAGE_NEED)
        if result >= DESIGN_NEED:
            identify(battle, other, ship.side)


@rule
def nearest_to_scan(battle: BattleState, ship: Ship, only: int) -> int:
    nearest, shortest = NOBODY, 0.0
    for other in battle.ships:
        is_enemy = other.on_field and not other.is_fighter_group and is_hostile(battle.sides, ship.side, other.side)
        if is_enemy and only in (NOBODY, other.id) and not is_hidden_from(battle, ship, other):
            inches = distance(ship, other)
            if at_most(inches, ACTIVE_RANGE - other.masking) and (nearest == NOBODY or inches < shortest):
                nearest, shortest = other.id, inches
    return nearest


@for_the_record
def tell_of_the_scan(battle: BattleState, ship: Ship, other: Ship, shows_damage: bool) -> None:
    found = (other.damage, other.armour_lost, losses_of(other.systems)) if shows_damage else ()
    emit(battle.log, Scanned(ship.id, other.id, shows_damage, *found))
