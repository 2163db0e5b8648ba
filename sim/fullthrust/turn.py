"""Set-up, and the phases of a turn in order."""

from sim.core.dice import RULES_STREAM, seed_dice
from sim.core.events import emit
from sim.core.rule import rule
from sim.core.status import Cause
from sim.fullthrust.battle import Battle
from sim.fullthrust.damage import check_threshold, sink_if_wrecked, take_damage
from sim.fullthrust.ending import find_ending, score
from sim.fullthrust.fire import fire_phase
from sim.fullthrust.mines import heat_mines, stream_sweeps
from sim.fullthrust.movement import move_ships
from sim.fullthrust.repair import repair
from sim.space.colours import parley, settle_colours
from sim.space.corona import corona_damage, heat_band, roll_heat
from sim.space.craft import is_due
from sim.space.events import Exposed
from sim.space.jump import arrive, depart
from sim.space.sensors import use_sensors


@rule
def set_up(battle: Battle, seed: int) -> None:
    seed_dice(battle.dice, seed, RULES_STREAM)
    heat_mines(battle)
    for ship in battle.ships:
        band = heat_band(battle.field, ship.x)
        if ship.on_field and band >= 0:
            damage = roll_heat(battle.field, battle.dice, band)
            emit(battle.log, Exposed(ship.id, Cause.HEAT))
            take_damage(battle, ship, damage, Cause.HEAT)
            sink_if_wrecked(battle, ship)
    bring_in_arrivals(battle, 1)
    use_sensors(battle, battle.setting.has_fog)
    battle.result.score = score(battle)


@rule
def play_turn(battle: Battle) -> None:
    """Carry out battle.orders."""
    result = battle.result
    result.turn += 1
    for ship in battle.ships:
        ship.ordered_by = ship.controller
    bring_in_arrivals(battle, result.turn)
    stream_sweeps(battle)
    move_ships(battle)
    use_sensors(battle, battle.setting.has_fog)
    fire_phase(battle)
    burn_in_the_corona(battle)
    for ship in battle.ships:
        check_threshold(battle, ship)
    parley(battle, battle.setting.striking)
    settle_colours(battle)
    for ship in battle.ships:
        if ship.on_field and ship.needs_repair:
            repair(battle, ship)
    make_departures(battle)
    result.ending, result.side = find_ending(battle)
    result.score = score(battle)


@rule
def bring_in_arrivals(battle: Battle, turn: int) -> None:
    for ship in battle.ships:
        if is_due(ship, turn):
            take_damage(battle, ship, arrive(battle, ship), Cause.FRICTION)
            sink_if_wrecked(battle, ship)


@rule
def burn_in_the_corona(battle: Battle) -> None:
    for ship in battle.ships:
        damage = corona_damage(battle.field, ship.x)
        if ship.on_field and damage > 0:
            take_damage(battle, ship, damage, Cause.CORONA)
            sink_if_wrecked(battle, ship)


@rule
def make_departures(battle: Battle) -> None:
    for ship in battle.ships:
        order = battle.orders[ship.id]
        if ship.on_field and (order.jump or order.withdraw) and depart(battle, ship, order):
            take_damage(battle, ship, ship.hull, Cause.JUMP)
            sink_if_wrecked(battle, ship)
