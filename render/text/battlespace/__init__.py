"""The words for BattleSpace."""

from render.text.battlespace.briefing import SOURCES, brief, whereabouts
from render.text.battlespace.narration import SHOTS, story
from render.text.battlespace.sentences import sentence

__all__ = ["SHOTS", "SOURCES", "brief", "sentence", "story", "whereabouts"]
