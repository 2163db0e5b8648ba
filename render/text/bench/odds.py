"""This module writes a record's odds, in words and as JSON."""

from typing import Any

import attrs
from rich.text import Text

from render.text.bench.words import (
    chart_key,
    failure_lines,
    in_points,
    rates_json,
    seen_in,
    tug_of_war,
    under,
    whose,
    with_commanders,
)
from render.text.page import Page, columns, line
from render.text.report import seed_in_words
from render.text.report import verdict as ending
from sim.batch.chunks import DRAWN, UNFINISHED
from sim.batch.odds import SAFE, Odds
from sim.core.names import counted, listed
from sim.core.victory import BOTH
from sim.files.records import Record

ROUGH = 0.1
CHANCES_OF = {DRAWN: "the chance of a draw", BOTH: "the chance that both win", UNFINISHED: "the chance of no end"}


def verdict(odds: Odds, record: Record) -> str:
    sides, swing, last = record.scenario.contenders, odds.swing, len(odds.turns) - 1
    if odds.result is None or odds.decided is None:
        chances = listed(f"{side} has a chance of {odds.chances(side)[-1]:.0%}" for side in sides)
        words = f"Under these bots, {_after(last)}, {chances}."
    else:
        losers = [side for side in sides if side != odds.result]
        subject = f"{listed(losers)} had lost" if odds.result in sides else "the result was settled"
        safe = f"{_chance_of(odds.result)} never again fell below {SAFE:.0%}"
        if odds.decided == 0:
            words = (
                f"Under these bots {subject} from the set-up: {_chance_of(odds.result)} never fell below {SAFE:.0%}."
            )
        elif odds.decided == last:
            before = f"{_chance_of(odds.result)} was only {odds.chances(odds.result)[-2]:.0%}"
            words = f"Under these bots the battle was open until its last turn, {last}, before which {before}."
        else:
            words = f"Under these bots {subject} by the end of turn {odds.decided}: {safe}."
    if swing is not None:
        moved = f"took {_chance_of(swing.winner)} from {swing.before:.0%} to {swing.after:.0%}"
        words += f" The biggest swing was turn {swing.turn}, which {moved}."
    return with_commanders(words, record.scenario.sides, odds.commanders) + " With so few play-outs, this is rough." * (
        odds.margin > ROUGH
    )


def odds_report(odds: Odds, record: Record) -> Page:
    sides = record.scenario.sides
    winners = seen_in(odds.turns, record.scenario.contenders)
    rows: list[list[str | Text]] = [
        [
            str(turn or "Set-up"),
            *(f"{rates.winners[winner] / rates.battles:.0%}" for winner in winners),
            tug_of_war(rates, record.scenario),
        ]
        for turn, rates in enumerate(odds.turns)
    ]
    return [
        line((record.scenario.title, "bold"), f"{seed_in_words(record)}. ", ending(record)),
        line(f"{counted(odds.play_outs, 'play-out')} from each position, with {under(sides, odds.commanders)}"),
        *([line(f"It was fought with {under(sides, record.commanders)}")] * (odds.commanders != record.commanders)),
        line(f"Every chance is known to within {in_points(odds.margin)}, at 95%"),
        line(),
        *columns(["After turn", *winners, chart_key(record.scenario)], rows, ">" * (1 + len(winners)) + "<"),
        *failure_lines((f"{_after(turn)}, ", each) for turn, rates in enumerate(odds.turns) for each in rates.failures),
        line(),
        line((verdict(odds, record), "bold")),
    ]


def odds_json(odds: Odds, record: Record) -> dict[str, Any]:
    turns = [
        {"turn": turn, "chances": {winner: count / rates.battles for winner, count in rates.winners.items()}}
        | rates_json(rates)
        for turn, rates in enumerate(odds.turns)
    ]
    if odds.result is not None:  # it is no estimate
        turns[-1]["intervals"] = {winner: (count, count) for winner, count in odds.turns[-1].winners.items()}
    return {
        "scenario": record.scenario.name,
        "battles": odds.play_outs,
        "seed": odds.seed,
        "engine": odds.engine,
        "commanders": dict(zip(record.scenario.sides, odds.commanders, strict=True)),
        "turns": turns,
        "result": odds.result,
        "decided": odds.decided,
        "swing": odds.swing and attrs.asdict(odds.swing),
        "verdict": verdict(odds, record),
    }


def _after(turn: int) -> str:
    return f"after turn {turn}" if turn else "after the set-up"


def _chance_of(winner: str) -> str:
    return CHANCES_OF.get(winner, f"{whose(winner)} chance")
