"""The fire phase, simultaneous or alternating."""

from sim.core.events import emit
from sim.core.orders import NO_LIMIT, Fire, directs_fire
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause
from sim.fullthrust.battle import Battle
from sim.fullthrust.damage import check_threshold, sink_if_wrecked, take_damage
from sim.fullthrust.direction import fire_as_directed, share_controls
from sim.fullthrust.ship import Ship
from sim.fullthrust.targeting import best_volley, take_bearings
from sim.fullthrust.volleys import BEAMS, TORPEDOES, fire_volley
from sim.space.colours import bar_to_firing_at, is_fighting
from sim.space.craft import enemy_of
from sim.space.events import OrderRefused, Refusal
from sim.space.initiative import roll_initiative


@rule
def fire_phase(battle: Battle) -> None:
    if battle.setting.alternating_fire:
        fire_by_turns(battle)
        return
    for ship in battle.ships:
        open_fire(battle, ship)
    land_hits(battle)


@rule
def fire_by_turns(battle: Battle) -> None:
    """The sides fire a ship each, in the order listed. Damage and its checks count at once."""
    for ship in battle.ships:
        ship.has_fired = False
    side = roll_initiative(battle, 1)
    passes = 0
    while passes < 2:
        passes = 0 if fire_next_ship(battle, side) else passes + 1
        side = enemy_of(side)


@rule
def fire_next_ship(battle: Battle, side: int) -> bool:
    for ship in battle.ships:
        if ship.side == side and not ship.has_fired:
            ship.has_fired = True
            if open_fire(battle, ship):
                land_hits(battle)
                return True
    return False


@rule
def land_hits(battle: Battle) -> None:
    for ship in battle.ships:
        if ship.incoming > 0:
            take_damage(battle, ship, ship.incoming, Cause.FIRE)
            ship.incoming = 0
            sink_if_wrecked(battle, ship)
            if battle.setting.alternating_fire:
                check_threshold(battle, ship)


@rule
def open_fire(battle: Battle, ship: Ship) -> bool:
    """Use each fire control on one target, for beams or for torpedoes. Return whether anything fired."""
    order = battle.orders[ship.id]
    if not ship.on_field or (order.fire == Fire.HOLD and not directs_fire(order)):
        return False
    if not is_fighting(ship) or ship.sweeping:
        if order.fire == Fire.AT_TARGET or directs_fire(order):
            emit(battle.log, OrderRefused(ship.id, Refusal.SWEEPING if ship.sweeping else Refusal.NOT_FIGHTING))
        return False
    for weapon in ship.systems[: ship.system_count]:
        weapon.busy = 0
    count, controls = take_bearings(battle, ship), ship.armament.fire_controls
    free = fire_as_directed(battle, ship, count, controls)
    if order.fire == Fire.HOLD:
        return free < controls
    if order.fire == Fire.AT_TARGET:
        shared = share_controls(battle, ship, count, order.target) if free < controls else 0
        used = fire_volleys(battle, ship, count, free, order.target)
        if used + shared == 0:
            reason = bar_to_firing_at(battle.ships[order.target])
            emit(battle.log, OrderRefused(ship.id, Refusal.NO_FIRE_CONTROL if free == 0 < controls else reason))
        free -= used
    free -= fire_volleys(battle, ship, count, free, NOBODY)
    if directs_fire(order):
        share_controls(battle, ship, count, NOBODY)
    return free < controls


@rule
def fire_volleys(battle: Battle, ship: Ship, count: int, fire_controls: int, only: int) -> int:
    """Return the number of fire controls used."""
    order = battle.orders[ship.id]
    preferred = order.target if order.fire == Fire.PREFER_TARGET else NOBODY
    for used in range(fire_controls):
        number, with_torpedoes = best_volley(battle, ship, count, only, preferred)
        if number == NOBODY:
            return used
        fire_volley(battle, ship, battle.bearings[number], TORPEDOES if with_torpedoes else BEAMS, NO_LIMIT)
    return fire_controls
