"""Choosing an engine and sharing a batch's seeds among workers."""

import collections
import contextlib
import functools
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import Literal

from sim.batch.cache import is_compiled
from sim.batch.chunks import Chunk, Job, fight_plain
from sim.batch.rows import RowWriter
from sim.batch.summary import Summary, Tally
from sim.battle.battle import pick_seed
from sim.battle.command import Bot, appoint
from sim.core.names import quote
from sim.core.problems import refusal
from sim.core.scenario import MAX_TURNS, Scenario
from sim.files.disk import replacing
from sim.files.rewrite import deployed
from sim.games import game_of
from sim.orders.plan import Plan

Engine = Literal["auto", "plain", "compiled"]

MAX_BATTLES = 1_000_000_000
MAX_JOBS = 256

# Work is measured in units x battles. These rough figures choose the engine and the size of a chunk, never a result.
PLAIN_WORK_PER_SECOND = 200
COMPILED_WORK_PER_SECOND = 25_000
SECONDS_TO_COMPILE = 60
SECONDS_TO_LOAD = 2
SECONDS_PER_CHUNK = 0.2


def run_batch(
    scenario: Scenario,
    *,
    battles: int = 1000,
    seed: int | None = None,
    orders: Iterable[Plan] = (),
    bots: Mapping[str, str | Bot] | None = None,
    turns: int | None = None,
    jobs: int | None = None,
    engine: Engine = "auto",
    out: str | os.PathLike[str] | None = None,
    progress: Callable[[str, int], None] = lambda stage, battles: None,
) -> Summary:
    """Fight seeds `seed`, `seed` + 1 and so on, and add them up. `out` names a CSV file for a row each.

    `progress` hears the stage, "compiling" or "fighting", and the number of battles done.
    """
    jobs = _cores() if jobs is None else jobs
    for name, number, most in (("battles", battles, MAX_BATTLES), ("jobs", jobs, MAX_JOBS)):
        if not 1 <= number <= most:
            raise refusal(f"{name} is {number}; expected 1 to {most:,}")
    first = pick_seed(seed, battles)
    plans = list(orders)
    commanders = appoint(scenario, plans, bots or {})
    job = Job(deployed(scenario, plans), commanders, MAX_TURNS if turns is None else min(turns, MAX_TURNS))
    chosen = _choose_engine(engine, job, battles, jobs)
    tally = Tally(scenario, commanders.order_lines)
    with contextlib.ExitStack() as stack:
        writer = None if out is None else RowWriter(stack.enter_context(replacing(Path(out))))
        if chosen == "compiled" and not is_compiled(scenario.heading.rules):
            progress("compiling", 0)
        executor, fight = _hire(chosen, job, min(jobs, battles))
        stack.callback(executor.shutdown, cancel_futures=True)
        progress("fighting", 0)
        began = time.perf_counter()
        for chunk in _in_order(executor, fight, _chunks(chosen, job, range(first, first + battles), jobs), 2 * jobs):
            tally.add(chunk)
            if writer is not None:
                writer.write(chunk.rows)
            progress("fighting", tally.battles)
        return tally.summary(first, chosen, time.perf_counter() - began)


def _cores() -> int:
    return min(MAX_JOBS, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def _choose_engine(engine: Engine, job: Job, battles: int, jobs: int) -> str:
    if engine not in ("auto", "plain", "compiled"):
        raise refusal(f"unknown engine {quote(engine)}; expected auto, plain or compiled")
    if game_of(job.scenario).kernel is None:
        if engine == "compiled":
            raise refusal(f'{job.scenario.heading.rules} is not compiled; use the engine "plain" or "auto"')
        return "plain"
    if job.commanders.python_bots:
        if engine == "compiled":
            raise refusal('a bot written in Python cannot be compiled; use the engine "plain"')
        return "plain"
    if engine != "auto":
        return engine
    plain_seconds = battles * len(job.scenario.units) / PLAIN_WORK_PER_SECOND / jobs
    wait = SECONDS_TO_LOAD if is_compiled(job.scenario.heading.rules) else SECONDS_TO_COMPILE / 4  # it is paid once
    return "compiled" if plain_seconds > wait else "plain"


def _hire(engine: str, job: Job, jobs: int) -> tuple[Executor, Callable[[range], Chunk]]:
    """Workers that are ready to start, and what they are to call."""
    if engine == "compiled":
        from sim.batch.compiler import CompiledJob

        return ThreadPoolExecutor(jobs), CompiledJob(job).fight
    fight = functools.partial(fight_plain, job)
    if jobs == 1:
        return ThreadPoolExecutor(1), fight
    # Ctrl-C is left to the parent. Forking is unsafe once a progress bar or the host program has threads.
    ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), signal.signal, ignore_interrupts)
    list(pool.map(fight, [range(0)] * jobs))
    return pool, fight


def _chunks(engine: str, job: Job, seeds: range, jobs: int) -> Iterator[range]:
    """Short enough that progress shows and Ctrl-C is prompt, and at least a few for each worker."""
    rate = COMPILED_WORK_PER_SECOND if engine == "compiled" else PLAIN_WORK_PER_SECOND
    size = max(1, min(int(rate * SECONDS_PER_CHUNK / len(job.scenario.units)), len(seeds) // (8 * jobs)))
    return (seeds[start : start + size] for start in range(0, len(seeds), size))


def _in_order(
    executor: Executor, fight: Callable[[range], Chunk], chunks: Iterator[range], ahead: int
) -> Iterator[Chunk]:
    """Executor.map, but with only a few chunks under way, so that memory does not grow with the batch."""
    pending: collections.deque[Future[Chunk]] = collections.deque()
    for seeds in chunks:
        pending.append(executor.submit(fight, seeds))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
