"""This module writes a batch's summary."""

from rich.text import Text

from render.text.bench.words import (
    Opener,
    failure_lines,
    in_points,
    on_seeds,
    signed_span,
    span,
    too_few,
    with_commanders,
)
from render.text.names import level_in_words, unit_name
from render.text.page import Page, columns, figure, heading, line
from sim.batch.chunks import DRAWN
from sim.batch.statistics import is_even, lead_interval, sign_of
from sim.batch.summary import Summary
from sim.batch.tally import Example
from sim.core.names import counted
from sim.core.scenario import Scenario
from sim.core.status import Status
from sim.core.victory import Outcome

BAR_WIDTH = 30


def batch_report(scenario: Scenario, summary: Summary, opener: Opener) -> Page:
    def share(count: int) -> str:
        return f"{count / summary.battles:.1%}" if count else "-"

    def bar(count: int) -> str:
        return "#" * round(BAR_WIDTH * count / summary.battles)

    page = [
        line((scenario.title, "bold"), f": {on_seeds(summary.battles, summary.seed)}"),
        line(f"{summary.seconds:.2f} s on the {summary.engine} engine; {summary.mean_turns:.1f} turns a battle"),
        line(why_it_stopped(summary)),
    ]
    winners = [
        (winner, f"{count:,}", share(count), span(summary.intervals[winner]), bar(count))
        for winner, count in summary.winners.items()
        if count or winner in scenario.contenders
    ]
    page += heading("Winners") + columns(("Winner", "Battles", "Rate", "95% interval", ""), winners, "<>>><")
    page += [line(), line(fairness(scenario, summary))]
    for title, column, counts in (("Victory levels", "Level", summary.levels), ("Endings", "Reason", summary.reasons)):
        rows = [(name, f"{count:,}", share(count), bar(count)) for name, count in counts.items()]
        page += heading(title) + columns((column, "Battles", "Rate", ""), rows, "<>><") if rows else []
    done = [
        (each.name, each.side, f"{each.achieved:,}", share(each.achieved), bar(each.achieved))
        for each in summary.objectives
    ]
    page += (
        heading("Objectives") + columns(("Objective", "Side", "Achieved", "Rate", ""), done, "<<>><") if done else []
    )
    seen = [status.word for status in Status if any(status.word in unit.status for unit in summary.units)]
    fates: list[tuple[str | Text, ...]] = [
        (unit_name(scenario, number), f"{unit.mean_damage:.1f}", *(share(unit.status.get(word, 0)) for word in seen))
        for number, unit in enumerate(summary.units)
    ]
    header = (scenario.vocabulary.noun.capitalize(), "Mean damage", *map(str.capitalize, seen))
    page += heading("Fates") + columns(header, fates, "<" + ">" * (len(header) - 1))
    page += heading("Order lines that never took effect") if summary.unused_orders else []
    page += [line(f"{each.file}:{each.line}: {each.text}", indent=2) for each in summary.unused_orders]
    page += heading("Battles to watch") if summary.typical else []
    for words, command in battles_to_watch(summary, opener):
        page += [line(words, indent=2), line(command, indent=4)]
    return page + failure_lines(("", each) for each in summary.failures)


def fairness(scenario: Scenario, summary: Summary) -> str:
    return with_commanders(_fairness(scenario, summary), scenario.sides, summary.commanders.values())


def _fairness(scenario: Scenario, summary: Summary) -> str:
    """Say how fair the battle is between the sides that won most and least."""
    first, *_, second = sorted(scenario.contenders, key=lambda side: -summary.winners[side])
    wins = summary.winners[first], summary.winners[second]
    ends = lead_interval(*wins, summary.battles)
    lead = f"{100 * (wins[0] - wins[1]) / summary.battles:.1f} points ({signed_span(ends)}, at 95%)"
    if sign_of(ends, summary.battles):
        return f"Under these bots it favours {first}, which leads {second} by {lead}."
    if not is_even(ends):
        return too_few(summary.battles, "whether it is fair")
    if not any(wins):
        return "Under these bots no side ever won outright."
    return f"Under these bots it is even, as far as these battles can tell: {first} leads {second} by {lead}."


def why_it_stopped(summary: Summary) -> str:
    known = f"every win rate is known to within {in_points(summary.margin)}, at 95%"
    if summary.precision is None:
        return f"It stopped after the {counted(summary.battles, 'battle')} asked for: {known}."
    wanted = f"the precision of {counted(100 * summary.precision, 'point')}"
    if summary.stopped == "precision":
        return f"It stopped on reaching {wanted}: {known}."
    return f"It stopped at the limit of {counted(summary.battles, 'battle')}, short of {wanted}: {known}."


def battles_to_watch(summary: Summary, opener: Opener) -> list[tuple[str, str]]:
    """Return what each battle is, and the command that opens it."""
    return [
        (
            f"{what}: {_in_words(each)}, with a score of {figure(each.score)} after {counted(each.turns, 'turn')}",
            opener(each.seed),
        )
        for what, each in (("A typical battle", summary.typical), ("The biggest upset", summary.upset))
        if each is not None
    ]


def _in_words(example: Example) -> str:
    return level_in_words(Outcome(None if example.winner == DRAWN else example.winner, example.level, 0, ""))
