"""This module puts a turn into a few lines, for a player who has just watched it."""

from collections.abc import Iterable

from rich.text import Text

from render.chart.fire import Barrage
from render.chart.marks import Mark, Turning
from render.text.names import side_name, unit_name
from render.text.naval.objectives import objective_news
from render.text.page import Page, joined, line
from render.text.telling import some_of
from sim.files.records import Record


def barrage_in_words(record: Record, barrage: Barrage) -> Text:
    name = unit_name(record.scenario, barrage.target)
    firers = joined(some_of([unit_name(record.scenario, each) for each in barrage.firers], "others"))
    if not barrage.damage:
        return line(name, " is unharmed by ", firers, ".")
    end = (", and ", ("is destroyed", "bold")) if barrage.is_fatal else ()
    return line(name, " takes ", (str(barrage.damage), "bold"), " from ", firers, *end, ".")


def announcements(record: Record, marks: Iterable[Mark]) -> Page:
    """The dearest unit comes first."""
    marks, page = sorted(marks, key=lambda mark: -record.units[mark.unit].points), Page()
    for kind in Turning:
        if names := [unit_name(record.scenario, mark.unit) for mark in marks if mark.kind == kind]:
            page.append(line(joined(some_of(names, "others")), " ", (kind.value[len(names) > 1], "bold"), "."))
    return page


def summary(record: Record, turn: int, marks: Iterable[Mark], barrages: Iterable[Barrage]) -> Page:
    taken = [0] * len(record.scenario.sides)
    for each in barrages:
        taken[record.units[each.target].side] += each.damage
    harm = [line(side_name(record.scenario, side), f" {points}") for side, points in enumerate(taken) if points]
    fire = line("Damage taken from fire: ", joined(harm, ", "), ".") if harm else Text("No fire did any harm.", "dim")
    return [*announcements(record, marks), fire, *objective_news(record, turn)]
