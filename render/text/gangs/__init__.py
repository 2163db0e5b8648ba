"""This package holds the words for gang fights."""

from render.text.gangs.briefing import SOURCES, brief
from render.text.gangs.narration import story
from render.text.gangs.sentences import sentence
from render.text.gangs.sheets import sheet

__all__ = ["SOURCES", "brief", "sentence", "sheet", "story"]
