"""This module holds a lesson: the prompts with which a scenario teaches somebody to play it in the window."""

import attrs

from sim.core.entries import Entry
from sim.core.status import Worded

MAX_PROMPTS = 100


class Until(Worded):
    """A prompt stays until the player has done one of these."""

    READ = 0
    PICKED = 1
    PLOTTED = 2
    SENT = 3  # has given a goal
    AIMED = 4
    COMMITTED = 5
    IN_RANGE = 6
    STRUCK = 7
    CAPTURED = 8


@attrs.frozen
class Prompt:
    say: str
    until: Until


@attrs.frozen
class Lesson:
    """The player has the first side."""

    opponent: str  # an order file for the other sides, or nothing
    prompts: tuple[Prompt, ...]


def read_lesson(entry: Entry) -> Lesson:
    table, words = entry.table(["opponent", "prompts"]), {each.word: each for each in Until}
    prompts = (each.table(["say", "until"]) for each in table["prompts"].items(MAX_PROMPTS))
    opponent = table["opponent"]
    return Lesson(
        "\n".join(each.text() for each in opponent.items(MAX_PROMPTS)),
        tuple(
            Prompt(each["say"].text(), each["until"].choice(words, default=Until.READ) or Until.READ)
            for each in prompts
        ),
    )
