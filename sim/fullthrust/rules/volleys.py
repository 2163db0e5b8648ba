"""This module covers a volley: some of a ship's guns at one target, under one fire control."""

import math

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.rule import NOBODY, row, rule
from sim.fullthrust.events import BeamFired, BurntOut, TorpedoFired
from sim.fullthrust.rules.armour import outer_layer
from sim.fullthrust.rules.hits import roll_beams, roll_hits, score_of
from sim.fullthrust.rules.needles import fire_needle, send_pulses
from sim.fullthrust.rules.rows import BANDS, MEAN_SCALE, Gun, Mechanism
from sim.fullthrust.rules.system_names import KINDS_OF_WEAPON
from sim.fullthrust.rules.systems import BEAMS, DICE_GUNS, GUNS, NEEDLES, TO_HIT_GUNS, Kind, is_among
from sim.fullthrust.rules.weapons import (
    band_of,
    means_of,
    screens_against,
    screens_through_dust,
    speed_factor,
    under_control,
)
from sim.fullthrust.state.battle import BattleState, Bearing
from sim.fullthrust.state.ship import (
    ENDLESS,
    SUPERIOR,
    Ship,
    System,
    is_ready,
    is_working,
    knock_out,
    own_name,
    screens_of,
    use_up,
)
from sim.space.craft import note_harm
from sim.space.obstacles import roll_to_lock

CONTROLLED_TOGETHER = ((DICE_GUNS, TO_HIT_GUNS, NEEDLES), (DICE_GUNS | TO_HIT_GUNS, 0, NEEDLES))
"""In each edition, these guns can share a fire control."""
ANY_AMOUNT = 1_000_000_000  # of expected damage


@rule
def mean_of(ship: Ship, weapon: System, bearing: Bearing, kinds: int) -> int:
    """The mean is 0 unless the weapon is of these kinds, is among any that its ship calls for, and can fire there."""
    if not is_among(weapon.kind, kinds) or not is_ready(ship, weapon, bearing.arc) or bearing.is_lost:
        return 0
    gun, called = ship.models[weapon.model], ship.called_for
    band, is_named = band_of(gun, bearing.inches), gun.word == called
    if not is_named and called != NOBODY and not is_of_the_set(weapon.kind, called):
        return 0
    if band >= (BANDS if is_named else gun.bands_at_will):
        return 0
    if gun.mechanism == Mechanism.NEEDLE and min(band, SUPERIOR) > ship.sensors:
        return 0
    screens = screens_against(gun, bearing.screens, bearing.advanced_screens)
    return gun.weights[band] * gun.means[screens] * speed_factor(gun, bearing.speed)


@rule
def is_of_the_set(kind: Kind, word: int) -> bool:
    return word < len(KINDS_OF_WEAPON) and is_among(kind, KINDS_OF_WEAPON[word])


@rule
def volley_mean(ship: Ship, bearing: Bearing, kinds: int) -> int:
    mean = 0
    for weapon in ship.systems[ship.first_gun : ship.end_of_guns]:
        mean += mean_of(ship, weapon, bearing, kinds)
    return mean


def damage_at_will(ship: Ship, bearing: Bearing) -> float:
    """Return what all the guns but needles should do to one target."""
    beams, others = (volley_mean(ship, bearing, kinds) for kinds in (BEAMS, GUNS & ~BEAMS & ~NEEDLES))
    return under_control(ship.armament, beams, others)


def chance_at_will(ship: Ship, bearing: Bearing) -> float:
    """Return the chance that any of those guns hits."""
    kinds, whole = GUNS & ~NEEDLES, damage_at_will(ship, bearing)
    if whole < volley_mean(ship, bearing, kinds) / MEAN_SCALE:  # one fire control cannot direct them all
        kinds = max(BEAMS, kinds & ~BEAMS, key=lambda each: volley_mean(ship, bearing, each))
    guns = (ship.models[each.model] for each in ship.systems if mean_of(ship, each, bearing, kinds))
    return 1 - math.prod(_chance_to_miss(gun, bearing) for gun in guns)


def _chance_to_miss(gun: Gun, bearing: Bearing) -> float:
    figure = gun.figures[band_of(gun, bearing.inches)]
    if gun.mechanism in (Mechanism.TO_HIT, Mechanism.FUSION):
        return (figure - 1) / 6
    screens = screens_against(gun, bearing.screens, bearing.advanced_screens)
    return math.pow(sum(score_of(gun, face, screens) == 0 for face in range(1, 7)) / 6, figure)


@rule
def most_mean(ship: Ship, bearing: Bearing, kinds: int) -> int:
    """Return a bound that is no less than volley_mean, and much quicker."""
    if kinds == NEEDLES or not ship.has_plain_guns:
        return ANY_AMOUNT // MEAN_SCALE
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
            ship.is_changed |= weapon.load != ENDLESS
            note_harm(battle, target, ship.side, fire_gun(battle, ship, weapon, bearing))
            fired += 1
    for together in row(CONTROLLED_TOGETHER, ship.edition):
        bearing.controlled |= together if fired > 0 and together & kinds != 0 else 0
    return fired


@rule
def fire_gun(battle: BattleState, ship: Ship, weapon: System, bearing: Bearing) -> int:
    """Return the damage rolled."""
    target, gun, inches = battle.ships[bearing.target], ship.models[weapon.model], bearing.inches
    figure, damage = gun.figures[band_of(gun, inches)], 0
    screens = screens_through_dust(ship.edition, screens_of(target)) if bearing.in_dust else screens_of(target)
    screens = screens_against(gun, screens, target.advanced_screens)
    if gun.mechanism == Mechanism.NEEDLE:
        for _ in range(figure):
            fire_needle(battle, ship, weapon, target, inches)
    elif gun.mechanism in (Mechanism.TO_HIT, Mechanism.FUSION):
        is_hit = roll(battle.dice, 6) >= figure
        if is_hit and gun.mechanism == Mechanism.FUSION:
            damage = roll_beams(battle.dice, gun, target, figure, screens, 0)[0]
        elif is_hit:
            damage = roll_hits(battle.dice, gun, target, 1, outer_layer(target), screens)
        emit(battle.log, TorpedoFired(ship.id, target.id, inches, figure, damage, weapon.kind, own_name(weapon)))
    else:
        damage, ones = roll_beams(battle.dice, gun, target, figure, screens, 0)
        emit(battle.log, BeamFired(ship.id, target.id, weapon.kind, inches, screens, damage, own_name(weapon)))
        if gun.burns_out and ones > 1:
            knock_out(weapon)
            ship.is_changed = True
            emit(battle.log, BurntOut(ship.id, weapon.kind, own_name(weapon)))
        if gun.mechanism == Mechanism.EMP:
            send_pulses(battle.orders[ship.id], target, damage)
    return damage
