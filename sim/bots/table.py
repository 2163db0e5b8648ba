"""This module holds the table of bots, by the names that users give them."""

import re

import attrs

from sim.core.names import fold, quote, suggest
from sim.core.problems import refusal
from sim.core.scripts import StockBot

ADMIRAL = "admiral"
NAMES = (*(bot.word for bot in (StockBot.DRIFT, StockBot.CADET, StockBot.CAPTAIN)), ADMIRAL)
LEAST_EFFORT, MOST_EFFORT = 0.05, 100


@attrs.frozen
class NamedBot:
    """The admiral is the captain under scripts that it searches for."""

    stock: StockBot = StockBot.CAPTAIN
    effort: float = 0  # as a multiple of the admiral's usual play-outs

    @property
    def name(self) -> str:
        return self.stock.word if not self.effort else ADMIRAL if self.effort == 1 else f"{ADMIRAL}:{self.effort:g}"


def is_bot(text: str) -> bool:
    """Say whether the text is meant as a bot's name, though its effort may be amiss."""
    return fold(text.partition(":")[0]) in NAMES


def parse_bot(text: str) -> NamedBot:
    word, colon, effort = text.partition(":")
    if not is_bot(text):
        raise refusal(f"unknown bot {quote(text)}; {suggest(word, NAMES)}")
    if fold(word) != ADMIRAL:
        if colon:
            raise refusal(f"only the admiral takes an effort; expected {fold(word)}, or such as admiral:4")
        return NamedBot(StockBot[fold(word).upper()])
    if colon and not re.fullmatch(r"\s*([0-9]{1,9}(\.[0-9]{0,2})?|\.[0-9]{1,2})\s*", effort):
        raise refusal(f"cannot read the effort in {quote(text)}; expected such as admiral:4 or admiral:0.25")
    return NamedBot(effort=checked_effort(float(effort)) if colon else 1)


def checked_effort(effort: float) -> float:
    if not LEAST_EFFORT <= effort <= MOST_EFFORT:
        raise refusal(f"the effort is {effort:g}; expected {LEAST_EFFORT} to {MOST_EFFORT}")
    return effort
