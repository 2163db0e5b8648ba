"""This module holds the tables for hitting and wounding, and their odds."""

FIREPOWER = (1, 1, 1, 2, 2, 3)
"""These are the hits, by the face of the firepower die. The first face also calls for an ammo test."""
USUAL_TOUGHNESS = 3


def need_to_wound(strength: int, toughness: int) -> int:
    if strength > toughness:
        return 2 if strength >= 2 * toughness else 3
    return 4 if strength == toughness else 6 if 2 * strength <= toughness else 5


def chance_on_a_die(need: int) -> float:
    """A 1 always fails."""
    return max(0, 7 - max(2, need)) / 6


def chance_to_hit(skill: int, modifier: int) -> float:
    """A shot that would need 7 or more takes a 6, and then the plain skill."""
    return chance_on_a_die(skill - modifier) or chance_on_a_die(skill) / 6


def chance_to_wound(strength: int, toughness: int) -> float:
    return chance_on_a_die(need_to_wound(strength, toughness))


def mean_hits(rapid_fire: int) -> float:
    return rapid_fire * sum(FIREPOWER) / len(FIREPOWER) or 1.0
