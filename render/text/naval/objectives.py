"""This module writes a naval battle's objectives: what each asks, and how it stands."""

from collections.abc import Iterator

from rich.text import Text

from render.text.names import side_name
from render.text.page import Page, columns, heading, line
from sim.battle.positions import objectives_after
from sim.core.view import ACHIEVED, FAILED, OPEN, ObjectiveView
from sim.files.records import Record
from sim.space.briefs import objective_in_words
from sim.space.scenario import NavalScenario

STYLES = {OPEN: "", ACHIEVED: "green", FAILED: "magenta"}


def objectives_brief(scenario: NavalScenario) -> Page:
    page = [
        line(
            side_name(scenario, each.side),
            ", ",
            (each.name, "italic"),
            " (secret)" * each.is_secret + f": {objective_in_words(scenario, each)}",
            indent=2,
        )
        for each in scenario.objectives
        if each.is_written
    ]
    return heading("Objectives") + page if page else []


def objectives_table(record: Record, turn: int = -1) -> Page:
    rows = [
        (each.name, _whose(record, each), Text(each.status, STYLES[each.status]), each.progress)
        for each in objectives_after(record, turn)
    ]
    return heading("Objectives") + columns(("Objective", "Side", "Stands", ""), rows, "<<<<") if rows else []


def objective_lines(record: Record, turn: int) -> list[Text]:
    """Return a line for each, for a page too narrow for the table."""
    views = objectives_after(record, turn) if record.scenario.has_written_objectives else []
    return [_in_a_line(record, each) for each in views]


def objective_news(record: Record, turn: int) -> Iterator[Text]:
    """Tell of each that has moved on in a turn. That the battle's end fails whatever was open is no news."""
    if turn > 0 and record.scenario.has_written_objectives:
        is_last = record.outcome is not None and turn == len(record.turns) - 1
        for before, now in zip(objectives_after(record, turn - 1), objectives_after(record, turn), strict=True):
            if now.progress != before.progress or (
                now.status != before.status and not (is_last and now.status == FAILED)
            ):
                yield _in_a_line(record, now)


def _in_a_line(record: Record, view: ObjectiveView) -> Text:
    status = (
        ()
        if view.status == OPEN
        else (" It ", (f"{'is' if view.status == ACHIEVED else 'has'} {view.status}", "bold"), ".")
    )
    return line(_whose(record, view), ", ", (view.name, "italic"), f": {view.progress}.", *status)


def _whose(record: Record, view: ObjectiveView) -> Text:
    return side_name(record.scenario, record.scenario.sides.index(view.side))
