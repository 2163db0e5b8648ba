"""The words for BattleSpace."""

from render.text.battlespace.briefing import SOURCES, brief, whereabouts
from render.text.battlespace.narration import SHOTS, story
from render.text.battlespace.sentences import sentence
from render.text.battlespace.sheets import sheet

__all__ = ["SHOTS", "SOURCES", "brief", "sentence", "sheet", "story", "whereabouts"]
