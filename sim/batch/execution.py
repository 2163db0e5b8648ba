"""This module chooses an engine, and where the battles are to be fought."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

import attrs

from sim.batch.chunks import Job
from sim.batch.estimate import seconds_under_admirals
from sim.batch.workers import WORK_PER_SECOND, LocalWorkers, Progress, Workers
from sim.compiler.cache import is_compiled
from sim.core.names import quote
from sim.core.problems import refusal
from sim.games import game_of

Engine = Literal["auto", "plain", "compiled"]

MAX_BATTLES = 1_000_000_000
MAX_JOBS = 256
SECONDS_TO_COMPILE = 40
SECONDS_TO_LOAD = 2


@attrs.frozen(kw_only=True)
class RunOptions:
    """These options say how battles are to be fought. None of it changes a result."""

    jobs: int | None = None
    engine: Engine = "auto"
    scheduler: str | None = None
    progress: Progress = lambda stage, battles: None
    forewarn: Callable[[float], None] = lambda seconds: None
    """It hears roughly how long a run under an admiral will take, before that begins."""

    @contextlib.contextmanager
    def start_workers(self, work: Sequence[Job], battles: int) -> Iterator[Workers]:
        """Start enough workers for about that many battles of each of these jobs."""
        count = _cores() if self.jobs is None else self.jobs
        hold_to_range("jobs", count, MAX_JOBS)
        engine = self._choose_engine(work, battles / count)
        workers = (
            LocalWorkers(engine, max(1, min(count, battles)), self.progress, may_fight_plain=self.engine == "auto")
            if self.scheduler is None
            else _cluster(engine, self.scheduler, self.progress)
        )
        with contextlib.closing(workers):
            if any(job.commanders.admirals for job in work):
                self.forewarn(battles * seconds_under_admirals(work) / workers.count)
            yield workers

    def _choose_engine(self, work: Sequence[Job], battles: float) -> str:
        if self.engine not in ("auto", "plain", "compiled"):
            raise refusal(f"unknown engine {quote(self.engine)}; expected auto, plain or compiled")
        if bar := next(filter(None, map(why_cannot_compile, work)), None):
            if self.engine == "compiled":
                raise refusal(f'{bar}; use the engine "plain" or "auto"')
            return "plain"
        if any(job.commanders.admirals for job in work):
            return "plain"  # since an admiral observes in Python; its play-outs are compiled on either engine
        if self.engine != "auto":
            return self.engine
        plain_seconds = battles * sum(len(job.scenario.units) for job in work) / WORK_PER_SECOND["plain"]
        is_ready = all(map(is_compiled, {job.scenario.heading.rules for job in work}))
        wait = SECONDS_TO_LOAD if is_ready else SECONDS_TO_COMPILE / 4  # it is paid once
        return "compiled" if plain_seconds > wait else "plain"


def why_cannot_compile(job: Job) -> str | None:
    if game_of(job.scenario).kernel is None:
        return f"{job.scenario.heading.rules} is not compiled"
    return "a bot written in Python cannot be compiled" if job.commanders.python_bots else None


def hold_to_range(name: str, number: int, most: int = MAX_BATTLES) -> None:
    if not 1 <= number <= most:
        raise refusal(f"{name} is {number}; expected 1 to {most:,}")


def _cores() -> int:
    return min(MAX_JOBS, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def _cluster(engine: str, address: str, progress: Progress) -> Workers:
    if not address.strip():  # dask would start a cluster of its own
        raise refusal("the scheduler's address is empty; expected one such as tcp://127.0.0.1:8786")
    try:
        from sim.batch.cluster import ClusterWorkers
    except ImportError:
        raise refusal(
            'a cluster needs dask.distributed; in Jumppoint\'s folder, run pip install ".[cluster]"'
        ) from None
    return ClusterWorkers(engine, address.strip(), progress)
