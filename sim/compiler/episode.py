"""An episode is one compiled battle that is played a turn at a time, with its own dice, under scripts from outside."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.compiler.kernel import GO_ON, SET_UP, Given, Wanted
from sim.compiler.packing import pack_rows
from sim.compiler.position import NO_RIVALS, NO_SCRIPTS, NOTHING, RESULT, Room, pack_battle
from sim.core.game import Command
from sim.core.orders import Order
from sim.core.scenario import Scenario
from sim.space.senses import FIGURES


class Episode:
    """Its command's scripts are room for those of each turn. The masks say which of `actions` each ship could take."""

    def __init__(self, scenario: Scenario, command: Command, actions: Sequence[Order]) -> None:
        packed = pack_battle(scenario, command, None)
        self._start, self._room = packed.start, Room(packed, scenario.heading.rules)
        self._actions, self._units = pack_rows(Order, actions), len(scenario.units)
        self._results = np.zeros(1, RESULT)
        self.turn = 0

    def begin(self, seed: int) -> Wanted:
        self.turn = 0
        return self._play(SET_UP, seed, NO_SCRIPTS)

    def step(self, scripts: NDArray[np.int64]) -> Wanted:
        """Play a turn under packed scripts, which must fill the room that the command has for them."""
        self.turn += 1
        return self._play(GO_ON, 0, scripts)

    def _play(self, opening: int, seed: int, scripts: NDArray[np.int64]) -> Wanted:
        senses, masks = (
            np.zeros((self._units, FIGURES), np.float32),
            np.zeros((self._units, len(self._actions)), np.int8),
        )
        wanted = Wanted(self._results, NOTHING.totals, NOTHING.uses, senses, masks)
        given = Given(self._room.scripts_at, scripts, NO_RIVALS, self._actions)
        self._room.play(self._start, opening, seed, self.turn, given, wanted)
        return wanted
