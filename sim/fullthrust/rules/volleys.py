"""A volley: some of a ship's guns at one target, under one fire control."""

from sim.core.events import emit
from sim.core.rule import row, rule
from sim.fullthrust.events import BeamFired, TorpedoFired
from sim.fullthrust.rules.needles import fire_needle
from sim.fullthrust.rules.systems import BEAMS, NEEDLES, SUBMUNITIONS, TORPEDOES, Kind, is_among
from sim.fullthrust.rules.weapons import (
    NEEDLE_MEAN,
    NEEDLE_RANGE,
    SUBMUNITION_BANDS_AT_WILL,
    beam_dice,
    mean_damage,
    means_of,
    roll_beams,
    roll_torpedo,
    semi_piercing,
    torpedo_need,
)
from sim.fullthrust.state.battle import BattleState, Bearing
from sim.fullthrust.state.ship import Ship, System, is_ready, is_working, use_up
from sim.space.geometry import at_most

CONTROLLED_TOGETHER = (
    (BEAMS | SUBMUNITIONS, TORPEDOES, NEEDLES),
    (BEAMS | SUBMUNITIONS | TORPEDOES, 0, NEEDLES),
)
"""By edition, the guns that can share a fire control."""
ANY_AMOUNT = 1_000_000_000  # of expected damage


@rule
def mean_of(ship: Ship, weapon: System, bearing: Bearing, kinds: int) -> int:
    """0 unless it is of these kinds, and can fire there."""
    if not is_among(weapon.kind, kinds) or not is_ready(ship, weapon, bearing.arc):
        return 0
    if weapon.kind == Kind.SUBMUNITION_PACK and kinds != SUBMUNITIONS and bearing.band >= SUBMUNITION_BANDS_AT_WILL:
        return 0
    if weapon.kind == Kind.NEEDLE_BEAM and not at_most(bearing.inches, row(NEEDLE_RANGE, ship.edition)):
        return 0
    return mean_damage(ship.edition, weapon.kind, bearing.band, bearing.screens)


@rule
def volley_mean(ship: Ship, bearing: Bearing, kinds: int) -> int:
    mean = 0
    for weapon in ship.systems[ship.first_gun : ship.end_of_guns]:
        mean += mean_of(ship, weapon, bearing, kinds)
    return mean


@rule
def most_mean(ship: Ship, bearing: Bearing, kinds: int) -> int:
    """No less than volley_mean, and much quicker."""
    if kinds == NEEDLES:
        return NEEDLE_MEAN * ship.system_count
    beams, others = means_of(ship.armament, bearing.arc, bearing.band, bearing.screens)
    return others + (beams if kinds & BEAMS != 0 else 0)


@rule
def arcs_ready(ship: Ship, kinds: int) -> int:
    """Those in which a gun of these kinds has yet to fire."""
    arcs = 0
    for weapon in ship.systems[ship.first_gun : ship.end_of_guns if kinds & ship.guns != 0 else 0]:
        arcs |= weapon.arcs if is_among(weapon.kind, kinds) and weapon.busy == 0 and is_working(weapon) else 0
    return arcs


@rule
def fire_volley(battle: BattleState, ship: Ship, bearing: Bearing, kinds: int, most: int, enough: int) -> int:
    """Fire up to `most` guns, until they should do `enough` damage. Return how many fire."""
    target, fired = battle.ships[bearing.target], 0
    for weapon in ship.systems[ship.first_gun : ship.end_of_guns]:
        mean = 0 if fired == most or enough <= 0 else mean_of(ship, weapon, bearing, kinds)
        if mean > 0:
            target.incoming_mean, enough = target.incoming_mean + mean, enough - mean
            use_up(weapon)
            fire_gun(battle, ship, weapon, bearing)
            fired += 1
    for together in row(CONTROLLED_TOGETHER, ship.edition):
        bearing.controlled |= together if fired > 0 and together & kinds != 0 else 0
    return fired


@rule
def fire_gun(battle: BattleState, ship: Ship, gun: System, bearing: Bearing) -> None:
    target, damage, piercing = battle.ships[bearing.target], 0, 0
    if gun.kind == Kind.NEEDLE_BEAM:
        fire_needle(battle, ship, target, bearing.inches)
    elif gun.kind == Kind.PULSE_TORPEDO:
        need = torpedo_need(ship.edition, bearing.band)
        damage, piercing = semi_piercing(roll_torpedo(battle.dice, need))
        emit(battle.log, TorpedoFired(ship.id, target.id, bearing.inches, need, damage + piercing))
    else:
        screens = 0 if gun.kind == Kind.SUBMUNITION_PACK else target.screens
        damage, piercing = roll_beams(battle.dice, ship.edition, beam_dice(gun.kind, bearing.band), screens, 0)
        emit(battle.log, BeamFired(ship.id, target.id, gun.kind, bearing.inches, screens, damage + piercing))
    target.incoming += damage
    target.piercing += piercing
