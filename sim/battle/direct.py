"""Playing a turn under orders that come from Python, and not from a file."""

from collections.abc import Iterable, Mapping

from sim.battle.command import Bot
from sim.core.game import Match
from sim.core.names import quote
from sim.core.orders import Order
from sim.core.problems import Problem, Problems
from sim.orders.clauses import read_order
from sim.orders.names import Names
from sim.orders.syntax import OrderError


def play(match: Match, names: Names, bots: Mapping[int, Bot], orders: Mapping[str, str]) -> dict[int, Order]:
    """Play a turn with the Python bots' orders and, over them, these. Nothing changes if any is refused."""
    direct: dict[int, Order] = {}
    for side, bot in bots.items():
        direct |= _read_orders(bot.orders(match.view(side)), [side], match, names)
    if orders:
        direct |= _read_orders(orders, range(len(names.scenario.sides)), match, names)
    return match.step(direct)


def _read_orders(orders: Mapping[str, str], sides: Iterable[int], match: Match, names: Names) -> dict[int, Order]:
    controllers = {names.find_any(unit.name): side for side in sides for unit in match.view(side).own}
    read, problems = {}, Problems()
    for name, text in orders.items():
        try:
            unit = names.find_any(name)
            if unit not in controllers:
                raise OrderError("it is not on the field, or not this side's to order")
            read[unit] = read_order(text, controllers[unit], names)
        except OrderError as error:
            for message in error.args:
                problems.add(Problem(f"the order for {quote(name)}", 0, message))
    problems.raise_any()
    return read
