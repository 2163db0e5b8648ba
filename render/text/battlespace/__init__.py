"""This package holds the words for BattleSpace."""

from render.text.battlespace.briefing import SOURCES, brief, how_to_win, whereabouts
from render.text.battlespace.narration import FIRING, story
from render.text.battlespace.sentences import sentence
from render.text.battlespace.sheets import sheet

__all__ = ["FIRING", "SOURCES", "brief", "how_to_win", "sentence", "sheet", "story", "whereabouts"]
