"""Fighting a job's seeds with compiled rules."""

import functools
from typing import Any

import numpy as np

from sim.batch.chunks import Chunk, Job, Row, UnitTotals
from sim.compiler.kernel import FATE, kernel_for, parts_of
from sim.compiler.packing import Packed, dtype_of
from sim.core.state import Result


class CompiledJob:
    """Fights chunks of a job. Threads may share one, and run side by side."""

    def __init__(self, job: Job) -> None:
        kernel, steps = parts_of(job.scenario.heading.rules)
        forces = job.scenario, job.commanders.command
        self._job = job
        self._packed = Packed(kernel.muster(*forces) if job.start is None else steps.restore(*forces, job.start))
        self._kernel = kernel_for(job.scenario.heading.rules)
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
        return Chunk(
            rows, list(map(UnitTotals, *(fates[name].tolist() for name in FATE.names or ()))), uses.tolist()
        ), tables
