"""A volley: some of a ship's weapons at one target, under one fire control."""

from sim.core.events import emit
from sim.core.rule import rule
from sim.fullthrust.battle import Battle, Bearing
from sim.fullthrust.events import BeamFired, TorpedoFired
from sim.fullthrust.ship import Ship, System
from sim.fullthrust.systems import Kind
from sim.fullthrust.targeting import is_ready
from sim.fullthrust.weapons import TORPEDO_NEEDS, beam_dice, mean_damage, roll_beams, roll_torpedo

# What an order may call for, each with a bit for every kind of weapon that it covers.
WEAPON_SETS = {
    "beams": 1 << Kind.A_BATTERY | 1 << Kind.B_BATTERY | 1 << Kind.C_BATTERY,
    "torpedoes": 1 << Kind.PULSE_TORPEDO,
    "A batteries": 1 << Kind.A_BATTERY,
    "B batteries": 1 << Kind.B_BATTERY,
    "C batteries": 1 << Kind.C_BATTERY,
}
KINDS_IN_SET = tuple(WEAPON_SETS.values())
BEAMS, TORPEDOES = KINDS_IN_SET[:2]


@rule
def mean_of(battle: Battle, ship: Ship, weapon: System, bearing: Bearing, kinds: int) -> int:
    """0 unless it is of these kinds, and can fire there."""
    if kinds >> (weapon.kind + 0) & 1 == 0 or not is_ready(ship, weapon, bearing.arc):
        return 0
    return mean_damage(weapon.kind, bearing.band, battle.ships[bearing.target].screens)


@rule
def fire_volley(battle: Battle, ship: Ship, bearing: Bearing, kinds: int, most: int) -> int:
    """Return how many weapons fire."""
    target, band, fired = battle.ships[bearing.target], bearing.band, 0
    for weapon in ship.systems[: ship.system_count]:
        if fired == most or mean_of(battle, ship, weapon, bearing, kinds) == 0:
            continue
        weapon.busy, fired = 1, fired + 1
        if weapon.kind == Kind.PULSE_TORPEDO:
            damage, bearing.has_torpedo_control = roll_torpedo(battle.dice, band), True
            emit(battle.log, TorpedoFired(ship.id, target.id, bearing.inches, TORPEDO_NEEDS[band], damage))
        else:
            damage, bearing.has_beam_control = (
                roll_beams(battle.dice, beam_dice(weapon.kind, band), target.screens),
                True,
            )
            emit(battle.log, BeamFired(ship.id, target.id, weapon.kind, bearing.inches, target.screens, damage))
        target.incoming += damage
    return fired
