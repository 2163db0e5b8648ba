"""Who commands each side: order files, a stock bot, or a bot written in Python."""

import os
from collections.abc import Iterable, Mapping
from typing import Protocol

import attrs

from sim.core.game import Command, StockBot
from sim.core.names import fold, listed, printable, quote, suggest
from sim.core.plans import by_precedence, line_for_the_bot
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from sim.core.state import View
from sim.files.records import Record
from sim.orders.plan import Plan

STOCK_BOTS = {bot.word: bot for bot in StockBot}


class Bot(Protocol):
    def orders(self, view: View) -> Mapping[str, str]:
        """This turn's orders by ship's name, written as in an order file: {"Variag": "P2 +4; fire at Asama"}."""


@attrs.frozen
class OrderLine:
    file: str
    line: int
    text: str


@attrs.frozen
class Commanders:
    command: Command
    python_bots: dict[int, Bot]
    descriptions: tuple[str, ...]
    order_lines: tuple[OrderLine, ...]  # by the number of the Use that notes each


def find_side(scenario: Scenario, name: str) -> int:
    for number, side in enumerate(scenario.sides):
        if fold(side) == fold(name):
            return number
    raise refusal(f"unknown side {quote(name)}; {suggest(name, scenario.sides)}")


def appoint(scenario: Scenario, plans: Iterable[Plan], bots: Mapping[str, str | Bot]) -> Commanders:
    """A side with no order file and no Python bot leaves every ship to its stock bot."""
    plans = list(plans)
    for plan in plans:
        if (plan.scenario.units, plan.scenario.sides) != (scenario.units, scenario.sides):
            raise refusal("these orders were read for another scenario", plan.file)
    chosen = {find_side(scenario, side): bot for side, bot in bots.items()}
    lines, uses = [], dict[OrderLine, int]()
    for plan in plans:
        for line in plan.lines:
            source = OrderLine(printable(plan.file), line.number, plan.texts.get(line.number, ""))
            lines.append(attrs.evolve(line, use=uses.setdefault(source, len(uses))))
    stock, python_bots, descriptions = [], {}, []
    for side in range(len(scenario.sides)):
        bot = chosen.get(side, StockBot.CAPTAIN.word)
        parts = [printable(os.path.basename(plan.file)) for plan in plans if side in plan.sides]  # noqa: PTH119
        stock.append(_find_bot(bot) if isinstance(bot, str) else StockBot.CAPTAIN)
        if not isinstance(bot, str):
            python_bots[side] = bot
            parts.append(type(bot).__name__)
        elif not parts:
            lines.append(line_for_the_bot(side))
            parts.append(stock[side].word)
        descriptions.append(listed(parts))
    return Commanders(Command(tuple(by_precedence(lines)), tuple(stock)), python_bots, tuple(descriptions), tuple(uses))


def bots_after(record: Record, named: Mapping[str, str]) -> dict[str, str]:
    """A side goes on under the bot that it had, unless another is named."""
    scenario = record.scenario
    had = {side: bot for side, bot in zip(scenario.sides, record.commanders, strict=True) if bot in STOCK_BOTS}
    return had | {scenario.sides[find_side(scenario, side)]: bot for side, bot in named.items()}


def _find_bot(name: str) -> StockBot:
    if fold(name) not in STOCK_BOTS:
        raise refusal(f"unknown bot {quote(name)}; {suggest(name, STOCK_BOTS)}")
    return STOCK_BOTS[fold(name)]
