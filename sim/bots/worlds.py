"""A world is a whole battle that agrees with a side's observation, from which a search plays out."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import attrs

from sim.bots.doctrine import Doctrine
from sim.core.game import Command
from sim.core.observation import Observation
from sim.core.orders import Order
from sim.core.renumbering import renumbered
from sim.core.scenario import Scenario
from sim.core.state import Snapshot
from sim.core.status import Status
from sim.core.victory import Outcome
from sim.games import game_of

IN_PLAY = (Status.ACTIVE, Status.CARRIED, Status.WAITING)
OwnCommand = Callable[[Scenario], Command]
"""It gives a side's own lines for a scenario that the side knows, and leaves every other side to the captain."""


class Ending(NamedTuple):
    turn: int
    outcome: Outcome


class World:
    """It is played in plain Python. Doctrines and orders come to it in the observation's numbers."""

    def __init__(self, seen: Observation[Scenario, Snapshot], own_command: OwnCommand, seed: int) -> None:
        self._game = game_of(seen.scenario)
        self.scenario, self._snapshot = self._game.sample(seen, seed)
        self.units_in_play = sum(each.status in IN_PLAY and each.takes_part for each in self._snapshot.units) or 1
        self._command = own_command(self.scenario)
        places = {unit.name: number for number, unit in enumerate(self.scenario.units)}
        self._numbers = {n: places[unit.name] for n, unit in enumerate(seen.scenario.units) if unit.name in places}
        others = [side for side in range(len(self.scenario.sides)) if side != seen.side]
        self._rivals = [[attrs.evolve(rival, side=side) for side in others] for rival in self._game.rivals]

    def play(self, doctrine: Doctrine, orders: Mapping[int, Order], seeds: range) -> list[Ending]:
        """Play to the end. The orders replace all others on the first turn."""
        scripts, endings = [self._here(script) for script in doctrine.scripts()], []
        for seed in seeds:
            match = self._game.resume(self.scenario, self._command, self._snapshot.with_fresh_dice(seed))
            given = self._orders_here(orders)
            while (outcome := match.outcome) is None:
                match.step(given, [*scripts, *self._rivals[seed % len(self._rivals)]])
                match.take_events()
                given = {}
            endings.append(Ending(match.turn, outcome))
        return endings

    def _here(self, value: Any) -> Any:
        return renumbered(value, {"unit": self._numbers})

    def _orders_here(self, orders: Mapping[int, Order]) -> dict[int, Order]:
        return {self._numbers[unit]: self._here(order) for unit, order in orders.items()}
