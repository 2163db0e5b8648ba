"""This module holds the one way in for a turn's orders, which reads each side's in the names that it knows."""

from collections.abc import Iterable, Mapping, Sequence

from sim.battle.admirals import scripts_at
from sim.battle.command import Commanders
from sim.battle.view import view_of
from sim.core.contacts import UNSEEN
from sim.core.game import Match
from sim.core.names import quote
from sim.core.observation import Lens, Observation
from sim.core.orders import Order, drop_the_unseen
from sim.core.problems import Problem, Problems
from sim.core.renumbering import renumbered
from sim.core.scenario import Scenario
from sim.core.scripts import Script
from sim.core.state import Snapshot
from sim.games import game_of
from sim.orders.clauses import read_order
from sim.orders.names import Names, Strangers
from sim.orders.syntax import OrderError


class Seat:
    """A seat is a side's place at the intake, with what it has observed and the names that it may use."""

    def __init__(self, lens: Lens[Scenario, Snapshot], snapshot: Snapshot) -> None:
        self.numbers = lens.numbering["unit"]
        self.seen: Observation[Scenario, Snapshot] = lens.observe(snapshot)
        self.names = Names(lens.scenario, Strangers.NAMES).with_contacts(self.seen.snapshot.units, lens.side)


class Intake:
    """It serves one turn. Bots, the window and letters all have their names read at its seats."""

    def __init__(self, scenario: Scenario, match: Match) -> None:
        self._scenario, self._match, self._seats = scenario, match, dict[int, Seat]()
        self.orders: dict[int, Order] = {}  # those submitted, which replace any that a plan or a stock bot would give
        self.scripts: Sequence[Script] | None = None  # the admirals', if they have thought already

    def seat(self, side: int) -> Seat:
        if side not in self._seats:
            snapshot = self._match.snapshot()
            self._seats[side] = Seat(game_of(self._scenario).lens(self._scenario, snapshot, side), snapshot)
        return self._seats[side]

    def submit(self, side: int, orders: Mapping[str, str]) -> None:
        """Take a side's orders by unit's name. A clause that names a unit which it does not know is dropped."""
        self.orders |= self._read_for(side, orders)

    def play(self, commanders: Commanders, seed: int, refereed: Mapping[int, Order]) -> dict[int, Order]:
        """Play the turn. The referee's orders replace those submitted, which replace those of the bots."""
        orders: dict[int, Order] = {}
        for side, bot in commanders.python_bots.items():
            orders |= self._read_for(side, bot.orders(view_of(self.seat(side).seen)))
        if self.scripts is None and commanders.admirals:
            self.scripts = scripts_at(self._scenario, self._match.snapshot(), commanders, seed)
        return self._match.step({**orders, **self.orders, **refereed}, self.scripts or ())

    def read_for_the_referee(self, orders: Mapping[str, str]) -> dict[int, Order]:
        """The referee may order any side's units, and name any unit by its true name or as a contact."""
        scenario, match = self._scenario, self._match
        names = Names(scenario, Strangers.NONE).with_contacts(match.snapshot().units if scenario.has_fog else ())
        return _read(
            orders, names, ((unit, side) for side in range(len(scenario.sides)) for unit in match.under_orders(side))
        )

    def _read_for(self, side: int, orders: Mapping[str, str]) -> dict[int, Order]:
        names, known = self.seat(side).names, self.seat(side).numbers
        read = _read(orders, names, ((known[unit], side) for unit in self._match.under_orders(side)))
        true = dict.fromkeys(range(len(names.scenario.units)), UNSEEN) | {new: unit for unit, new in known.items()}
        given = {true[unit]: renumbered(order, {"unit": true}) for unit, order in read.items()}
        for order in given.values():
            drop_the_unseen(order)
        return given


def _read(texts: Mapping[str, str], names: Names, commanded: Iterable[tuple[int, int]]) -> dict[int, Order]:
    """`commanded` has each unit that may be ordered, with its side. If any order is refused, all are."""
    controllers, orders, problems = dict(commanded), {}, Problems()
    for name, text in texts.items():
        try:
            unit = names.find(name, (names.scenario.units[each].name for each in controllers), may_wait=False)
            if unit not in controllers:
                raise OrderError("it is not on the field, or not this side's to order")
            orders[unit] = read_order(text, controllers[unit], names)
        except OrderError as error:
            for message in error.args:
                problems.add(Problem(f"the order for {quote(name)}", 0, message))
    problems.raise_any()
    return orders
