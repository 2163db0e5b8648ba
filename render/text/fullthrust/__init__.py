"""This package holds the words for Full Thrust."""

from render.text.fullthrust.briefing import SOURCES, brief, how_to_win, whereabouts
from render.text.fullthrust.narration import FIRING, story
from render.text.fullthrust.sentences import sentence
from render.text.fullthrust.sheets import sheet

__all__ = ["FIRING", "SOURCES", "brief", "how_to_win", "sentence", "sheet", "story", "whereabouts"]
