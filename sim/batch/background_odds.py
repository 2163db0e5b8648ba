"""This module covers odds worked out in the background, for a window: roughly for every turn at first, and then more
closely.

Compiling and fighting happen in a process of low priority, so this one never imports Numba or waits for it.
"""

import contextlib
import itertools
import multiprocessing
import threading
from collections.abc import Sequence
from multiprocessing.connection import Connection

import attrs

from sim.batch.chunks import Job
from sim.batch.odds import FIRST_SEED, USUAL_PLAY_OUTS
from sim.batch.tally import Rates, rates_of
from sim.batch.workers import fighter
from sim.compiler.cache import is_compiled
from sim.core.processes import serve_in_the_background

PASSES = (50, 250, USUAL_PLAY_OUTS)  # play-outs from each position by the end of each


@attrs.define
class Book:
    """A book holds one battle's odds, as far as they are known. Any thread may read it."""

    positions: Sequence[Job]
    turns: list[Rates | None]
    is_compiling: bool = False
    is_done: bool = False
    trouble: str = ""


class BackgroundOdds:
    """It starts nothing until it is given a battle, and works only on the last."""

    def __init__(self) -> None:
        self._book: Book | None = None
        self._changed = threading.Condition()
        self._is_closed = False
        self._child: multiprocessing.process.BaseProcess | None = None
        self._thread: threading.Thread | None = None

    def open_book(self, positions: Sequence[Job]) -> Book:
        book = Book(positions, [None] * len(positions))
        with self._changed:
            self._book = book
            self._changed.notify()
            if self._thread is None:
                self._thread = threading.Thread(target=self._keep_books, name="odds", daemon=True)
                self._thread.start()
        return book

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
            if self._child is not None:
                self._child.kill()
            thread = self._thread
        if thread is not None:
            thread.join()

    def _keep_books(self) -> None:
        try:
            with self._start_child() as pipe:
                while (book := self._next_book()) is not None:
                    self._fill(book, pipe)
        except (EOFError, OSError):
            with self._changed:
                if self._book is not None:
                    self._book.trouble = "its process has ended"
                self._thread = None  # the next battle starts afresh
        finally:
            if (child := self._child) is not None:
                child.join(1)

    def _start_child(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with self._changed, theirs:
            if not self._is_closed:
                child = context.Process(target=_serve, args=(theirs,), daemon=True)
                child.start()
                self._child = child
        return ours

    def _next_book(self) -> Book | None:
        with self._changed:
            self._changed.wait_for(lambda: self._is_closed or not (self._book is None or self._book.is_done))
            return None if self._is_closed else self._book

    def _fill(self, book: Book, pipe: Connection) -> None:
        """The scenario is sent only once, since pickling it holds up the window's thread."""
        if book.positions:
            pipe.send(book.positions[0])
            book.is_compiling = not pipe.recv()
        for done, count in itertools.pairwise((0, *PASSES)):
            for turn, job in enumerate(book.positions):
                if book is not self._book:
                    return
                pipe.send((job.start, range(FIRST_SEED + done, FIRST_SEED + count)))
                more, known = pipe.recv(), book.turns[turn]
                book.turns[turn], book.is_compiling = more if known is None else known + more, False
        book.is_done = True


def _serve(pipe: Connection) -> None:
    """Answer a job with whether its rules are compiled, and then each position and seeds with their rates."""
    serve_in_the_background()
    with contextlib.suppress(EOFError, OSError):
        while True:
            match pipe.recv():
                case Job() as job:
                    pipe.send(is_compiled(job.scenario.heading.rules))
                case (start, seeds):
                    fight = fighter(attrs.evolve(job, start=start), "compiled")
                    pipe.send(rates_of(job.scenario, fight(seeds).rows))
