"""This module fights a job's seeds with compiled rules."""

import functools

from sim.batch.chunks import Chunk, Job, Row, UnitTotals
from sim.compiler.kernel import UNIT_TOTALS
from sim.compiler.position import Position
from sim.games import kernel_of


class CompiledJob:
    """It fights chunks of a job. Threads may share one, and run side by side."""

    def __init__(self, job: Job) -> None:
        self._position, self._last_turn = Position(job.scenario, job.commanders.command, job.start), job.last_turn
        judge = kernel_of(job.scenario.heading.rules).judge
        self._judge = functools.lru_cache(maxsize=4096)(functools.partial(judge, job.scenario))
        self.fight(range(0))  # compile, or load from the cache, now

    def fight(self, seeds: range) -> Chunk:
        results, totals, uses, _ = self._position.play_out(seeds, self._last_turn)
        rows = [
            Row(seed, turn, self._judge(ending, side, score))
            for seed, (turn, ending, side, score) in zip(seeds, results.tolist(), strict=True)
        ]
        units = map(UnitTotals, *(totals[name].tolist() for name in UNIT_TOTALS.names or ()))
        return Chunk(rows, list(units), uses.tolist())
