"""This module writes a sweep, in words and as JSON."""

import math
from typing import Any

import attrs
from rich.text import Text

from render.text.bench.words import (
    chart_key,
    failure_lines,
    on_seeds,
    rates_json,
    seen_in,
    signed_span,
    too_few,
    tug_of_war,
    under,
    whose,
    with_commanders,
)
from render.text.page import Page, columns, figure, line
from sim.batch.parameters import SweptValue
from sim.batch.sweep import Crossing, Sweep
from sim.core.names import counted, listed

MOST_PLACES = 8


@attrs.frozen
class Subject:
    """This is what was swept."""

    swept: SweptValue
    adds: bool
    commanders: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"the change in {self.swept.path}" if self.adds else self.swept.path

    def shown(self, value: float) -> str:
        return "+" * (self.adds and value > 0) + figure(value)

    def notes(self, sweep: Sweep) -> list[str]:
        places = self.swept.places
        more = [f"{len(places) - MOST_PLACES} more"] if places[MOST_PLACES:] else []
        sides = under(self.swept.scenario.sides, self.commanders)
        return [
            f"{on_seeds(sweep.battles, sweep.seed, ' at each value')}; {sides}",
            f"It changes {counted(len(places), 'place')}: {'; '.join(places[:MOST_PLACES] + more)}",
        ]


def verdict(sweep: Sweep, subject: Subject) -> str:
    unclear = sweep.unclear
    if len(unclear) == len(sweep.points):
        return too_few(sweep.battles, "who leads at any value")
    doubt = too_few(sweep.battles, f"who leads at {listed(map(subject.shown, unclear), 'or')}")
    findings = _findings(sweep, subject) + f" {doubt}" * bool(unclear)
    return with_commanders(findings, subject.swept.scenario.sides, subject.commanders)


def _findings(sweep: Sweep, subject: Subject) -> str:
    even, shown, unclear = sweep.even, subject.shown, sweep.unclear
    points = [point for point in sweep.points if point.value not in unclear]
    if len(even) == len(points):
        return f"Under these bots neither {sweep.side} nor {sweep.rival} has a lead that shows, at any value tried."
    level = f" No lead shows at {listed(map(shown, even), 'or')}." if even else ""
    if sweep.crossings:
        places = listed(
            f"about {shown(_rounded(each))} (between {shown(each.between[0])} and {shown(each.between[1])})"
            for each in sweep.crossings
        )
        first = sweep.crossings[0].ahead_below
        other = sweep.rival if first == sweep.side else sweep.side
        sides = (
            f"{first} leads below that, and {other} above" if len(sweep.crossings) == 1 else f"{first} leads at first"
        )
        return f"Under these bots it is even where {subject.name} is {places}. {sides}.{level}"
    leader = sweep.leader_at(next(point for point in points if point.value not in even))
    if even:
        where = f"where {subject.name} is {listed(map(shown, even), 'or')}"
        return f"Under these bots it is even, as far as these battles can tell, {where}. Elsewhere {leader} leads."
    if unclear:
        return f"Under these bots {leader} leads at {listed(shown(point.value) for point in points)}."
    least = min(abs(point.lead) for point in points)
    closest = [point.value for point in points if abs(point.lead) == least]
    where = "at every value" if len(closest) == len(points) else f"at {listed(map(shown, closest))}"
    lead = f"{'lead' if len(closest) == len(points) else 'least lead'} is {100 * least:.1f} points, {where}"
    return f"Under these bots it is never even in this range: {leader} always leads. Its {lead}."


def sweep_table(sweep: Sweep, subject: Subject) -> tuple[list[str], list[list[str]]]:
    """Return the table's header and its rows."""
    winners = seen_in((point.rates for point in sweep.points), subject.swept.scenario.contenders)
    rows = [
        [
            subject.shown(point.value),
            *(f"{point.rates.winners[winner] / sweep.battles:.1%}" for winner in winners),
            f"{100 * point.lead:+.1f}",
            signed_span(point.interval),
        ]
        for point in sweep.points
    ]
    return ["Change" if subject.adds else "Value", *winners, f"{whose(sweep.side)} lead", "95% interval"], rows


def sweep_report(sweep: Sweep, subject: Subject) -> Page:
    scenario, (header, cells) = subject.swept.scenario, sweep_table(sweep, subject)
    rows: list[list[str | Text]] = [
        [*row, tug_of_war(point.rates, scenario)] for row, point in zip(cells, sweep.points, strict=True)
    ]
    return [
        line((scenario.title, "bold"), f": a sweep of {subject.swept.path}"),
        *map(line, subject.notes(sweep)),
        line(),
        *columns([*header, chart_key(scenario)], rows, ">" * len(header) + "<"),
        *sweep_failures(sweep, subject),
        line(),
        line((verdict(sweep, subject), "bold")),
    ]


def sweep_failures(sweep: Sweep, subject: Subject) -> Page:
    return failure_lines(
        (f"at {subject.shown(point.value)}, ", each) for point in sweep.points for each in point.rates.failures
    )


def sweep_json(sweep: Sweep, subject: Subject) -> dict[str, Any]:
    scenario = subject.swept.scenario
    return {
        "scenario": scenario.name,
        "path": subject.swept.path,
        "places": subject.swept.places,
        "adds": subject.adds,
        "battles": sweep.battles,
        "seed": sweep.seed,
        "engine": sweep.engine,
        "commanders": dict(zip(scenario.sides, subject.commanders, strict=True)),
        "side": sweep.side,
        "rival": sweep.rival,
        "points": [
            {"value": point.value, "lead": point.lead, "interval": point.interval, **rates_json(point.rates)}
            for point in sweep.points
        ],
        "even": sweep.even,
        "unclear": sweep.unclear,
        "crossings": list(map(attrs.asdict, sweep.crossings)),
        "verdict": verdict(sweep, subject),
    }


def _rounded(crossing: Crossing) -> float:
    """Round a crossing to about a tenth of the span in which it lies."""
    return round(crossing.value, 1 - math.floor(math.log10(crossing.between[1] - crossing.between[0])))
