"""This package holds the words for BattleForce counters."""

from render.text.counters.briefing import SOURCES, brief
from render.text.counters.narration import story
from render.text.counters.sentences import sentence
from render.text.counters.sheets import sheet

__all__ = ["SOURCES", "brief", "sentence", "sheet", "story"]
