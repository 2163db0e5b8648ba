"""This package holds the words for a planetary assault."""

from render.text.assault.briefing import SOURCES, brief, how_to_win
from render.text.assault.narration import dateline, story
from render.text.assault.sentences import sentence
from render.text.assault.sheets import sheet, whereabouts

__all__ = ["SOURCES", "brief", "dateline", "how_to_win", "sentence", "sheet", "story", "whereabouts"]
