"""The intervals hold the truth 19 times in 20."""

import itertools
import math
from collections import Counter

import pytest

from sim import run_batch
from sim.batch.chunks import job_for
from sim.batch.comparison import compare_jobs
from sim.batch.execution import RunOptions
from sim.batch.statistics import interval, is_look, lead_interval, margin, most_battles_for, next_look
from tests.benchkit import ONE_SHOT, shooting


@pytest.mark.parametrize(
    ("count", "total", "ends"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))]
)
def test_wilsons_interval(count, total, ends):
    assert interval(count, total) == pytest.approx(ends, abs=1e-4)


def holds(ends, truth):
    return ends[0] <= truth <= ends[1]


def about_95_in_100(hits):
    """Within three standard errors, so that an interval that is too wide fails too."""
    return sum(hits) / len(hits) == pytest.approx(0.95, abs=3 * math.sqrt(0.95 * 0.05 / len(hits)))


@pytest.mark.compiled
@pytest.mark.parametrize("goal", [{"battles": 100}, {"precision": 0.1}], ids=str)
def test_batches_cover_known_odds(goal):
    scenario, how = shooting(), {"engine": "compiled", "jobs": 1, **ONE_SHOT, **goal}
    assert about_95_in_100(
        [holds(run_batch(scenario, seed=1000 * n, **how).intervals["Tsarist"], 1 / 3) for n in range(200)]
    )


@pytest.mark.compiled
def test_comparisons_cover_a_known_difference():
    jobs = tuple(job_for(shooting(screens), (), ONE_SHOT["bots"], 1) for screens in (0, 1))
    found = [compare_jobs(jobs, "Tsarist", 100, 1000 * n, RunOptions(jobs=1, engine="compiled")) for n in range(80)]
    assert about_95_in_100([holds(each.difference.interval, 1 / 2 - 1 / 3) for each in found])
    assert {each.only[1] for each in found} == {0}  # the same die, so a screen never helps the gun


@pytest.mark.parametrize("truth", [0.02, 0.1, 1 / 3, 0.5])
def test_stopping_when_precise_keeps_the_coverage(truth):
    """Exactly, over every sequence of results."""
    precision, covered, going = 0.05, 0.0, [1.0]
    for battles in range(1, most_battles_for(precision) + 1):
        going = [(1 - truth) * lost + truth * won for lost, won in zip([*going, 0], [0, *going], strict=True)]
        for wins in range(battles + 1) if is_look(battles) else ():
            if margin([wins, battles - wins], battles) <= precision:
                covered, going[wins] = covered + going[wins] * holds(interval(wins, battles), truth), 0
    assert (sum(going), 0.935 < covered < 0.98) == (0, True)


@pytest.mark.parametrize(("ahead", "behind"), [(0.25, 0.25), (0.3, 0.1), (0.1, 0.02), (0.6, 0.4)])
def test_the_interval_of_a_lead_has_its_coverage(ahead, behind):
    total, chances = 100, Counter()
    for a, b in itertools.product(range(total + 1), repeat=2):
        if a + b <= total:
            ways = math.comb(total, a) * math.comb(total - a, b)
            chance = ways * ahead**a * behind**b * max(0, 1 - ahead - behind) ** (total - a - b)
            chances[holds(lead_interval(a, b, total), ahead - behind)] += chance
    assert chances[True] == pytest.approx(0.95, abs=0.015)


def test_the_counts_at_which_precision_is_judged():
    assert [next_look(n) for n in (0, 10, 999, 1000, 1050, 9999, 10_000)] == [10, 20, 1000, 1100, 1100, 10_000, 11_000]
