"""This module says what the panes say about a battle: the log, a summary, a record sheet and the briefing."""

import functools
from collections.abc import Callable, Container, Sequence

from rich.text import Text

from render.chart.fire import Barrage
from render.chart.news import barrage_in_words, summary
from render.text.names import unit_name
from render.text.naval.objectives import objective_lines
from render.text.page import line
from render.text.scenario import briefing
from render.text.sheet import Gauge, Sheet, section
from render.text.styles import style_of
from render.window.panels.diagram import diagram
from render.window.panels.rows import GAP, Action, Row
from render.window.playback import Playback
from sim.battle.clashes import Clash, clashes_of
from sim.battle.seen import SeenRecord
from sim.core.events import subject_of
from sim.files.records import Record


def log_rows(record: Record, turn: int, unit: int | None) -> list[Row]:
    """Return the turn's story and then every roll; with a unit picked, only its own."""
    narrator, title = style_of(record.scenario).narrator, f"Turn {turn}" if turn else "Set-up"
    events = narrator.worth_telling(record.turns[turn].events)
    if unit is None:
        story = [Row(text) for text in narrator.summary(record, turn)]
        if objectives := objective_lines(record, turn):
            story += [GAP, Row(section("Objectives")), *map(Row, objectives)]
        rows = [Row(Text(title, "bold")), *story, *([GAP, Row(section("Roll by roll"))] if events else [])]
    else:
        events = [event for event in events if unit in (subject_of(event), getattr(event, "target", None))]
        order = record.turns[turn].orders.get(record.units[unit].name)
        rows = [Row(line((f"{title}: ", "bold"), unit_name(record.scenario, unit)))]
        rows += [Row(line(("Order: ", "dim"), order))] if order else []
    return rows + [Row(functools.partial(narrator.sentence, record, event)) for event in events]


def clash_rows(record: Record, turns: Container[int], open_clash: Callable[[Clash], None]) -> list[Row]:
    name_of = record.scenario.vocabulary.name_of
    return [
        Row(
            Text(f"Open clash {each.number}, at {name_of(*each.event.place)}"),
            functools.partial(open_clash, each),
            f"turn {each.turn}",
        )
        for each in clashes_of(record)
        if each.turn in turns
    ]


def fire_rows(record: Record, turn: int, landed: Sequence[Barrage]) -> list[Row]:
    """Return the log of a turn that is still being shown, with the latest fire first."""
    return [Row(Text(f"Turn {turn}", "bold")), *(Row(barrage_in_words(record, each)) for each in reversed(landed))]


def summary_rows(playback: Playback, turn: int, dismiss: Action) -> list[Row]:
    marks, barrages = (each for each in playback.marks if each.turn == turn), playback.scene.effects[turn].barrages
    title = Row(Text(f"Turn {turn}", "bold"), dismiss, "Esc", is_plain=True, tip="Put this away. The log has it all.")
    return [title, *map(Row, summary(playback.record, turn, marks, barrages))]


def sheet_rows(sheet: Sheet | None, side: int) -> list[Row]:
    if sheet is None:
        return [Row(Text("Click a unit for its record sheet, and its arcs and ranges.", "dim"))]
    key = [GAP, Row(Text(f"The figures on the map are {sheet.zones_show}.", "dim"))] if sheet.zones else []
    icons = [Row(diagram(sheet.icons, side))] if sheet.icons else []
    first = next((n for n, each in enumerate(sheet.parts) if isinstance(each, Gauge)), 1) - 1
    return [Row(sheet.title), *map(Row, sheet.parts[:first]), *icons, *map(Row, sheet.parts[first:]), *key]


def briefing_rows(record: Record) -> list[Row]:
    only = record.side if isinstance(record, SeenRecord) and record.is_foggy else None
    return [Row(text) for text in briefing(record.scenario, only, has_options=False)]
