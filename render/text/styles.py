"""This module holds the one table from a rule set's name to the words for it."""

import functools
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, cast

import attrs

from render.text import assault, battlespace, counters, destiny, fullthrust, gangs, strike
from render.text.ground.briefing import how_to_win
from render.text.ground.story import stage_opening, whereabouts
from render.text.narrator import Narrator
from render.text.naval.lull import lull
from render.text.page import Page, line
from render.text.sheet import Sheet, standing_of, title_of
from sim.battle.seen import SeenRecord, is_veiled
from sim.battle.view import view_of
from sim.core.scenario import Scenario
from sim.core.status import Status
from sim.files.records import Record
from sim.ground.events import Moved
from sim.space.events import LegFlown


@attrs.frozen
class Style:
    brief: Callable[[Any, Sequence[int]], Page]
    """This tells of some sides' forces, and the scenario's special rules."""
    how_to_win: Callable[[Any, Sequence[int]], Page]
    sources: tuple[tuple[str, str], ...]
    """This tells which of the rules are published, which are from a later edition, and which are our own."""
    narrator: Narrator
    sheet: Callable[[Record, int, int], Sheet]
    """This makes a unit's record sheet, from the turn and the unit's number."""


def _naval(words: ModuleType, measure: str) -> Style:
    in_a_lull = functools.partial(lull, words.FIRING, measure)
    narrator = Narrator(words.story, words.sentence, words.whereabouts, LegFlown, in_a_lull, measure)
    return Style(words.brief, words.how_to_win, words.SOURCES, narrator, words.sheet)


def _ground(words: ModuleType) -> Style:
    narrator = Narrator(words.story, words.sentence, whereabouts, Moved, stage_opening, " hexes")
    return Style(words.brief, how_to_win, words.SOURCES, narrator, words.sheet)


STYLES = {
    "full-thrust": _naval(fullthrust, '"'),
    "battlespace": _naval(battlespace, " hexes"),
    **dict.fromkeys(["alpha-strike", "alpha-strike-series"], _ground(strike)),
    **dict.fromkeys(["battleforce", "battleforce-linked"], _ground(counters)),
    "destiny": _ground(destiny),
    "necromunda": _ground(gangs),
    "planetary-assault": Style(
        assault.brief,
        assault.how_to_win,
        assault.SOURCES,
        Narrator(assault.story, assault.sentence, assault.whereabouts, Moved, assault.dateline, " hexes"),
        assault.sheet,
    ),
}


def style_of(scenario: Scenario) -> Style:
    return STYLES[scenario.heading.rules]


def sheet_of(record: Record, turn: int, unit: int) -> Sheet:
    state, style = record.turns[turn].snapshot.units[unit], style_of(record.scenario)
    if not is_veiled(record, turn, unit):
        sheet = style.sheet(record, turn, unit)
        return sheet if state.status in (Status.ACTIVE, Status.WAITING) else attrs.evolve(sheet, zones=[])
    is_told = isinstance(record, SeenRecord) and state.status == Status.STRUCK and state.controller == record.side
    own = view_of(cast(SeenRecord, record).observation(turn)).own if is_told else ()
    thrust = next((each.thrust for each in own if each.name == record.units[unit].name), None)
    notes = [
        *([style.narrator.whereabouts(state)] if state.on_field else []),
        *([] if thrust is None else [f"Her drive gives thrust {thrust}."]),
        "Sensors tell no more.",
    ]
    return Sheet(title_of(record, unit), [standing_of(record, unit, state), *map(line, notes)])
