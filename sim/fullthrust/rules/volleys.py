"""This module covers a volley: some of a ship's guns at one target, under one fire control."""

from sim.core.events import emit
from sim.core.rule import row, rule
from sim.fullthrust.events import BeamFired, TorpedoFired
from sim.fullthrust.rules.needles import fire_needle
from sim.fullthrust.rules.systems import BEAMS, DICE_GUNS, NEEDLES, TO_HIT_GUNS, guns_where, is_among
from sim.fullthrust.rules.weapons import (
    BANDS_AT_WILL,
    NEEDLE_MEAN,
    figure_of,
    mean_damage,
    means_of,
    roll_beams,
    roll_torpedo,
    screens_against,
    screens_through_dust,
    semi_piercing,
    weapon_range,
)
from sim.fullthrust.state.battle import BattleState, Bearing
from sim.fullthrust.state.ship import Ship, System, is_ready, is_working, use_up
from sim.space.craft import note_harm
from sim.space.geometry import at_most
from sim.space.obstacles import roll_to_lock

CONTROLLED_TOGETHER = ((DICE_GUNS, TO_HIT_GUNS, NEEDLES), (DICE_GUNS | TO_HIT_GUNS, 0, NEEDLES))
"""In each edition, these guns can share a fire control."""
HELD_BACK = guns_where(lambda gun: gun.bands_at_will is not None)
ANY_AMOUNT = 1_000_000_000  # of expected damage


@rule
def mean_of(ship: Ship, weapon: System, bearing: Bearing, kinds: int) -> int:
    """The mean is 0 unless the weapon is of these kinds, and can fire there."""
    if not is_among(weapon.kind, kinds) or not is_ready(ship, weapon, bearing.arc) or bearing.is_lost:
        return 0
    is_named = kinds & ~HELD_BACK == 0
    if bearing.band >= row(BANDS_AT_WILL, weapon.kind) and not is_named:
        return 0
    if not at_most(bearing.inches, weapon_range(ship.edition, weapon.kind)):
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
    """Return a bound that is no less than volley_mean, and much quicker."""
    if kinds == NEEDLES:
        return NEEDLE_MEAN * ship.system_count
    beams, others = means_of(ship.armament, bearing.arc, bearing.band, bearing.screens)
    return others + (beams if kinds & BEAMS != 0 else 0)


@rule
def arcs_ready(ship: Ship, kinds: int) -> int:
    """Return the arcs in which a gun of these kinds has yet to fire."""
    arcs = 0
    for weapon in ship.systems[ship.first_gun : ship.end_of_guns if kinds & ship.guns != 0 else 0]:
        arcs |= weapon.arcs if is_among(weapon.kind, kinds) and weapon.busy == 0 and is_working(weapon) else 0
    return arcs


@rule
def fire_volley(battle: BattleState, ship: Ship, bearing: Bearing, kinds: int, most: int, enough: int) -> int:
    """Fire up to `most` guns, until they should do `enough` damage. Return how many fire."""
    target, fired = battle.ships[bearing.target], 0
    if bearing.in_dust and not bearing.has_lock and not bearing.is_lost:
        bearing.has_lock = roll_to_lock(battle, ship, target.id)
        bearing.is_lost = not bearing.has_lock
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
    figure = figure_of(ship.edition, gun.kind, bearing.band)
    if is_among(gun.kind, NEEDLES):
        fire_needle(battle, ship, gun.kind, target, bearing.inches)
    elif is_among(gun.kind, TO_HIT_GUNS):
        damage, piercing = semi_piercing(roll_torpedo(battle.dice, figure))
        emit(battle.log, TorpedoFired(ship.id, target.id, bearing.inches, figure, damage + piercing, gun.kind))
    else:
        screens = screens_through_dust(ship.edition, target.screens) if bearing.in_dust else target.screens
        screens = screens_against(gun.kind, screens)
        damage, piercing = roll_beams(battle.dice, ship.edition, figure, screens, 0)
        emit(battle.log, BeamFired(ship.id, target.id, gun.kind, bearing.inches, screens, damage + piercing))
    target.incoming += damage
    target.piercing += piercing
    note_harm(battle, target, ship.side, damage + piercing)
