"""This module does slow work, such as an admiral's, in a process of its own, so that no window or host waits."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TypeVar

from sim.core.problems import refusal
from sim.core.processes import serve_in_the_background

T = TypeVar("T")


class Thinker:
    """It starts nothing until it is asked to think."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._children: set[multiprocessing.process.BaseProcess] = set()

    def begin(self, work: Callable[[], T]) -> Future[T]:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), serve_in_the_background)
        others = set(multiprocessing.active_children())
        thought = self._pool.submit(work)
        self._children |= set(multiprocessing.active_children()) - others
        return thought

    def result(self, thought: Future[T]) -> T:
        try:
            return thought.result()
        except BrokenExecutor:
            self.close()
            raise refusal("the process that was working on it has ended") from None

    def close(self) -> None:
        for child in self._children:
            child.kill()
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
        self._pool, self._children = None, set()
