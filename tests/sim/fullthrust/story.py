"""A turn as the report tells it."""

from render.text.fullthrust.narration import story


def story_of(case):
    """Of the last turn."""
    return [line.plain for line in story(case.battle.record, case.battle.turn)]
