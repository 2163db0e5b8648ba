"""This module says what batch, compare, sweep and odds share: their arguments, and showing how they are getting on."""

import contextlib
import logging
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter
from rich.console import Console

from sim.batch.execution import Engine, RunOptions
from sim.batch.workers import Progress
from sim.compiler.progress import compiling_in_words
from sim.core.names import counted
from tools.options import whole
from tools.terminal import tell, tell_once

PROGRESS_LINES = 10
LONG_RUN = 45  # seconds
A_BATTLE_FAILED = 1  # the exit status

FirstSeed = Annotated[int | None, whole("The first battle's seed. Without it, one is drawn and printed.")]
Report = Annotated[Path | None, Parameter(help="Also write the results, with charts, to this HTML file.")]


@Parameter(name="*")
@attrs.frozen(kw_only=True)
class Works:
    """These say where and how battles are fought. Each field is an option of every command that takes these."""

    jobs: Annotated[int | None, whole("Workers on this machine. Without it, one for each core.")] = None
    engine: Annotated[Engine, Parameter(help="Either gives the same results; auto picks the quicker.")] = "auto"
    scheduler: Annotated[str | None, Parameter(help="Fight on a dask cluster, such as tcp://127.0.0.1:8786.")] = None

    @contextlib.contextmanager
    def at_work(self, battles: int) -> Iterator[RunOptions]:
        """Progress towards that many battles, and any warning, go to standard error."""
        showing = _progress_bar if Console(stderr=True).is_terminal else _progress_lines
        with warnings.catch_warnings(), showing(max(1, battles)) as progress:
            warnings.filterwarnings("always", category=UserWarning, module=r"sim\.")
            warnings.showwarning = lambda message, *_: tell(f"warning: {message}")
            # Dask logs a traceback of what it raises.
            logging.disable(logging.NOTSET if self.scheduler is None else logging.ERROR)
            try:
                yield RunOptions(
                    jobs=self.jobs, engine=self.engine, scheduler=self.scheduler, progress=progress, forewarn=_forewarn
                )
            finally:
                logging.disable(logging.NOTSET)


USUAL_WORKS = Works()


def _forewarn(seconds: float) -> None:
    if seconds >= LONG_RUN:
        count, unit = (seconds / 3600, "hour") if seconds >= 2 * 3600 else (seconds / 60, "minute")
        tell(
            f"The estimate is about {counted(round(count), unit)}. Fewer --battles, or admiral:0.25, would be quicker."
        )


@contextlib.contextmanager
def _progress_bar(battles: int) -> Iterator[Progress]:
    from rich import progress

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task, is_compiling = bar.add_task("Starting", total=battles), False

        def show(stage: str, done: int) -> None:
            nonlocal is_compiling
            was_compiling, is_compiling = is_compiling, stage == "compiling"
            if is_compiling:
                bar.update(task, description=compiling_in_words())
            else:  # battles may be fought between two reports of a compile
                bar.update(task, completed=done, description=None if was_compiling else "Fighting")

        yield show


@contextlib.contextmanager
def _progress_lines(battles: int) -> Iterator[Progress]:
    told = 0

    def progress(stage: str, done: int) -> None:
        nonlocal told
        if stage == "compiling":
            tell_once(compiling_in_words())
        elif done * PROGRESS_LINES // battles > told:
            told = done * PROGRESS_LINES // battles
            tell(f"Fought {done:,} of {battles:,}")

    yield progress
