"""This module covers set-up, and the phases of a turn in order."""

from sim.core.dice import RULES_STREAM, seed_dice
from sim.core.events import emit
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause, Status
from sim.fullthrust.rules.boarding import boarding_phase
from sim.fullthrust.rules.core_systems import count_down
from sim.fullthrust.rules.damage import check_threshold, take_damage
from sim.fullthrust.rules.docking import docking_phase
from sim.fullthrust.rules.electronics import scan_closely, spread_the_jamming, switch_on
from sim.fullthrust.rules.ending import find_ending
from sim.fullthrust.rules.fighters.flight import fly_groups
from sim.fullthrust.rules.fighters.hangars import launch_groups, recover_groups, strand_groups, wreck_hangars
from sim.fullthrust.rules.fire import fire_phase
from sim.fullthrust.rules.mines import heat_mines, stream_sweeps
from sim.fullthrust.rules.movement import move_ships, note_drifts
from sim.fullthrust.rules.ordnance import launch_ordnance
from sim.fullthrust.rules.raids import raid_phase
from sim.fullthrust.rules.ramming import ramming_phase
from sim.fullthrust.rules.repair import repair
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.ship import BASIC
from sim.space.carrying import share_fates
from sim.space.colours import is_fighting, parley, settle_colours
from sim.space.craft import is_due
from sim.space.events import Exposed
from sim.space.field import Effect
from sim.space.jump import arrive, depart
from sim.space.reinforcements import call_reinforcements, count_losses
from sim.space.scoring import keep_score, review_objectives
from sim.space.sensors import number_contacts, read_the_briefings, use_sensors
from sim.space.terrain import region_at, roll_damage, terrain_damage


@rule
def set_up(battle: BattleState, seed: int) -> None:
    seed_dice(battle.dice, seed, RULES_STREAM)
    heat_mines(battle)
    for ship in battle.ships:
        band = region_at(battle.field, Effect.HEAT, ship.x, ship.y)
        if ship.on_field and band != NOBODY:
            damage = roll_damage(battle.field.regions[band], battle.dice)
            emit(battle.log, Exposed(ship.id, Cause.HEAT))
            take_damage(battle, ship, damage, 0, Cause.HEAT)
    call_reinforcements(battle)
    bring_in_arrivals(battle, 1)
    settle_the_carried(battle)
    read_the_briefings(battle, battle.setting.has_fog)
    read_the_sensors(battle)
    number_contacts(battle, battle.setting.has_fog)
    keep_score(battle)


@rule
def play_turn(battle: BattleState) -> None:
    """Carry out battle.orders."""
    result = battle.result
    result.turn += 1
    for ship in battle.ships:
        ship.ordered_by, ship.has_defended = ship.controller, False
        ship.is_shrouded, ship.is_jamming, ship.is_blinded = False, False, False
    bring_in_arrivals(battle, result.turn)
    movement_phase(battle)
    ramming_phase(battle)
    read_the_sensors(battle)
    if len(battle.raids) > 0:
        raid_phase(battle)
    fire_phase(battle)
    burn_in_the_corona(battle)
    for ship in battle.ships:
        check_threshold(battle, ship)
    parley(battle, battle.setting.striking)
    boarding_phase(battle)
    settle_colours(battle)
    settle_the_carried(battle)
    for ship in battle.ships:
        if ship.needs_repair and (ship.on_field or ship.status == Status.CARRIED):
            repair(battle, ship)
    for ship in battle.ships:
        if ship.has_timers and (ship.on_field or ship.status == Status.CARRIED):
            count_down(battle, ship)
    docking_phase(battle)
    make_departures(battle)
    settle_the_carried(battle)
    strand_groups(battle)
    number_contacts(battle, battle.setting.has_fog)
    review_objectives(battle)
    count_losses(battle)
    call_reinforcements(battle)
    result.ending, result.side = find_ending(battle)


@rule
def movement_phase(battle: BattleState) -> None:
    """Fighters that move before the ships are flown after them, by what could be seen before."""
    for ship in battle.ships:
        if battle.orders[ship.id].task_count > 0 and not ship.is_fighter_group:
            switch_on(battle, ship)
    stream_sweeps(battle)
    note_drifts(battle)
    launch_ordnance(battle)
    move_ships(battle)
    if battle.setting.has_carrying:
        launch_groups(battle)
        fly_groups(battle)
        recover_groups(battle)


@rule
def read_the_sensors(battle: BattleState) -> None:
    if battle.setting.has_electronics:
        spread_the_jamming(battle)
    use_sensors(battle, battle.setting.has_fog)
    for ship in battle.ships:
        if battle.setting.has_fog and ship.sensors > BASIC and is_fighting(ship):
            scan_closely(battle, ship)


@rule
def settle_the_carried(battle: BattleState) -> None:
    if battle.setting.has_carrying:
        share_fates(battle)
        wreck_hangars(battle)


@rule
def bring_in_arrivals(battle: BattleState, turn: int) -> None:
    for ship in battle.ships:
        if is_due(ship, turn):
            take_damage(battle, ship, arrive(battle, ship), 0, Cause.FRICTION)


@rule
def burn_in_the_corona(battle: BattleState) -> None:
    for ship in battle.ships:
        damage = terrain_damage(battle.field, ship.x, ship.y)
        if ship.on_field and damage > 0:
            take_damage(battle, ship, damage, 0, Cause.CORONA)


@rule
def make_departures(battle: BattleState) -> None:
    for ship in battle.ships:
        order = battle.orders[ship.id]
        is_leaving = ship.on_field and not ship.is_fighter_group and (order.jump or order.withdraw)
        if is_leaving and depart(battle, ship, order):
            take_damage(battle, ship, 0, ship.hull, Cause.JUMP)
