"""This module holds the odds of Destiny's rolls."""

import functools
import itertools

from sim.core.dice import chance_of
from sim.ground.profiles.destiny.hardware import Group

STATIC_ROLL = 7
MISSILES_HIT_ON = 3  # or less, for so much damage


@functools.cache
def chance_to_win(lead: int, is_static: bool = False) -> float:
    """Return the chance of an attacker whose modifiers are so much better than the defender's. It wins a tie."""
    if is_static:
        return chance_of(STATIC_ROLL - lead)
    return sum(chance_of(a + b - lead) for a, b in itertools.product(range(1, 7), repeat=2)) / 36


@functools.cache
def mean_damage(group: Group) -> float:
    throws = list(itertools.product(range(1, 7), repeat=group.missile_dice))
    totals = (group.damage + sum(face for face in faces if face <= MISSILES_HIT_ON) for faces in throws)
    return sum(min(group.most, total) for total in totals) / len(throws)
