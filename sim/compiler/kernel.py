"""This module holds a rule set compiled: the same functions that a single battle runs, in a loop over seeds."""

import functools
import gc
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from sim.compiler.cache import cache_folder, keep_only_the_latest
from sim.compiler.progress import sole_compiler
from sim.compiler.registry import LOOP_OPTIONS, compiled, introduce_the_rules
from sim.core.dice import PLAY_OUT_STREAM, seed_dice
from sim.core.rule import by_reference
from sim.core.status import Cause, Status
from sim.games import kernel_of

UNIT_TOTALS = np.dtype(
    [("damage", np.int64), ("statuses", np.int64, len(Status)), ("destroyed_by", np.int64, len(Cause))]
)
SET_UP, FRESH_DICE, GO_ON = range(3)
"""Each seed opens in one of these ways: before set-up, from a snapshot, or where the last call left off."""


class Given(NamedTuple):
    at: int  # the word at which the staff's scripts begin
    scripts: NDArray[np.int64]  # to be written there
    rivals: NDArray[np.int64]  # of which each seed in turn has one row written after those
    actions: NDArray[Any]  # the orders that `masks` answers for


class Wanted(NamedTuple):
    """The loop fills in these arrays. Any but the first may be empty."""

    results: NDArray[Any]  # a Result for each seed
    totals: NDArray[Any]  # by unit, over all the seeds
    uses: NDArray[np.bool_]  # whether each line of the order files had any effect
    senses: NDArray[np.float32]  # by unit, as the last seed ends
    masks: NDArray[np.int8]


@compiled
def _lay_out(memory: Any, start: Any, in_use: Any, opening: int, given: Given, seed: int) -> None:
    for stretch in range(len(in_use) if opening != GO_ON else 0):
        first, end = in_use[stretch, 0], in_use[stretch, 1]
        words, as_they_were = memory[first:end], start[first:end]
        for word in range(min(len(words), len(as_they_were))):
            words[word] = as_they_were[word]
    for word in range(len(given.scripts)):
        memory[given.at + word] = given.scripts[word]
    for word in range(given.rivals.shape[1]):
        memory[given.at + len(given.scripts) + word] = given.rivals[seed % len(given.rivals), word]


@compiled
def _add_up(battle: Any, staff: Any, wanted: Wanted, number: int) -> None:
    wanted.results[number] = battle.result
    for index in range(len(wanted.uses)):
        wanted.uses[index] |= staff.uses[index].is_used
    for index in range(len(wanted.totals)):
        unit, total = battle.ships[index], wanted.totals[index]
        total.damage += unit.damage
        total.statuses[unit.status] += 1
        total.destroyed_by[unit.last_harm] += unit.status == Status.DESTROYED


def compile_loop(rules: str, arguments: tuple[Any, ...]) -> Any:
    """Compile the one loop over seeds and turns, or load it from the cache, for arguments of these types."""
    was_collecting = gc.isenabled()
    gc.disable()  # compiling makes millions of objects, and searching them for garbage would take a tenth of its time
    try:
        with sole_compiler(rules):
            return _loop(rules).compile(tuple(map(numba.typeof, arguments)))
    finally:
        if was_collecting:
            gc.enable()


@functools.cache
def _loop(rules: str) -> Any:
    kernel: Any = kernel_of(rules)
    introduce_the_rules()
    begin, write_orders, play_turn, survey = kernel.begin, kernel.write_orders, kernel.play_turn, kernel.survey

    def fight_seeds(
        all_tables: Any,
        memory: Any,
        start: Any,
        in_use: Any,
        opening: int,
        seed: int,
        last_turn: int,
        given: Given,
        wanted: Wanted,
    ) -> None:
        tables = by_reference(all_tables)
        battle, staff = tables.battle, tables.staff
        for number in range(len(wanted.results)):
            _lay_out(memory, start, in_use, opening, given, seed + number)
            if opening == SET_UP:
                begin(battle, staff, seed + number)
            elif opening == FRESH_DICE:
                seed_dice(battle.dice, seed + number, PLAY_OUT_STREAM)
            while battle.result.ending == 0 and battle.result.turn < last_turn:
                write_orders(battle, staff)
                play_turn(battle)
            _add_up(battle, staff, wanted, number)
        if len(wanted.senses):
            survey(battle, staff, given.actions, wanted.senses, wanted.masks)

    folder = cache_folder(rules)
    keep_only_the_latest(folder)
    fight_seeds.__qualname__ = folder.name.replace("-", "_")  # keys the cache file and the linker symbol
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return numba.njit(cache=True, nogil=True, **LOOP_OPTIONS)(fight_seeds)
    finally:
        numba.config.CACHE_DIR = usual_folder
