"""This module covers 95% intervals, and when a batch knows enough to stop."""

import math
from collections.abc import Iterable

Z_95 = 1.959963984540054
LEAST_STRIDE = 10
FEWEST_FOR_A_LEAD = 10  # battles
NARROW = 0.1
"""A lead must be known to within this for two sides to be called even."""

Interval = tuple[float, float]


def interval(count: int, total: int) -> Interval:
    """Return Wilson's 95% interval for a rate, which stays honest near 0 and 1."""
    spread = Z_95 * Z_95
    middle = (count + spread / 2) / (total + spread)
    half = Z_95 * math.sqrt(count * (total - count) / total + spread / 4) / (total + spread)
    return (middle - half if count else 0.0), (middle + half if count < total else 1.0)


def margin(counts: Iterable[int], total: int) -> float:
    """Return the furthest that any of these rates lies from an end of its interval."""
    return max(abs(end - count / total) for count in counts for end in interval(count, total))


def lead_interval(ahead: int, behind: int, total: int, z: float = Z_95) -> Interval:
    """Return the interval for (ahead - behind) / total, where each trial counts for one, for the other or for neither.

    It is Bonett and Price's interval for paired proportions: Wald's, with one trial added to each count.
    """
    gained, lost = (ahead + 1) / (total + 2), (behind + 1) / (total + 2)
    half = z * math.sqrt((gained + lost - (gained - lost) ** 2) / (total + 2))
    return max(-1.0, gained - lost - half), min(1.0, gained - lost + half)


def sign_of(ends: Interval, battles: int) -> int:
    """Return 0 if the interval holds zero, or if it rests on too few battles to be trusted."""
    return (ends[0] > 0) - (ends[1] < 0) if battles >= FEWEST_FOR_A_LEAD else 0


def is_even(ends: Interval) -> bool:
    return ends[0] <= 0 <= ends[1] and ends[1] - ends[0] <= 2 * NARROW


def battles_to_tell() -> int:
    """Return a count at which every interval of a lead either shows it, or is narrow."""
    return 100 * math.ceil((Z_95 / NARROW) ** 2 / 100)


def next_look(battles: int) -> int:
    """Return the next count at which precision is judged: 10, 20 ... 990, 1,000, 1,100 ... 9,900, 10,000, 11,000.

    They do not depend on how the seeds are shared out, so neither does where a batch stops.
    """
    stride: int = max(LEAST_STRIDE, 10 ** (len(str(battles)) - 2))
    return (battles // stride + 1) * stride


def is_look(battles: int) -> bool:
    return battles > 0 and next_look(battles - 1) == battles


def most_battles_for(precision: float) -> int:
    """Return a count at which any rates at all are known that closely: no margin is over z / (2 sqrt n)."""
    return next_look(math.ceil((Z_95 / (2 * precision)) ** 2) + LEAST_STRIDE)
