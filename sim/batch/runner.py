"""This module holds a batch, from its first seed to its summary."""

import contextlib
import itertools
import os
import time
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

from sim.batch.checkpoint import StoppingRule
from sim.batch.chunks import Job, job_for
from sim.batch.execution import Engine, RunOptions, hold_to_range
from sim.batch.partial_results import EarlierRun, PartialResults, check_room
from sim.batch.rows import ROWS, as_csv, cells
from sim.batch.statistics import is_look, most_battles_for, next_look
from sim.batch.summary import Summary, summarise
from sim.batch.tally import BatchTotals
from sim.batch.workers import Progress, Workers
from sim.battle.command import Bot
from sim.battle.seeds import pick_seed
from sim.core.names import counted
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from sim.files.writing import check_outputs
from sim.games import game_of
from sim.orders.plan import Plan

USUAL_BATTLES = 1000
FINEST, COARSEST = 0.0001, 0.5
ROWS_TO_PROVE = 3


def run_batch(
    scenario: Scenario,
    *,
    battles: int | None = None,
    seed: int | None = None,
    orders: Iterable[Plan] = (),
    bots: Mapping[str, str | Bot] | None = None,
    turns: int | None = None,
    jobs: int | None = None,
    engine: Engine = "auto",
    out: str | os.PathLike[str] | None = None,
    progress: Progress = lambda stage, battles: None,
    precision: float | None = None,
    resume: bool = False,
    scheduler: str | None = None,
) -> Summary:
    """Fight seeds `seed`, `seed` + 1 and so on, and add them up. `out` names a CSV file for a row each.

    It stops after `battles`, or once every win rate is known to within `precision`; with neither, after 1,000.
    `resume` goes on with the batch that had the same `out`, whether interrupted or finished. `scheduler` is a dask
    cluster's address. `progress` hears the stage, "compiling" or "fighting", and the number of battles done.
    """
    batch = Batch(job_for(scenario, orders, bots or {}, turns), battles, precision, seed, out, resume)
    summary = batch.fight(RunOptions(jobs=jobs, engine=engine, scheduler=scheduler, progress=progress))
    if summary.failures:
        first, count = summary.failures[0], counted(len(summary.failures), "battle")
        warnings.warn(f"{count} failed, the first with seed {first.seed}: {first.error}", RuntimeWarning, stacklevel=2)
    return summary


class Batch:
    """A batch is checked, and ready to fight.

    When resumed, the seed and the goal are as before unless they are given.
    """

    def __init__(
        self,
        job: Job,
        battles: int | None,
        precision: float | None,
        seed: int | None,
        out: str | os.PathLike[str] | None,
        resume: bool,
    ) -> None:
        self.goal, self._out, self._earlier = _goal_of(battles, precision), None if out is None else Path(out), None
        if self._out is not None and resume:
            check_outputs(ROWS, self._out)
        elif self._out is not None:
            check_room(self._out)
        if not resume:
            self._tally = BatchTotals(job, pick_seed(seed, self.goal.battles))
            return
        if self._out is None:
            raise refusal("only a batch that writes a CSV can be resumed; give the same --out as before")
        self._earlier = EarlierRun(self._out, job)
        kept = self._earlier.checkpoint
        if seed not in (None, kept.seed):
            raise refusal(f"that batch began at seed {kept.seed}; give the same, or none", str(out))
        if battles is not None and battles < kept.battles:
            raise refusal(f"that batch has fought {kept.battles:,} already; expected no fewer battles", str(out))
        self.goal = kept.goal if (battles, precision) == (None, None) else self.goal
        pick_seed(kept.seed, self.goal.battles)
        self._tally = kept.tally(job)

    def fight(self, run_options: RunOptions) -> Summary:
        tally, first = self._tally, self._tally.seed
        seeds = range(first + tally.battles, first + (0 if self._is_precise() else self.goal.battles))
        with run_options.start_workers([tally.job], len(seeds)) as workers, contextlib.ExitStack() as stack:
            if self._earlier and seeds:
                _prove(self._earlier, tally.job, workers)
            next_cut = None if self.goal.precision is None else lambda seed: first + next_look(seed - first)
            chunks = workers.fight(tally.job, seeds, next_cut)
            book = (
                stack.enter_context(PartialResults(self._out, tally, self.goal, self._earlier)) if self._out else tally
            )
            run_options.progress("fighting", tally.battles)
            began = time.perf_counter() - tally.seconds
            for chunk in chunks:
                tally.seconds = time.perf_counter() - began
                book.add(chunk)
                run_options.progress("fighting", tally.battles)
                if self._is_precise():
                    break
        return summarise(tally, workers.engine, self.goal.precision)

    def _is_precise(self) -> bool:
        tally, precision = self._tally, self.goal.precision
        return precision is not None and is_look(tally.battles) and tally.margin <= precision


def _prove(earlier: EarlierRun, job: Job, workers: Workers) -> None:
    """The bots can change without the rules' version changing, so the first few battles are fought again."""
    kept = earlier.checkpoint
    count = min(ROWS_TO_PROVE, kept.battles)
    chunks = workers.fight(job, range(kept.seed, kept.seed + count))
    again = [as_csv([cells(row)]) for chunk in chunks for row in chunk.rows]
    is_same = again == list(itertools.islice(earlier.lines(), 1, 1 + count))
    if not is_same or kept.rules_version != game_of(job.scenario).version:
        raise refusal("the rules or the bots have changed since that batch began; start again without --resume")


def _goal_of(battles: int | None, precision: float | None) -> StoppingRule:
    if battles is not None:
        hold_to_range("battles", battles)
    if precision is None:
        return StoppingRule(battles or USUAL_BATTLES, None)
    if not FINEST <= precision <= COARSEST:
        raise refusal(f"precision is {precision:g}; expected {FINEST} to {COARSEST}, such as 0.02 for 2 points")
    return StoppingRule(battles or most_battles_for(precision), precision)
