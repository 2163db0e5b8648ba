"""This module rolls a weapon's hits on a ship, and the damage of each."""

from sim.core.dice import Dice, roll
from sim.core.rule import rule
from sim.fullthrust.rules.armour import outer_layer, take_hit
from sim.fullthrust.rules.rows import BEAM_DAMAGE, PLASMA_DAMAGE, Gun, Mechanism, Piercing
from sim.fullthrust.rules.weapons import speed_factor
from sim.fullthrust.state.ship import Ship


@rule
def roll_beams(dice: Dice, gun: Gun, target: Ship, count: int, screens: int, bonus: int) -> tuple[int, int]:
    """Return the damage, or an EMP's hits, and how many dice showed 1.

    Each 6 may earn another die, without limit, which screens do not stop and which begins a layer of armour deeper.
    """
    layer, hits, sixes, ones = outer_layer(target), 0, 0, 0
    for _ in range(count):
        face = roll(dice, 6)
        hits += score_of(gun, min(6, face + bonus), screens)
        sixes, ones = sixes + (1 if face == 6 else 0), ones + (1 if face == 1 else 0)
    damage, depth = roll_hits(dice, gun, target, hits, layer, 0), 1
    while sixes > 0 and gun.rerolls:
        face = roll(dice, 6)
        damage += roll_hits(dice, gun, target, score_of(gun, face, 0), layer - depth, 0)
        sixes, depth = (sixes, depth + 1) if face == 6 else (sixes - 1, 1)
    return damage, ones


@rule
def score_of(gun: Gun, face: int, screens: int) -> int:
    return PLASMA_DAMAGE[screens][face - 1] if gun.mechanism == Mechanism.PLASMA else BEAM_DAMAGE[screens][face - 1]


@rule
def roll_hits(dice: Dice, gun: Gun, target: Ship, hits: int, layer: int, blunted: int) -> int:
    """Return their damage, with so much taken off each die."""
    if gun.mechanism == Mechanism.EMP:
        return hits
    total = 0
    for _ in range(hits):
        points = gun.points * speed_factor(gun, target.speed)
        for _ in range(gun.dice):
            points += max(0, roll(dice, gun.sides) - blunted)
        points *= 2 if gun.doubles_on > 0 and roll(dice, 6) <= gun.doubles_on else 1
        take_hit(target, points, layer, gun.piercing)
        total += points
    return total


@rule
def hit_by_warhead(target: Ship, points: int, dice: int) -> int:
    """Advanced screens take a point a level off each die of a missile or a torpedo. Return what is left."""
    left = max(0, points - dice * target.advanced_screens)
    take_hit(target, left, outer_layer(target), Piercing.SEMI)
    return left
