"""This module covers the fire phase, simultaneous or alternating."""

from sim.core.events import emit
from sim.core.orders import NO_LIMIT, Fire, directs_fire
from sim.core.rule import NOBODY, rule
from sim.fullthrust.rules.damage import land_hits
from sim.fullthrust.rules.directed_fire import fire_as_directed, is_lost, share_controls, why_cannot_fire
from sim.fullthrust.rules.targeting import best_volley, mark_out_the_ships, mean_to_finish, take_bearings
from sim.fullthrust.rules.volleys import ANY_AMOUNT, fire_volley
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.capabilities import update_capabilities
from sim.fullthrust.state.ship import Ship, stand_by
from sim.space.colours import why_cannot_fire_at
from sim.space.events import OrderRefused, Refusal
from sim.space.initiative import roll_initiative
from sim.space.sides import next_side


@rule
def fire_phase(battle: BattleState) -> None:
    mark_out_the_ships(battle)
    if battle.setting.alternating_fire:
        fire_by_turns(battle)
        return
    for ship in battle.ships:
        open_fire(battle, ship)
    land_hits(battle)


@rule
def fire_by_turns(battle: BattleState) -> None:
    """The sides fire a ship each, in the order listed. Damage and its checks count at once."""
    for ship in battle.ships:
        ship.has_fired = False
    side = roll_initiative(battle, 1)
    passes = 0
    while passes < len(battle.sides):
        passes = 0 if fire_next_ship(battle, side) else passes + 1
        side = next_side(battle.sides, side)


@rule
def fire_next_ship(battle: BattleState, side: int) -> bool:
    for ship in battle.ships:
        if ship.side == side and not ship.has_fired:
            ship.has_fired = True
            if open_fire(battle, ship):
                land_hits(battle)
                return True
    return False


@rule
def open_fire(battle: BattleState, ship: Ship) -> bool:
    """Use each fire control on one target, for guns that can share it. Return whether anything fired."""
    order = battle.orders[ship.id]
    if not ship.on_field or ship.is_fighter_group or (order.fire == Fire.HOLD and not directs_fire(order)):
        return False
    barred, why = why_cannot_fire(ship)
    if barred:
        if order.fire == Fire.AT_TARGET or directs_fire(order):
            emit(battle.log, OrderRefused(ship.id, why))
        return False
    if not ship.has_defended:
        stand_by(ship)
    count, controls = take_bearings(battle, ship), ship.armament.fire_controls
    free = fire_as_directed(battle, ship, count, controls)
    if order.fire == Fire.HOLD:
        return cease_fire(ship, free < controls)
    if order.fire == Fire.AT_TARGET:
        shared = share_controls(battle, ship, count, order.target) if free < controls else 0
        used = fire_volleys(battle, ship, count, free, order.target)
        if used + shared == 0 and not is_lost(battle, count, order.target):
            reason = why_cannot_fire_at(battle, ship, battle.ships[order.target])
            emit(battle.log, OrderRefused(ship.id, Refusal.NO_FIRE_CONTROL if free == 0 < controls else reason))
        free -= used
    free -= fire_volleys(battle, ship, count, free, NOBODY)
    if free == 0 or directs_fire(order):
        share_controls(battle, ship, count, NOBODY)
    return cease_fire(ship, free < controls)


@rule
def cease_fire(ship: Ship, has_fired: bool) -> bool:
    if not ship.is_changed:
        return has_fired
    update_capabilities(ship)
    return True


@rule
def fire_volleys(battle: BattleState, ship: Ship, count: int, fire_controls: int, only: int) -> int:
    """Return the fire controls used. While one is spare, a target gets only the guns that should finish it."""
    order = battle.orders[ship.id]
    preferred = order.target if order.fire == Fire.PREFER_TARGET else NOBODY
    for used in range(fire_controls):
        can_spare = only == NOBODY and used + 1 < fire_controls
        number, kinds = best_volley(battle, ship, count, only, preferred, can_spare)
        if number == NOBODY:
            return used
        needed = mean_to_finish(battle, battle.bearings[number])
        fire_volley(
            battle, ship, battle.bearings[number], kinds, NO_LIMIT, needed if can_spare and needed > 0 else ANY_AMOUNT
        )
    return fire_controls
