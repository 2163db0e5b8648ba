"""This module covers our own Combat Results Table. A column is attack less defence, after every shift."""

import bisect
import functools

from sim.core.dice import chance_of

LOWEST, HIGHEST = -6, 14  # columns; one beyond either counts as it
SHAKEN = 14
STEP_LOSSES = (17, 22, 27, 32)
"""Twice the roll of 2d6, plus the column, must reach SHAKEN for a disruption roll, and these for each step."""


def within_table(column: int) -> int:
    return min(max(column, LOWEST), HIGHEST)


def result_of(column: int, roll: int) -> tuple[int, bool]:
    """Return the steps lost, and whether the target must roll for disruption."""
    total = 2 * roll + column
    return bisect.bisect_right(STEP_LOSSES, total), total >= SHAKEN


def chance_to_lose(least: int, column: int) -> float:
    """Return the chance of the result that takes this total, or of a worse."""
    return chance_of(-(-(least - within_table(column)) // 2))


@functools.cache
def expected_steps(column: int) -> float:
    return sum(chance_to_lose(least, column) for least in STEP_LOSSES)
