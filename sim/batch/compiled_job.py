"""This module fights a job's seeds with compiled rules."""

from sim.batch.chunks import Chunk, Job, Row, UnitTotals
from sim.compiler.judging import Judge
from sim.compiler.kernel import UNIT_TOTALS
from sim.compiler.position import Position


class CompiledJob:
    """It fights chunks of a job. Threads may share one, and run side by side."""

    def __init__(self, job: Job) -> None:
        self._position, self._last_turn = Position(job.scenario, job.commanders.command, job.start), job.last_turn
        self._judge = Judge(job.scenario)
        self._objectives = len(job.scenario.objective_names)
        self.fight(range(0))  # compile, or load from the cache, now

    def fight(self, seeds: range) -> Chunk:
        results, totals, uses, _ = self._position.play_out(seeds, self._last_turn)
        rows = list(map(Row, seeds, results["turn"].tolist(), self._judge.outcomes(results)))
        achieved = [int((results["achieved"] >> number & 1).sum()) for number in range(self._objectives)]
        units = map(UnitTotals, *(totals[name].tolist() for name in UNIT_TOTALS.names or ()))
        return Chunk(rows, list(units), uses.tolist(), achieved)
