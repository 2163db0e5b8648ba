"""This module writes a comparison, in words and as JSON."""

from collections.abc import Sequence
from typing import Any

import attrs

from render.text.bench.words import (
    Opener,
    failure_lines,
    on_seeds,
    rates_json,
    seen_in,
    signed_span,
    span,
    too_few,
    under,
    whose,
    with_commanders,
)
from render.text.page import Page, columns, heading, line
from sim.batch.chunks import Job
from sim.batch.comparison import Comparison
from sim.batch.statistics import is_even
from sim.core.names import counted
from sim.core.scenario import Scenario
from sim.space.scenario import NavalScenario

LETTERS = ("A", "B")


@attrs.frozen
class Entrant:
    name: str
    job: Job
    opener: Opener


def verdict(comparison: Comparison, entrants: Sequence[Entrant]) -> str:
    """It names those who commanded both times, since the others are what was compared."""
    first, second = (
        dict(zip(each.job.scenario.sides, each.job.commanders.descriptions, strict=True)) for each in entrants
    )
    same = {side: commander for side, commander in first.items() if second.get(side) == commander}
    findings = _findings(comparison, [each.name for each in entrants])
    return with_commanders(findings, list(same), same.values()) if same else findings


def _findings(comparison: Comparison, names: Sequence[str]) -> str:
    side, difference, better = comparison.side, comparison.difference, comparison.better
    if better is None and not is_even(difference.interval):
        return too_few(comparison.battles, f"whether {side} does better with {names[0]} or with {names[1]}")
    if comparison.identical == comparison.battles:
        return "Under these bots there is no difference: every seed gave the same result both ways."
    low, high = (100 * end for end in difference.interval)
    if better is None:
        return (
            f"Under these bots no difference shows in how often {side} wins. With {names[0]} it is between "
            f"{-low:.1f} points less and {high:.1f} more than with {names[1]}, at 95%; more battles would narrow that."
        )
    least, most = sorted((abs(low), abs(high)))
    return (
        f"Under these bots {side} does better with {names[better]} than with {names[1 - better]}: it wins "
        f"{100 * abs(difference.value):.1f} points more often ({least:.1f} to {most:.1f}, at 95%)."
    )


def comparison_report(comparison: Comparison, entrants: Sequence[Entrant]) -> Page:
    side, battles, scenarios = comparison.side, comparison.battles, [each.job.scenario for each in entrants]
    title = " and ".join(dict.fromkeys(scenario.title for scenario in scenarios))
    page = [line((title, "bold"), f": {on_seeds(battles, comparison.seed, ' each way')}")]
    for letter, each in zip(LETTERS, entrants, strict=True):
        page.append(
            line(f"{letter} is {each.name}: {under(each.job.scenario.sides, each.job.commanders.descriptions)}")
        )
    rows = [
        [winner, *(cell for rates in comparison.rates for cell in _cells(rates.winners, rates.intervals, winner))]
        for winner in seen_in(comparison.rates, list(dict.fromkeys(scenarios[0].sides + scenarios[1].sides)))
    ]
    page += heading("Winners") + columns(("Winner", "A", "95% interval", "B", "95% interval"), rows, "<>>>>")
    gap, score = comparison.difference, comparison.score
    rows = [[f"{whose(side)} win rate, in points", f"{100 * gap.value:+.1f}", signed_span(gap.interval)]]
    rows += [[_score_in_words(scenarios), f"{score.value:+,.1f}", signed_span(score.interval, 1)]] if score else []
    page += heading("Seed by seed") + columns(("", "A less B", "95% interval"), rows, "<>>")
    for letter, count, seed in zip(LETTERS, comparison.only, comparison.examples, strict=True):
        if seed is not None:
            page.append(line(f"{side} won {counted(count, 'seed')} only with {letter}. The first, each way:", indent=2))
            page += [line(each.opener(seed), indent=4) for each in entrants]
    page += failure_lines(
        (f"{letter}, ", each)
        for letter, rates in zip(LETTERS, comparison.rates, strict=True)
        for each in rates.failures
    )
    return [*page, line(), line((verdict(comparison, entrants), "bold"))]


def comparison_json(comparison: Comparison, entrants: Sequence[Entrant]) -> dict[str, Any]:
    return {
        "battles": comparison.battles,
        "seed": comparison.seed,
        "engine": comparison.engine,
        "side": comparison.side,
        **{
            letter.lower(): {
                "name": each.name,
                "scenario": each.job.scenario.name,
                "commanders": dict(zip(each.job.scenario.sides, each.job.commanders.descriptions, strict=True)),
                "sole_wins": only,
                **rates_json(rates),
            }
            for letter, each, rates, only in zip(LETTERS, entrants, comparison.rates, comparison.only, strict=True)
        },
        "difference": comparison.difference.value,
        "interval": comparison.difference.interval,
        "score": comparison.score and {"difference": comparison.score.value, "interval": comparison.score.interval},
        "identical": comparison.identical,
        "better": None if comparison.better is None else LETTERS[comparison.better].lower(),
        "verdict": verdict(comparison, entrants),
    }


def _score_in_words(scenarios: Sequence[Scenario]) -> str:
    favoured = {
        each.contenders[each.victory.scored_for] if isinstance(each, NavalScenario) else None for each in scenarios
    }
    return "Mean score" if None in favoured or len(favoured) > 1 else f"Mean score, where more favours {favoured.pop()}"


def _cells(winners: dict[str, int], intervals: dict[str, tuple[float, float]], winner: str) -> tuple[str, str]:
    if winner not in winners:
        return "", ""
    return f"{winners[winner] / sum(winners.values()):.1%}", span(intervals[winner])
