"""A race finds the best of some choices. It tries all on the same dice, and drops the worse half in each round.

This is Sequential Halving (Karnin, Koren and Somekh, 2013), with a holder that runs in every round.
"""

import math
import statistics
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def race(
    holder: T,
    entrants: Sequence[T],
    play_outs: int,
    fresh_seeds: Callable[[int], range],
    worths_of: Callable[[T, range], list[float]],
    sure: float,
) -> T:
    """The winner must beat the holder by `sure` standard errors."""
    worths = {each: list[float]() for each in (holder, *entrants)}
    running = [each for each in worths if each != holder]
    rounds = math.ceil(math.log2(max(2, len(running))))
    for _ in range(rounds if running else 0):
        seeds = fresh_seeds(max(1, play_outs // rounds // (len(running) + 1)))
        for each in (holder, *running):
            worths[each] += worths_of(each, seeds)
        differing = (each for each in running if worths[each] != worths[holder])
        running = sorted(differing, key=lambda each: -math.fsum(worths[each]))[: (len(running) + 1) // 2]
        if not running:
            break
    if not running or len(worths[holder]) < 2:
        return holder
    gains = [new - old for new, old in zip(worths[running[0]], worths[holder], strict=True)]
    mean = statistics.fmean(gains)
    variance = math.fsum((gain - mean) * (gain - mean) for gain in gains) / (len(gains) - 1)
    return running[0] if mean > sure * math.sqrt(variance / len(gains)) else holder
