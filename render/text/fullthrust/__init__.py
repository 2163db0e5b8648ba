"""The words for Full Thrust."""

from render.text.fullthrust.briefing import SOURCES, brief, whereabouts
from render.text.fullthrust.narration import SHOTS, story
from render.text.fullthrust.sentences import sentence

__all__ = ["SHOTS", "SOURCES", "brief", "sentence", "story", "whereabouts"]
