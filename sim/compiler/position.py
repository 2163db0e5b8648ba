"""This module holds a battle that is packed once, so that compiled play can start from it many times."""

import copy
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import attrs
import numpy as np
from numpy.typing import NDArray

from sim.compiler.kernel import FRESH_DICE, SET_UP, UNIT_TOTALS, Given, Wanted, compile_loop
from sim.compiler.packing import WORD, Packed, dtype_of, fill
from sim.core.game import Command
from sim.core.orders import Order
from sim.core.plans import line_for_one_turn
from sim.core.rule import NOBODY
from sim.core.scenario import MAX_TURNS, Scenario
from sim.core.scripts import Script
from sim.core.state import Result, Snapshot
from sim.games import kernel_of

RESULT = dtype_of(Result)
NO_SCRIPTS, NO_RIVALS, NO_ACTIONS = np.zeros(0, WORD), np.zeros((1, 0), WORD), np.zeros(0, dtype_of(Order))
NOTHING = Wanted(
    np.zeros(0, RESULT),
    np.zeros(0, UNIT_TOTALS),
    np.zeros(0, bool),
    np.zeros((0, 0), np.float32),
    np.zeros((0, 0), np.int8),
)


class Tables(NamedTuple):
    battle: Any
    staff: Any


class PlayOuts(NamedTuple):
    results: NDArray[Any]  # a Result for each seed
    totals: NDArray[Any]  # by unit, over all the seeds
    uses: NDArray[np.bool_]  # whether each line of the order files had any effect
    tables: Tables  # as the last seed left them, until this thread plays again


class Room:
    """A room is memory of its own in which to play a packed battle."""

    def __init__(self, packed: Packed, rules: str) -> None:
        self.tables, self.memory = packed.copy()
        self.scripts_at = (self.tables.staff.scripts.ctypes.data - self.memory.ctypes.data) // WORD.itemsize
        self._rules, self._in_use = rules, packed.stretches_in_use("battle", "ships")

    def play(
        self, start: NDArray[np.int64], opening: int, seed: int, last_turn: int, given: Given, wanted: Wanted
    ) -> None:
        arguments = self.tables, self.memory, start, self._in_use, opening, seed, last_turn, given, wanted
        if self._rules not in _ENTRIES:  # working out the arguments' types costs more than a turn, and they never vary
            _ENTRIES[self._rules] = compile_loop(self._rules, arguments)
        _ENTRIES[self._rules](*arguments)


_ENTRIES: dict[str, Any] = {}


class _Rooms(threading.local):
    """Each thread plays in a room of its own."""

    def __init__(self, packed: Packed, rules: str) -> None:
        self.own = Room(packed, rules)


def pack_battle(scenario: Scenario, command: Command, snapshot: Snapshot | None) -> Packed:
    return Packed(Tables(*kernel_of(scenario.heading.rules).tables(scenario, command, snapshot)))


class Position:
    """It never changes, and threads may share it. With no snapshot, each seed also sets the battle up."""

    def __init__(self, scenario: Scenario, command: Command, snapshot: Snapshot | None) -> None:
        self._opening = SET_UP if snapshot is None else FRESH_DICE
        if snapshot is not None:  # the first lines, one for each unit, are kept free for `given`
            blanks = (line_for_one_turn(unit, NOBODY, Order(), 0) for unit in range(len(scenario.units)))
            command = attrs.evolve(command, lines=(*blanks, *command.lines))
        packed = pack_battle(scenario, command, snapshot)
        self._start, self._rooms = packed.start, _Rooms(packed, scenario.heading.rules)
        self._words_for_scripts = len(command.scripts) * dtype_of(Script).itemsize // WORD.itemsize
        self.turn = 0 if snapshot is None else snapshot.turn

    @property
    def _room(self) -> Room:
        return self._rooms.own

    def play_out(self, seeds: range, last_turn: int = MAX_TURNS) -> PlayOuts:
        room = self._room
        tables, results = room.tables, np.zeros(len(seeds), RESULT)
        totals, uses = np.zeros(len(tables.battle.ships), UNIT_TOTALS), np.zeros(len(tables.staff.uses), bool)
        given, wanted = (
            Given(0, NO_SCRIPTS, NO_RIVALS, NO_ACTIONS),
            NOTHING._replace(results=results, totals=totals, uses=uses),
        )
        room.play(self._start, self._opening, seeds.start, last_turn, given, wanted)
        return PlayOuts(results, totals, uses, tables)

    def results_under(self, scripts: NDArray[np.int64], rivals: NDArray[np.int64], seeds: range) -> NDArray[Any]:
        """Play out with packed scripts in place of the command's, and with a row of `rivals` for each seed in turn."""
        if len(scripts) + rivals.shape[1] > self._words_for_scripts:
            raise ValueError("the command has too few scripts to be replaced by these")
        room, results = self._room, np.zeros(len(seeds), RESULT)
        given = Given(room.scripts_at, scripts, rivals, NO_ACTIONS)
        room.play(self._start, self._opening, seeds.start, MAX_TURNS, given, Wanted(results, *NOTHING[1:]))
        return results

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
        if self._opening == SET_UP:
            raise ValueError("a battle can be played a turn at a time only from a snapshot")

    def _as_left(self) -> Self:
        position = copy.copy(self)
        position._start, position.turn = self._room.memory.copy(), int(self._room.tables.battle.result["turn"])
        return position
