"""This module covers set-up, and the phases of a turn in order."""

from sim.battlespace.rules.control import make_control_rolls
from sim.battlespace.rules.damage import damage_every_nose
from sim.battlespace.rules.ending import Ending, find_ending, let_charging_ships_go
from sim.battlespace.rules.fire import fire_phase
from sim.battlespace.rules.heat import shed_heat
from sim.battlespace.rules.launching import undock, vet_tasks
from sim.battlespace.rules.losses import lose_frames
from sim.battlespace.rules.marines import board, fight_aboard
from sim.battlespace.rules.movement import movement_phase
from sim.battlespace.rules.parts import CAPITAL_SCALE, Kind, Place
from sim.battlespace.rules.recovery import dock
from sim.battlespace.rules.screens import clear_screens
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.capabilities import update_capabilities
from sim.battlespace.state.ship import Ship
from sim.core.dice import RULES_STREAM, seed_dice
from sim.core.events import emit
from sim.core.orders import Goal, Helm
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause, Status
from sim.space.carrying import ready_hangars, share_fates
from sim.space.charging import run_countdown
from sim.space.colours import is_fighting, parley, roll_to_strike, settle_colours, threshold_need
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
    for ship in battle.ships:
        band = region_at(battle.field, Effect.HEAT, ship.x, ship.y)
        if ship.on_field and band != NOBODY:
            damage = roll_damage(battle.field.regions[band], battle.dice)
            emit(battle.log, Exposed(ship.id, Cause.HEAT))
            damage_every_nose(battle, ship, CAPITAL_SCALE * damage, Cause.HEAT)
    call_reinforcements(battle)
    bring_in_arrivals(battle, 1)
    read_the_briefings(battle, battle.setting.has_fog)
    use_sensors(battle, battle.setting.has_fog)
    settle_accounts(battle)
    number_contacts(battle, battle.setting.has_fog)


@rule
def play_turn(battle: BattleState) -> None:
    """Carry out battle.orders."""
    result = battle.result
    result.turn += 1
    for ship in battle.ships:
        start_turn(ship, result.turn)
    bring_in_arrivals(battle, result.turn)
    for ship in battle.ships:
        vet_tasks(battle, ship)
    movement_phase(battle)
    settle_accounts(battle)
    use_sensors(battle, battle.setting.has_fog)
    fire_phase(battle)
    end_phase(battle)
    number_contacts(battle, battle.setting.has_fog)
    review_objectives(battle)
    count_losses(battle)
    call_reinforcements(battle)
    result.ending, result.side = find_ending(battle)
    if result.ending != Ending.NOT_YET:
        let_charging_ships_go(battle)
        settle_accounts(battle)


@rule
def start_turn(ship: Ship, turn: int) -> None:
    ship.ordered_by, ship.has_moved, ship.is_just_launched = ship.controller, False, False
    ship.thrust_spent, ship.is_over_thrusting, ship.is_evading = 0, False, False
    ship.control_rolls, ship.control_extra, ship.aimed_at = 0, 0, 0.0
    ready_hangars(ship, turn)


@rule
def bring_in_arrivals(battle: BattleState, turn: int) -> None:
    for ship in battle.ships:
        if is_due(ship, turn):
            damage_every_nose(battle, ship, CAPITAL_SCALE * arrive(battle, ship), Cause.FRICTION)


@rule
def settle_accounts(battle: BattleState) -> None:
    """Bring up to date whatever follows from the damage done so far."""
    share_fates(battle)
    for ship in battle.ships:
        if ship.on_field and ship.carrier != NOBODY and battle.ships[ship.carrier].status == Status.DESTROYED:
            lose_frames(battle, ship, Place.ABOARD, Cause.CARRIER)
        if ship.is_stale:
            update_capabilities(ship, battle.weapons)
    keep_score(battle)


@rule
def end_phase(battle: BattleState) -> None:
    for ship in battle.ships:
        if ship.on_field:
            damage_every_nose(battle, ship, CAPITAL_SCALE * terrain_damage(battle.field, ship.x, ship.y), Cause.CORONA)
    settle_accounts(battle)
    for ship in battle.ships:
        if ship.on_field:
            make_control_rolls(battle, ship)
            check_colours(battle, ship)
        if ship.status != Status.DESTROYED:
            shed_heat(battle, ship)
    for ship in battle.ships:
        come_alongside(battle, ship)
    for ship in battle.ships:
        if ship.boarders > 0 and is_fighting(ship):
            fight_aboard(battle, ship)
    parley(battle, battle.setting.striking)
    if battle.setting.striking:
        settle_colours(battle)
    for ship in battle.ships:
        if ship.on_field:
            make_departure(battle, ship)
    clear_screens(battle)
    settle_accounts(battle)


@rule
def check_colours(battle: BattleState, ship: Ship) -> None:
    """This is our own bridge to Age of Iridium's rule: each quarter of structure lost is a threshold."""
    frame = ship.frames[0]
    quarters = 4 * (frame.full_structure - frame.structure) // frame.full_structure
    if battle.setting.striking and quarters > ship.quarters_checked:
        roll_to_strike(battle, ship, threshold_need(quarters, quarters - ship.quarters_checked))
        ship.quarters_checked = quarters


@rule
def come_alongside(battle: BattleState, ship: Ship) -> None:
    order = battle.orders[ship.id]
    if ship.on_field and order.goal == Goal.BOARD:
        board(battle, ship, battle.ships[order.mark], order.helm == Helm.PLOTTED)
    elif ship.kind == Kind.DROPSHIP and ship.on_field and order.goal == Goal.DOCK:
        dock(battle, ship, battle.ships[order.mark], order.helm == Helm.PLOTTED)
    elif ship.kind == Kind.DROPSHIP and ship.status == Status.CARRIED:
        undock(battle, ship)


@rule
def make_departure(battle: BattleState, ship: Ship) -> None:
    order = battle.orders[ship.id]
    if (order.jump or order.withdraw) and depart(battle, ship, order):
        lose_frames(battle, ship, Place.FLYING, Cause.JUMP)
    run_countdown(battle, ship, battle.result.turn)
