"""This module plays a world out on the compiled rules."""

import functools
from collections.abc import Mapping

import attrs
import numpy as np

from sim.bots.doctrine import ORDERS_KEPT, Doctrine
from sim.bots.worlds import Ending, OwnCommand, World
from sim.compiler.judging import Judge
from sim.compiler.packing import WORD, dtype_of, pack_rows
from sim.compiler.position import Position
from sim.core.observation import Observation
from sim.core.orders import Order
from sim.core.scenario import Scenario
from sim.core.scripts import Script
from sim.core.state import Snapshot


class CompiledWorld(World):
    def __init__(self, seen: Observation[Scenario, Snapshot], own_command: OwnCommand, seed: int) -> None:
        super().__init__(seen, own_command, seed)
        own = sum(state.controller == seen.side for state in self._snapshot.units)
        blanks = (Script(),) * (ORDERS_KEPT * own + len(self._rivals[0]))
        self._position = Position(self.scenario, attrs.evolve(self._command, scripts=blanks), self._snapshot)
        self._packed_rivals = np.stack([pack_rows(Script, row).view(WORD) for row in self._rivals])
        self._pack = functools.cache(lambda script: pack_rows(Script, [self._here(script)]).view(WORD))
        self._width = dtype_of(Script).itemsize // WORD.itemsize
        self._unit_word = dtype_of(Script).fields["unit"][1] // WORD.itemsize
        self._judge = Judge(self.scenario)

    def play(self, doctrine: Doctrine, orders: Mapping[int, Order], seeds: range) -> list[Ending]:
        position = self._position.given(self._orders_here(orders)) if orders else self._position
        templates = list(doctrine.templates())
        rows = np.array([self._pack(script) for _, script in templates], np.int64).reshape(-1, self._width)
        rows[:, self._unit_word] = [self._numbers[unit] for unit, _ in templates]
        results = position.results_under(rows.ravel(), self._packed_rivals, seeds)
        return list(map(Ending, results["turn"].tolist(), self._judge.outcomes(results)))
