"""A rule set compiled: the same functions that a single battle runs, in a loop over seeds."""

import functools
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable

import sim.compiler.references  # noqa: F401, since importing it teaches Numba by_reference
from sim.compiler.cache import cache_folder, kernel_name
from sim.compiler.linking import KernelCompiler, RuleCompiler
from sim.core.dice import seed_dice
from sim.core.events import Event
from sim.core.game import PLAY_OUT_STREAM, Kernel, Steps
from sim.core.rule import FOR_THE_RECORD, RULES, by_reference
from sim.core.status import Cause, Status
from sim.games import GAMES

# No rule allocates, so _nrt=False (as in register_jitable's own docstring) drops the counting of references to every
# table at every call, which would take more time than the rules do.
for _rule in RULES:
    register_jitable(boundscheck=True, no_cfunc_wrapper=True, _nrt=False, pipeline_class=RuleCompiler)(_rule)
for _plain_only in (*FOR_THE_RECORD, *Event.__subclasses__()):
    overload(_plain_only, jit_options={"pipeline_class": RuleCompiler})(lambda *args: lambda *args: None)


FATE = np.dtype([("damage", np.int64), ("statuses", np.int64, len(Status)), ("destroyed_by", np.int64, len(Cause))])


def parts_of(rules: str) -> tuple[Kernel, Steps]:
    game = GAMES[rules]
    if game.kernel is None or game.steps is None:
        raise TypeError(f"{rules} cannot be compiled")
    return game.kernel, game.steps


@functools.cache
def kernel_for(rules: str) -> Any:
    kernel, steps = parts_of(rules)
    fight, write_orders, play_turn = kernel.fight, steps.write_orders, steps.play_turn

    def fight_seeds(
        all_tables: Any,
        memory: Any,
        start: Any,
        is_begun: bool,
        seed: int,
        last_turn: int,
        results: Any,
        fates: Any,
        uses: Any,
    ) -> None:
        tables = by_reference(all_tables)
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
        return numba.njit(cache=True, nogil=True, pipeline_class=KernelCompiler)(fight_seeds)
    finally:
        numba.config.CACHE_DIR = usual_folder
