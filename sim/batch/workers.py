"""This shares out seeds, and takes back their rows in order: among threads when compiled, and processes when plain."""

import abc
import collections
import functools
import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any

from sim.batch.chunks import Chunk, Fight, Job, Row, fight_guarded, fight_plain
from sim.compiler.background import waiting_for_the_rules, while_compiling
from sim.compiler.cache import must_compile
from sim.core.problems import refusal
from sim.core.processes import serve_the_parent

# Work is measured in units x battles. These rough figures choose the engine and the size of a chunk, never a result.
WORK_PER_SECOND = {"plain": 200, "compiled": 35_000}
CHUNKS_FOR_EACH = 8
TRIES = 3

Progress = Callable[[str, int], None]
"""This hears the stage, "compiling" or "fighting", and the number of battles done."""


class WorkerLostError(Exception):
    """The process that had a chunk is gone."""


class Workers(abc.ABC):
    """They can take one job after another, or several at once."""

    seconds_per_chunk = 0.2

    def __init__(self, engine: str, count: int, progress: Progress) -> None:
        self.engine, self.count, self.progress = engine, count, progress
        self._fought = 0

    def fight(self, job: Job, seeds: range, next_cut: Callable[[int], int] | None = None) -> Iterator[Chunk]:
        """The workers are ready when this returns. From a seed, `next_cut` gives the next that must open a chunk."""
        return self._in_order(self._brief(job), self._chunks(job, seeds, next_cut))

    def rows(self, job: Job, seeds: range) -> Iterator[Row]:
        """They are counted for `progress`, over all jobs."""
        for chunk in self.fight(job, seeds):
            self._fought += len(chunk.rows)
            self.progress("fighting", self._fought)
            yield from chunk.rows

    @abc.abstractmethod
    def close(self) -> None: ...

    @abc.abstractmethod
    def _brief(self, job: Job) -> Fight:
        """Return the function that the workers are to call."""

    @abc.abstractmethod
    def _submit(self, fight: Fight, seeds: range) -> Any: ...

    @abc.abstractmethod
    def _result(self, future: Any) -> Chunk:
        """Raise WorkerLostError if the chunk's process is gone."""

    def _chunks(self, job: Job, seeds: range, next_cut: Callable[[int], int] | None) -> Iterator[range]:
        """Chunks are short enough that progress shows and Ctrl-C is prompt, and there are at least a
        few for each worker.
        """
        longest = int(WORK_PER_SECOND[self.engine] * self.seconds_per_chunk / len(job.scenario.units))
        longest = 1 if job.commanders.admirals else longest
        size, start = max(1, min(longest, len(seeds) // (CHUNKS_FOR_EACH * self.count))), seeds.start
        while start < seeds.stop:
            end = min(start + size, seeds.stop, next_cut(start) if next_cut else seeds.stop)
            yield range(start, end)
            start = end

    def _in_order(self, fight: Fight, chunks: Iterator[range]) -> Iterator[Chunk]:
        """Work like Executor.map, but with only a few chunks under way, so that memory does not grow with the batch."""
        pending: collections.deque[tuple[range, Any]] = collections.deque()
        for seeds in chunks:
            pending.append((seeds, self._submit(fight, seeds)))
            if len(pending) > 2 * self.count:
                yield self._collect(fight, *pending.popleft())
        while pending:
            yield self._collect(fight, *pending.popleft())

    def _collect(self, fight: Fight, seeds: range, future: Any) -> Chunk:
        for attempt in range(TRIES):
            try:
                return self._result(self._submit(fight, seeds) if attempt else future)
            except WorkerLostError:
                continue
        raise refusal(f"workers keep dying, and seeds {seeds[0]} to {seeds[-1]} could not be fought")


class LocalWorkers(Workers):
    def __init__(self, engine: str, count: int, progress: Progress, may_fight_plain: bool = False) -> None:
        super().__init__(engine, count, progress)
        self._pool, self._is_warm = self._start_workers(), False
        self._fights_meanwhile = may_fight_plain and engine == "compiled"

    def fight(self, job: Job, seeds: range, next_cut: Callable[[int], int] | None = None) -> Iterator[Chunk]:
        is_early = self._fights_meanwhile and must_compile(job.scenario)
        if is_early:
            return self._plain_meanwhile(job, seeds, next_cut)
        self.engine = "compiled" if self._fights_meanwhile else self.engine
        return super().fight(job, seeds, next_cut)

    def _plain_meanwhile(self, job: Job, seeds: range, next_cut: Callable[[int], int] | None) -> Iterator[Chunk]:
        """Fight in this process while another compiles, and leave the rest of the seeds to the workers."""
        self.engine, start = "plain", seeds.start
        for seed, _ in zip(seeds, while_compiling(job.scenario), strict=False):
            self.progress("compiling", 0)
            start = seed + 1
            yield fight_plain(job, range(seed, start))
        if start < seeds.stop:
            self.engine = "compiled"
            yield from super().fight(job, range(start, seeds.stop), next_cut)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _start_workers(self) -> Executor:
        if self.engine == "compiled" or self.count == 1:
            return ThreadPoolExecutor(self.count)
        # Forking is unsafe once a progress bar or the host program has threads.
        return ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), serve_the_parent)

    def _brief(self, job: Job) -> Fight:
        if (job.commanders.admirals or self.engine == "compiled") and must_compile(job.scenario):
            for _ in waiting_for_the_rules(job.scenario):
                self.progress("compiling", 0)
        fight = fighter(job, self.engine)
        if not self._is_warm:
            list(self._pool.map(fight, [range(0)] * self.count))
            self._is_warm = True
        return fight

    def _submit(self, fight: Fight, seeds: range) -> Future[Chunk]:
        try:
            return self._pool.submit(fight, seeds)
        except BrokenExecutor:
            self.close()
            self._pool = self._start_workers()
            return self._pool.submit(fight, seeds)

    def _result(self, future: Future[Chunk]) -> Chunk:
        try:
            return future.result()
        except BrokenExecutor:
            raise WorkerLostError from None


def fighter(job: Job, engine: str) -> Fight:
    """Compiling happens now, if it has to."""
    if engine == "plain":
        return functools.partial(fight_plain, job)
    from sim.batch.compiled_job import CompiledJob

    return functools.partial(fight_guarded, job, CompiledJob(job).fight)
