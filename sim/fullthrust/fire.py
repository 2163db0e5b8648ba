"""The fire phase, simultaneous or alternating."""

from sim.core.events import emit
from sim.core.orders import Fire
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause
from sim.fullthrust.battle import Battle, Bearing
from sim.fullthrust.damage import check_threshold, sink_if_wrecked, take_damage
from sim.fullthrust.events import BeamFired, TorpedoFired
from sim.fullthrust.ship import Ship
from sim.fullthrust.systems import Kind
from sim.fullthrust.targeting import best_volley, is_ready, take_bearings
from sim.fullthrust.weapons import TORPEDO_NEEDS, beam_dice, mean_damage, roll_beams, roll_torpedo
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
    if not ship.on_field or order.fire == Fire.HOLD:
        return False
    if not is_fighting(ship) or ship.sweeping:
        if order.fire == Fire.AT_TARGET:
            emit(battle.log, OrderRefused(ship.id, Refusal.SWEEPING if ship.sweeping else Refusal.NOT_FIGHTING))
        return False
    for weapon in ship.systems[: ship.system_count]:
        weapon.busy = 0
    count = take_bearings(battle, ship)
    used = 0
    if order.fire == Fire.AT_TARGET:
        used = fire_volleys(battle, ship, count, ship.armament.fire_controls, order.target)
        if used == 0:
            emit(battle.log, OrderRefused(ship.id, bar_to_firing_at(battle.ships[order.target])))
    return used + fire_volleys(battle, ship, count, ship.armament.fire_controls - used, NOBODY) > 0


@rule
def fire_volleys(battle: Battle, ship: Ship, count: int, fire_controls: int, only: int) -> int:
    """Return the number of fire controls used."""
    order = battle.orders[ship.id]
    preferred = order.target if order.fire == Fire.PREFER_TARGET else NOBODY
    for used in range(fire_controls):
        number, with_torpedoes = best_volley(battle, ship, count, only, preferred)
        if number == NOBODY:
            return used
        fire_volley(battle, ship, battle.bearings[number], with_torpedoes)
    return fire_controls


@rule
def fire_volley(battle: Battle, ship: Ship, bearing: Bearing, with_torpedoes: bool) -> None:
    target, band = battle.ships[bearing.target], bearing.band
    for weapon in ship.systems[: ship.system_count]:
        if (weapon.kind == Kind.PULSE_TORPEDO) != with_torpedoes:
            continue
        if not is_ready(ship, weapon, bearing.arc) or mean_damage(weapon.kind, band, target.screens) == 0:
            continue
        weapon.busy = 1
        if with_torpedoes:
            damage = roll_torpedo(battle.dice, band)
            emit(battle.log, TorpedoFired(ship.id, target.id, bearing.inches, TORPEDO_NEEDS[band], damage))
        else:
            damage = roll_beams(battle.dice, beam_dice(weapon.kind, band), target.screens)
            emit(battle.log, BeamFired(ship.id, target.id, weapon.kind, bearing.inches, target.screens, damage))
        target.incoming += damage
