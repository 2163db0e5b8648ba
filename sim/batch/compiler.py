"""Compiling a rule set: the same functions that a single battle runs. The only module that imports Numba."""

import functools
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable

from sim.batch.cache import cache_folder, kernel_name
from sim.batch.chunks import Chunk, Fate, Job, Row
from sim.batch.packing import Packed, dtype_of
from sim.core.dice import seed_dice
from sim.core.events import Event
from sim.core.game import PLAY_OUT_STREAM, Kernel, Steps
from sim.core.rule import FOR_THE_RECORD, RULES, row
from sim.core.state import Result
from sim.core.status import Cause, Status
from sim.games import GAMES

# No rule allocates, so _nrt=False (as in register_jitable's own docstring) drops the counting of references to every
# table at every call, which would take more time than the rules do.
for _rule in RULES:
    register_jitable(boundscheck=True, no_cfunc_wrapper=True, _nrt=False)(_rule)
for _plain_only in (*FOR_THE_RECORD, *Event.__subclasses__()):
    overload(_plain_only)(lambda *args: lambda *args: None)


def _row(table: Any, key: Any) -> Callable[[Any, Any], Any]:
    if isinstance(key, numba.types.IntEnumMember):
        return lambda table, key: table[key.value]
    return lambda table, key: table[key]


overload(row, strict=False)(_row)

FATE = np.dtype([("damage", np.int64), ("statuses", np.int64, len(Status)), ("destroyed_by", np.int64, len(Cause))])


def _kernel_of(rules: str) -> tuple[Kernel, Steps]:
    game = GAMES[rules]
    if game.kernel is None or game.steps is None:
        raise TypeError(f"{rules} cannot be compiled")
    return game.kernel, game.steps


@functools.cache
def _kernel(rules: str) -> Any:
    kernel, steps = _kernel_of(rules)
    fight, write_orders, play_turn = kernel.fight, steps.write_orders, steps.play_turn

    def fight_seeds(
        tables: Any,
        memory: Any,
        start: Any,
        is_begun: bool,
        seed: int,
        last_turn: int,
        results: Any,
        fates: Any,
        uses: Any,
    ) -> None:
        for number in range(len(results)):
            for word in range(len(memory)):
                memory[word] = start[word]
            if is_begun:
                seed_dice(tables.battle.dice, seed + number, PLAY_OUT_STREAM)
                while tables.battle.result.ending == 0 and tables.battle.result.turn < last_turn:
                    write_orders(tables.battle, tables.staff)
                    play_turn(tables.battle)
            else:
                fight(tables, seed + number, last_turn)
            results[number] = tables.battle.result
            for index, use in enumerate(tables.staff.uses):
                uses[index] |= use.is_used
            for index, unit in enumerate(tables.battle.ships):
                fates[index].damage += unit.damage
                fates[index].statuses[unit.status] += 1
                fates[index].destroyed_by[unit.last_harm] += unit.status == Status.DESTROYED

    fight_seeds.__qualname__ = kernel_name(rules)  # keys the cache file and the linker symbol
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        return numba.njit(cache=True, nogil=True)(fight_seeds)
    finally:
        numba.config.CACHE_DIR = usual_folder


class CompiledJob:
    """Fights chunks of a job. Threads may share one, and run side by side."""

    def __init__(self, job: Job) -> None:
        kernel, steps = _kernel_of(job.scenario.heading.rules)
        forces = job.scenario, job.commanders.command
        self._job = job
        self._packed = Packed(kernel.muster(*forces) if job.start is None else steps.restore(*forces, job.start))
        self._kernel = _kernel(job.scenario.heading.rules)
        self._judge = functools.lru_cache(maxsize=4096)(functools.partial(kernel.judge, job.scenario))
        self.fight(range(0))  # compile, or load from the cache, now

    def fight(self, seeds: range) -> Chunk:
        return self.fight_and_keep(seeds)[0]

    def fight_and_keep(self, seeds: range) -> tuple[Chunk, Any]:
        """Also return the tables as the last battle left them."""
        tables, memory = self._packed.copy()
        results, fates = np.zeros(len(seeds), dtype_of(Result)), np.zeros(len(self._job.scenario.units), FATE)
        uses = np.zeros(len(tables.staff.uses), bool)
        is_begun, last_turn = self._job.start is not None, self._job.last_turn
        self._kernel(tables, memory, self._packed.start, is_begun, seeds.start, last_turn, results, fates, uses)
        rows = [
            Row(seed, turn, self._judge(ending, side, score))
            for seed, (turn, ending, side, score) in zip(seeds, results.tolist(), strict=True)
        ]
        return Chunk(rows, list(map(Fate, *(fates[name].tolist() for name in FATE.names or ()))), uses.tolist()), tables
