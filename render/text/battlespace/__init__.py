"""This package holds the words for BattleSpace."""

from render.text.battlespace.briefing import SOURCES, brief, whereabouts
from render.text.battlespace.narration import FIRING, story
from render.text.battlespace.sentences import sentence
from render.text.battlespace.sheets import sheet

__all__ = ["FIRING", "SOURCES", "brief", "sentence", "sheet", "story", "whereabouts"]
