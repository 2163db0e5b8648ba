"""This module holds the one table from a rule set's name to the words for it."""

import functools
import importlib
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, cast

import attrs

from render.text.narrator import Narrator
from render.text.naval.lull import lull
from render.text.page import Page, line
from render.text.sheet import Sheet, standing_of, title_of
from sim.battle.seen import SeenRecord, is_veiled
from sim.battle.view import view_of
from sim.core.scenario import Scenario
from sim.core.status import Status
from sim.files.records import Record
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
    from render.text.ground.briefing import how_to_win
    from render.text.ground.story import stage_opening, whereabouts
    from sim.ground.events import Moved

    narrator = Narrator(words.story, words.sentence, whereabouts, Moved, stage_opening, " hexes")
    return Style(words.brief, how_to_win, words.SOURCES, narrator, words.sheet)


def _planetary(words: ModuleType) -> Style:
    from sim.ground.events import Moved

    narrator = Narrator(words.story, words.sentence, words.whereabouts, Moved, words.dateline, " hexes")
    return Style(words.brief, words.how_to_win, words.SOURCES, narrator, words.sheet)


STYLES: dict[str, tuple[str, Callable[[ModuleType], Style]]] = {
    "full-thrust": ("fullthrust", functools.partial(_naval, measure='"')),
    "battlespace": ("battlespace", functools.partial(_naval, measure=" hexes")),
    **dict.fromkeys(["alpha-strike", "alpha-strike-series"], ("strike", _ground)),
    **dict.fromkeys(["battleforce", "battleforce-linked"], ("counters", _ground)),
    "destiny": ("destiny", _ground),
    "necromunda": ("gangs", _ground),
    "planetary-assault": ("assault", _planetary),
}
"""Each names a package here, which is imported when it is first wanted."""


def style_of(scenario: Scenario) -> Style:
    return _style_for(scenario.heading.rules)


@functools.cache
def _style_for(rules: str) -> Style:
    package, make = STYLES[rules]
    return make(importlib.import_module(f"render.text.{package}"))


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
