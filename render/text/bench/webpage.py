"""This module writes a batch or a sweep as one web page, which needs no other file and runs no script."""

import itertools
from collections.abc import Sequence
from typing import Any

import jinja2

from render.text.batch import battles_to_watch, fairness, why_it_stopped
from render.text.bench.sweep import Subject, sweep_failures, sweep_table, verdict
from render.text.bench.words import Opener, on_seeds, seen_in, span, under
from render.text.page import figure
from render.text.webpages import sealed_page
from sim.batch.summary import Bin, Summary
from sim.batch.sweep import Sweep
from sim.core.scenario import Scenario
from sim.core.status import Status

MOST_LABELS = 10  # along a chart's foot


def batch_page(scenario: Scenario, summary: Summary, opener: Opener) -> str:
    sides = under(scenario.sides, list(summary.commanders.values()))
    return render_page(
        "bench/batch.html",
        scenario,
        summary=summary,
        subtitle=f"{on_seeds(summary.battles, summary.seed)}; {sides}",
        verdict=fairness(scenario, summary),
        stop=why_it_stopped(summary),
        winners=[winner for winner, count in summary.winners.items() if count or winner in scenario.contenders],
        statuses=[each.word for each in Status if any(each.word in unit.status for unit in summary.units)],
        watch=battles_to_watch(summary, opener),
        scale=_scale,
    )


def sweep_page(sweep: Sweep, subject: Subject) -> str:
    scenario, points = subject.swept.scenario, sweep.points
    low, high = points[0].value, points[-1].value
    return render_page(
        "bench/sweep.html",
        scenario,
        sweep=sweep,
        subject=subject,
        verdict=verdict(sweep, subject),
        table=sweep_table(sweep, subject),
        winners=seen_in((point.rates for point in points), scenario.contenders),
        across=lambda value: round(100 * (value - low) / (high - low), 2),
        every=-(-len(points) // (MOST_LABELS + 1)),
        failures=[text.plain for text in sweep_failures(sweep, subject)],
    )


def _scale(bins: Sequence[Bin]) -> tuple[int, int, int, set[str]]:
    """Return a histogram's top, which is a round count, its bins' width, the bins to a label, and its winners."""
    tallest, width = max(sum(each.winners.values()) for each in bins), bins[0].below - bins[0].at_least
    tops = (lead * 10**power for power in itertools.count() for lead in (2, 4, 6, 8, 10, 12, 16))
    every = next(n for n in (1, 2, 4, 5, 10) if len(bins) <= MOST_LABELS * n and (n != 4 or str(width)[0] == "5"))
    return next(top for top in tops if top >= tallest), width, every, {name for each in bins for name in each.winners}


def render_page(name: str, scenario: Scenario, **facts: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("render.text", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    numbers = {name: n for n, name in enumerate(scenario.sides)} | {
        name: scenario.leader_of(name) for name in scenario.contenders
    }
    environment.filters |= {
        "figure": figure,
        "span": span,
        "share": "{:.1%}".format,
        "percent": lambda share: f"{100 * share:.2f}%",
        "colour": lambda winner: f"side{numbers[winner]}" if winner in numbers else winner,
    }
    return sealed_page(environment.get_template(name).render(scenario=scenario, **facts))
