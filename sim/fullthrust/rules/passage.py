"""This module says what the terrain does to a ship once she has flown her path."""

from sim.core.events import emit
from sim.core.rule import rule
from sim.core.status import Cause
from sim.fullthrust.rules.damage import suffer, take_damage
from sim.fullthrust.rules.hits import roll_beams
from sim.fullthrust.rules.vector import rounded
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.ship import Ship
from sim.space.events import Exposed, Swung
from sim.space.gravity import pull_on, shift_toward, swung
from sim.space.jump import withdraw
from sim.space.obstacles import is_scoured, roll_for_rubble
from sim.space.terrain import edges_passed


@rule
def end_passage(battle: BattleState, ship: Ship) -> None:
    if battle.field.has_obstacles and battle.field.does_harm:
        take_damage(battle, ship, 0, ship.hull if ship.has_crashed else 0, ship.crashed_into)
        if ship.on_field:
            take_damage(battle, ship, 0, roll_for_rubble(battle, ship), Cause.ASTEROID_FIELD)
        if ship.on_field and is_scoured(battle.field, battle.result.turn, ship.path):
            roll_beams(battle.dice, battle.setting.beam, ship, 1, ship.advanced_screens, 0)
            emit(battle.log, Exposed(ship.id, Cause.DUST))
            suffer(battle, ship, Cause.DUST)
    if ship.on_field and edges_passed(battle.field, ship.x, ship.y) != 0:
        withdraw(battle, ship)
    elif ship.on_field:
        feel_gravity(battle, ship)


@rule
def feel_gravity(battle: BattleState, ship: Ship) -> None:
    strength, number = pull_on(battle.field, ship.path, ship.speed)
    if strength == 0:
        return
    body, course, speed = battle.field.regions[number], ship.course, ship.speed
    if ship.is_on_vector:
        east, north = shift_toward(body, strength, ship.path)
        ship.speed, ship.dx, ship.dy = rounded(ship.dx + east, ship.dy + north)
    else:
        ship.course, ship.speed = swung(body, strength, ship.path, course, speed, 1)
    if ship.is_on_vector or ship.course != course or ship.speed != speed:
        emit(battle.log, Swung(ship.id, body.effect, ship.course, ship.speed))
