"""This package holds the words for units with Alpha Strike cards."""

from render.text.strike.briefing import SOURCES, brief
from render.text.strike.narration import story
from render.text.strike.sentences import sentence
from render.text.strike.sheets import sheet

__all__ = ["SOURCES", "brief", "sentence", "sheet", "story"]
