"""This module holds a rule set compiled: the same functions that a single battle runs, in a loop over seeds."""

import functools
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable

import sim.compiler.references  # noqa: F401, since importing it teaches Numba by_reference
from sim.compiler.cache import cache_folder, keep_only_the_latest
from sim.compiler.linking import KernelCompiler, RuleCompiler
from sim.core.dice import PLAY_OUT_STREAM, seed_dice
from sim.core.events import event_kinds
from sim.core.rule import FOR_THE_RECORD, RULES, by_reference
from sim.core.status import Cause, Status
from sim.games import kernel_of

# No rule allocates, so _nrt=False (as in register_jitable's own docstring) drops the counting of references to every
# table at every call, which would take more time than the rules do.
for _rule in RULES:
    register_jitable(boundscheck=True, no_cfunc_wrapper=True, _nrt=False, pipeline_class=RuleCompiler)(_rule)
for _plain_only in (*FOR_THE_RECORD, *event_kinds()):
    overload(_plain_only, jit_options={"pipeline_class": RuleCompiler})(lambda *args: lambda *args: None)


UNIT_TOTALS = np.dtype(
    [("damage", np.int64), ("statuses", np.int64, len(Status)), ("destroyed_by", np.int64, len(Cause))]
)


@functools.cache
def compiled_loop(rules: str) -> Any:
    """Return the one loop over seeds and turns. It is compiled, or loaded from the cache, when it is first called."""
    kernel: Any = kernel_of(rules)
    begin, write_orders, play_turn = kernel.begin, kernel.write_orders, kernel.play_turn

    def fight_seeds(
        all_tables: Any,
        memory: Any,
        start: Any,
        is_begun: bool,
        seed: int,
        last_turn: int,
        results: Any,
        totals: Any,
        uses: Any,
    ) -> None:
        tables = by_reference(all_tables)
        battle, staff = tables.battle, tables.staff
        for number in range(len(results)):
            for word in range(len(memory)):
                memory[word] = start[word]
            if is_begun:
                seed_dice(battle.dice, seed + number, PLAY_OUT_STREAM)
            else:
                begin(battle, staff, seed + number)
            while battle.result.ending == 0 and battle.result.turn < last_turn:
                write_orders(battle, staff)
                play_turn(battle)
            results[number] = battle.result
            for index, use in enumerate(staff.uses):
                uses[index] |= use.is_used
            for index, unit in enumerate(battle.ships):
                totals[index].damage += unit.damage
                totals[index].statuses[unit.status] += 1
                totals[index].destroyed_by[unit.last_harm] += unit.status == Status.DESTROYED

    folder = cache_folder(rules)
    keep_only_the_latest(folder)
    fight_seeds.__qualname__ = folder.name.replace("-", "_")  # keys the cache file and the linker symbol
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return numba.njit(cache=True, nogil=True, pipeline_class=KernelCompiler)(fight_seeds)
    finally:
        numba.config.CACHE_DIR = usual_folder
