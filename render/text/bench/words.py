"""This module covers wording and figures that the bench's reports share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs
from rich.text import Text

from render.text.page import SIDE_STYLES, Page, heading, line
from sim.batch.statistics import Interval, battles_to_tell
from sim.batch.tally import Failure, Rates
from sim.core.names import counted, listed
from sim.core.scenario import Scenario

CHART_WIDTH = 40
MOST_FAILURES = 20
MARKS = "#=%@+ox*"  # by side, so that a chart can be read without colour

Opener = Callable[[int], str]
"""An opener takes a seed, and gives the command that shows its battle."""


def on_seeds(battles: int, seed: int, each: str = "") -> str:
    return f"{counted(battles, 'battle')}{each}, seeds {seed} to {seed + battles - 1}"


def span(ends: Interval) -> str:
    return "{:.1%} to {:.1%}".format(*ends)


def in_points(share: float) -> str:
    return f"{100 * share:.{2 if share < 0.1 else 1}f} points"


def signed_span(ends: Interval, scale: float = 100) -> str:
    return " to ".join(f"{scale * end:+,.1f}" for end in ends)


def too_few(battles: int, what: str) -> str:
    return f"Too few to tell {what}, with {counted(battles, 'battle')}: {battles_to_tell():,} would do."


def whose(name: str) -> str:
    return name + ("'" if name.endswith("s") else "'s")


def under(sides: Sequence[str], commanders: Sequence[str]) -> str:
    return listed(f"{side} under {commander}" for side, commander in zip(sides, commanders, strict=True))


def with_commanders(verdict: str, sides: Sequence[str], commanders: Iterable[str]) -> str:
    """Add who commanded, since a verdict holds only for them."""
    return f"{verdict} It holds for {under(sides, list(commanders))}." if "these bots" in verdict else verdict


def seen_in(rates: Iterable[Rates], sides: Sequence[str]) -> list[str]:
    """Return the sides, and then each other result that ever came about."""
    return list(dict.fromkeys([*sides, *(winner for each in rates for winner, count in each.winners.items() if count)]))


def tug_of_war(rates: Rates, scenario: Scenario) -> Text:
    """Draw the first side's share from the left, and the others' from the right."""
    sides = scenario.contenders
    order = [sides[0], *(winner for winner in rates.winners if winner not in sides), *reversed(sides[1:])]
    bar, reached = Text(), 0
    for winner in order:
        reached += rates.winners[winner]
        side = scenario.leader_of(winner) if winner in sides else None
        mark, style = (".", "dim") if side is None else (MARKS[side], SIDE_STYLES[side])
        bar.append(mark * (round(CHART_WIDTH * reached / rates.battles) - len(bar)), style)
    return bar


def chart_key(scenario: Scenario) -> str:
    return "  ".join(f"{MARKS[scenario.leader_of(name)]} {name}" for name in scenario.contenders)


def failure_lines(failures: Iterable[tuple[str, Failure]]) -> Page:
    """Each failure comes with words for where it happened, if there are several jobs."""
    every = list(failures)
    if not every:
        return []
    lines = [f"{where}seed {each.seed}: {each.error}" for where, each in every[:MOST_FAILURES]]
    lines += [f"and {len(every) - MOST_FAILURES:,} more, which --json lists"] if every[MOST_FAILURES:] else []
    title = f"{counted(len(every), 'battle')} raised an error, and counted as unfinished"
    return heading(title) + [line(text, indent=2) for text in lines]


def rates_json(rates: Rates) -> dict[str, Any]:
    return {"winners": rates.winners, "intervals": rates.intervals, "failures": list(map(attrs.asdict, rates.failures))}
