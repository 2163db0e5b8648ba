"""The one table from a rule set's name to the words for it."""

from collections.abc import Callable
from typing import Any

import attrs

from render.text.fullthrust import briefing, narration
from render.text.page import Page
from sim.core.game import Scenario
from sim.files.records import Record


@attrs.frozen
class Style:
    brief: Callable[[Any], Page]
    """A scenario's forces, special rules and victory conditions."""
    sources: tuple[tuple[str, str], ...]
    """Which of the rules are published, which are from a later edition, and which are our own."""
    narrate: Callable[[Record, int, bool, bool], Page]
    """A turn, by number; with every move if asked, and with every die if asked."""
    whereabouts: Callable[[Any], str]
    """From a unit's state."""


STYLES = {"full-thrust": Style(briefing.brief, briefing.SOURCES, narration.narrate, briefing.whereabouts)}


def style_of(scenario: Scenario) -> Style:
    return STYLES[scenario.heading.rules]
