"""The one table from a rule set's name to the words for it."""

from collections.abc import Callable
from typing import Any

import attrs

from render.text import battlespace, fullthrust
from render.text.naval.narrator import Narrator
from render.text.page import Page
from render.text.sheet import Sheet
from sim.core.scenario import Scenario
from sim.files.records import Record


@attrs.frozen
class Style:
    brief: Callable[[Any], Page]
    """A scenario's forces, special rules and victory conditions."""
    sources: tuple[tuple[str, str], ...]
    """Which of the rules are published, which are from a later edition, and which are our own."""
    narrator: Narrator
    sheet: Callable[[Record, int, int], Sheet]
    """A unit's record sheet, from the turn and the unit's number."""


STYLES = {
    "full-thrust": Style(
        fullthrust.brief,
        fullthrust.SOURCES,
        Narrator(fullthrust.story, fullthrust.sentence, fullthrust.whereabouts, fullthrust.SHOTS, '"'),
        fullthrust.sheet,
    ),
    "battlespace": Style(
        battlespace.brief,
        battlespace.SOURCES,
        Narrator(battlespace.story, battlespace.sentence, battlespace.whereabouts, battlespace.SHOTS, " hexes"),
        battlespace.sheet,
    ),
}


def style_of(scenario: Scenario) -> Style:
    return STYLES[scenario.heading.rules]
