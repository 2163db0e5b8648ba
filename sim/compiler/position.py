"""This module holds a battle that is packed once, so that compiled play can start from it many times."""

import copy
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import attrs
import numpy as np
from numpy.typing import NDArray

from sim.compiler.kernel import UNIT_TOTALS, compiled_loop
from sim.compiler.packing import Packed, dtype_of, fill
from sim.core.game import Command
from sim.core.orders import Order
from sim.core.plans import line_for_one_turn
from sim.core.rule import NOBODY
from sim.core.scenario import MAX_TURNS, Scenario
from sim.core.state import Result, Snapshot
from sim.games import kernel_of

RESULT = dtype_of(Result)


class Tables(NamedTuple):
    battle: Any
    staff: Any


class PlayOuts(NamedTuple):
    results: NDArray[Any]  # a Result for each seed
    totals: NDArray[Any]  # by unit, over all the seeds
    uses: NDArray[np.bool_]  # whether each line of the order files had any effect
    tables: Tables  # as the last seed left them, until this thread plays again


class _Room(threading.local):
    """Each thread plays in memory of its own."""

    def __init__(self, packed: Packed) -> None:
        self.tables, self.memory = packed.copy()
        self.play: Any = None


class Position:
    """It never changes, and threads may share it. With no snapshot, each seed also sets the battle up."""

    def __init__(self, scenario: Scenario, command: Command, snapshot: Snapshot | None) -> None:
        rules, self._is_begun = scenario.heading.rules, snapshot is not None
        if self._is_begun:  # the first lines, one for each unit, are kept free for `given`
            blanks = (line_for_one_turn(unit, NOBODY, Order(), 0) for unit in range(len(scenario.units)))
            command = attrs.evolve(command, lines=(*blanks, *command.lines))
        self._packed = Packed(Tables(*kernel_of(rules).tables(scenario, command, snapshot)))
        self._start, self._loop, self._room = self._packed.start, compiled_loop(rules), _Room(self._packed)
        self.turn = 0 if snapshot is None else snapshot.turn

    def play_out(self, seeds: range, last_turn: int = MAX_TURNS) -> PlayOuts:
        room = self._room
        tables, results = room.tables, np.zeros(len(seeds), RESULT)
        totals, uses = np.zeros(len(tables.battle.ships), UNIT_TOTALS), np.zeros(len(tables.staff.uses), bool)
        arguments = tables, room.memory, self._start, self._is_begun, seeds.start, last_turn, results, totals, uses
        if room.play is None:  # working out the arguments' types costs more than a turn, so it is done only once
            room.play = self._loop.compile(tuple(map(self._loop.typeof_pyval, arguments)))
        room.play(*arguments)
        return PlayOuts(results, totals, uses, tables)

    def given(self, orders: Mapping[int, Order]) -> Self:
        """Return this position with orders for its next turn, by unit, which replace those of the plans and bots."""
        self._check_begun()
        tables, memory = self._room.tables, self._room.memory
        memory[:] = self._start
        for unit, order in orders.items():
            side = int(tables.battle.ships[unit]["controller"])
            fill(tables.staff.lines, unit, line_for_one_turn(unit, side, order, self.turn + 1))
        return self._as_left()

    def after_a_turn(self, seed: int) -> Self:
        self._check_begun()
        self.play_out(range(seed, seed + 1), self.turn + 1)
        return self._as_left()

    def _check_begun(self) -> None:
        if not self._is_begun:
            raise ValueError("a battle can be played a turn at a time only from a snapshot")

    def _as_left(self) -> Self:
        position = copy.copy(self)
        position._start, position.turn = self._room.memory.copy(), int(self._room.tables.battle.result["turn"])
        return position
