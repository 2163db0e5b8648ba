"""This package holds the words for MechWarrior: Destiny."""

from render.text.destiny.briefing import SOURCES, brief
from render.text.destiny.narration import story
from render.text.destiny.sentences import sentence
from render.text.destiny.sheets import sheet

__all__ = ["SOURCES", "brief", "sentence", "sheet", "story"]
