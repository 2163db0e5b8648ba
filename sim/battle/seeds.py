"""This module checks the seed that was given, or draws one."""

import secrets

from sim.core.dice import MAX_SEED
from sim.core.problems import refusal

DRAWN_SEEDS = 1_000_000
"""A drawn seed is below this, to be easy to type again."""


def pick_seed(seed: int | None, count: int = 1) -> int:
    """Return the first of `count` seeds in a row."""
    if seed is None:
        return secrets.randbelow(DRAWN_SEEDS)
    if not 0 <= seed <= MAX_SEED - count + 1:
        raise refusal(f"the seed is out of range; expected a whole number from 0 to {MAX_SEED - count + 1}")
    return seed
