"""This module says who commands each side: order files, a stock bot, or a bot written in Python."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import attrs

from sim.bots.table import NamedBot, is_bot, parse_bot
from sim.bots.worlds import OwnCommand
from sim.core.game import Command
from sim.core.names import fold, listed, printable, quote, suggest
from sim.core.plans import Line, by_precedence, line_for_the_bot
from sim.core.problems import refusal
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.core.scripts import StockBot
from sim.files.kinds import PLAYER
from sim.files.records import OrderFile, Record
from sim.orders.plan import Plan
from sim.orders.reader import read_kept_plan

if TYPE_CHECKING:
    from sim.battle.view import View


class Bot(Protocol):
    def orders(self, view: "View") -> Mapping[str, str]:
        """This turn's orders by ship's name, written as in an order file: {"Variag": "P2 +4; fire at Asama"}."""


@attrs.frozen
class OrderLine:
    file: str
    line: int
    text: str


@attrs.frozen
class Commanders:
    command: Command
    bots: tuple[NamedBot, ...]  # that each side's `auto` calls
    plans: tuple[Plan, ...]  # which an admiral plays out with, as far as they are its own side's
    python_bots: dict[int, Bot]
    descriptions: tuple[str, ...]
    order_lines: tuple[OrderLine, ...]  # by the number of the Use that notes each

    @property
    def bot_names(self) -> tuple[str, ...]:
        return tuple(bot.name for bot in self.bots)

    @property
    def admirals(self) -> dict[int, float]:
        """Return the effort of each side that has one."""
        return {side: bot.effort for side, bot in enumerate(self.bots) if bot.effort}


def find_side(scenario: Scenario, name: str) -> int:
    for number, side in enumerate(scenario.sides):
        if fold(side) == fold(name):
            return number
    raise refusal(f"unknown side {quote(name)}; {suggest(name, scenario.sides)}")


def find_contender(scenario: Scenario, name: str) -> int:
    """Return the side of this name, or else the first side of the team."""
    teams = {fold(each): each for each in scenario.contenders}
    return scenario.leader_of(teams[fold(name)]) if fold(name) in teams else find_side(scenario, name)


def appoint(scenario: Scenario, plans: Iterable[Plan], bots: Mapping[str, str | Bot]) -> Commanders:
    plans = list(plans)
    for plan in plans:
        listed_units = tuple(unit for unit in plan.scenario.units if unit.side != NOBODY)
        if (listed_units, plan.scenario.sides) != (scenario.units, scenario.sides):
            raise refusal("these orders were read for another scenario", plan.file)
    return command_under(scenario, plans, bots)


def command_under(scenario: Scenario, plans: Iterable[Plan], bots: Mapping[str, str | Bot]) -> Commanders:
    """A side with no order file and no Python bot leaves every ship to its stock bot."""
    as_read = tuple(plans)
    plans = [plan.for_battle(scenario) for plan in as_read]
    chosen = {find_side(scenario, side): bot for side, bot in bots.items()}
    lines, uses = lines_of(plans)
    stock, python_bots, descriptions = [], {}, []
    for side in range(len(scenario.sides)):
        bot = chosen.get(side, StockBot.CAPTAIN.word)
        parts = [printable(Path(plan.file).name) for plan in plans if side in plan.sides and plan.file]
        stock.append(parse_bot(bot) if isinstance(bot, str) else NamedBot())
        if not isinstance(bot, str):
            python_bots[side] = bot
            parts.append(type(bot).__name__)
        elif not any(side in plan.sides for plan in plans):
            lines.append(line_for_the_bot(side))
            parts.append(stock[side].name)
        descriptions.append(listed(parts))
    command = Command(tuple(by_precedence(lines)), tuple(bot.stock for bot in stock))
    kept = as_read if any(bot.effort for bot in stock) else ()
    return Commanders(command, tuple(stock), kept, python_bots, tuple(descriptions), tuple(uses))


def own_command(side: int, plans: Iterable[Plan], bot: str = StockBot.CAPTAIN.word) -> OwnCommand:
    """Return how a side would command a battle that it knows of, with every other side left to the captain."""
    own = [
        attrs.evolve(plan, sides=(side,), lines=tuple(line for line in plan.lines if line.side == side))
        for plan in plans
        if side in plan.sides
    ]
    return lambda scenario: command_under(scenario, own, {scenario.sides[side]: bot}).command


def lines_of(plans: Iterable[Plan]) -> tuple[list[Line], dict[OrderLine, int]]:
    """Return every file's lines, each marked with its hand and its use. Formations of one name are kept apart."""
    lines, uses, hands = [], dict[OrderLine, int](), dict[str, int]()
    formations: dict[int, list[int]] = {}  # by the number of a name, the files that use it
    for place, plan in enumerate(plans):
        hand = NOBODY if plan.hand is None else hands.setdefault(plan.hand, len(hands))
        for line in plan.lines:
            source, slot = OrderLine(printable(plan.file), line.number, plan.texts.get(line.number, "")), line.slot
            if slot.formation != NOBODY:
                users = formations.setdefault(slot.formation, [])
                users += [place] * (place not in users)
                slot = attrs.evolve(slot, formation=slot.formation + users.index(place))
            lines.append(attrs.evolve(line, slot=slot, hand=hand, use=uses.setdefault(source, len(uses))))
    return lines, uses


def kept_files(plans: Iterable[Plan]) -> tuple[OrderFile, ...]:
    return tuple(
        OrderFile(printable(Path(plan.file).name), plan.text, plan.sides, plan.hand or "")
        for plan in plans
        if plan.text
    )


def kept_command(record: Record) -> tuple[list[Plan], dict[str, str]]:
    """Return the order files and the bots that a record holds."""
    plans = []
    for each in record.order_files:
        plan = read_kept_plan(each.text, record.scenario, each.file)
        lines = tuple(line for line in plan.lines if line.side in each.sides)
        plans.append(attrs.evolve(plan, sides=each.sides, lines=lines, hand=each.hand))
    return plans, dict(zip(record.scenario.sides, record.bots, strict=True))


def command_after(
    record: Record, plans: Iterable[Plan], bots: Mapping[str, str | Bot]
) -> tuple[list[Plan], dict[str, str | Bot]]:
    """A side goes on as it was, unless it is given orders or a bot. Either sets aside the order files that it had."""
    scenario, plans = record.scenario, list(plans)
    named = {find_side(scenario, side): bot for side, bot in bots.items()}
    told = {*named, *(side for plan in plans for side in plan.sides)}
    files = (attrs.evolve(each, sides=tuple(s for s in each.sides if s not in told)) for each in record.order_files)
    kept, had = kept_command(attrs.evolve(record, order_files=tuple(each for each in files if each.sides)))
    return [*plans, *kept], {**had, **{scenario.sides[side]: bot for side, bot in named.items()}}


def recommanded(record: Record, plans: Iterable[Plan], bots: Mapping[str, str]) -> Record:
    """Return the record with these in place of the orders and bots that it would go on under."""
    plans, chosen = command_after(record, plans, bots)
    after = attrs.evolve(record, order_files=kept_files(plans), bots=appoint(record.scenario, plans, chosen).bot_names)
    return after if after == record else attrs.evolve(after, is_repeatable=False)


def without_admirals(record: Record, *sides: int) -> Record:
    """Return the record with captains in place of any admirals that these sides would go on under."""
    bots = (parse_bot(bot).stock.word if side in sides else bot for side, bot in enumerate(record.bots))
    return attrs.evolve(record, bots=tuple(bots))


def sides_without_their_command(record: Record) -> list[str]:
    """Name those that had a Python bot, or in a record of format 1 an order file. The record holds neither."""
    held = {side for each in record.order_files for side in each.sides}
    held |= {side for side, each in enumerate(record.commanders) if each == PLAYER or is_bot(each)}
    return [] if record.post else [name for side, name in enumerate(record.scenario.sides) if side not in held]
