"""What batch, compare, sweep and odds share: their arguments, and showing how they are getting on."""

import contextlib
import logging
import shlex
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from rich.console import Console

from render.text.bench.words import Opener
from sim.batch import hiring
from sim.batch.hiring import Means
from sim.batch.workers import Progress
from sim.core.names import printable
from sim.files.disk import check_writable, replacing
from tools import options
from tools.terminal import tell

COMPILING = "Compiling the rules. This takes a minute or two, and only once."
PROGRESS_LINES = 10
A_BATTLE_FAILED = 1  # the exit status

FirstSeed = Annotated[int | None, Parameter(help="The first battle's seed. Without it, one is drawn.")]
Jobs = Annotated[int | None, Parameter(help="Workers on this machine. Without it, one for each core.")]
Engine = Annotated[hiring.Engine, Parameter(help="Either gives the same results; auto picks the quicker.")]
Scheduler = Annotated[str | None, Parameter(help="Fight on a dask cluster, such as tcp://127.0.0.1:8786.")]
Report = Annotated[Path | None, Parameter(help="Also write the results, with charts, to this HTML file.")]


@contextlib.contextmanager
def at_work(battles: int, jobs: int | None, engine: hiring.Engine, scheduler: str | None) -> Iterator[Means]:
    """Progress towards that many battles, and any warning, go to standard error."""
    showing = _progress_bar if Console(stderr=True).is_terminal else _progress_lines
    with warnings.catch_warnings(), showing(max(1, battles)) as progress:
        warnings.filterwarnings("always", category=UserWarning, module=r"sim\.")
        warnings.showwarning = lambda message, *_: tell(f"warning: {message}")
        logging.disable(
            logging.NOTSET if scheduler is None else logging.ERROR
        )  # dask logs tracebacks of what it raises
        try:
            yield Means(jobs=jobs, engine=engine, scheduler=scheduler, progress=progress)
        finally:
            logging.disable(logging.NOTSET)


def opener(
    scenario: str, orders: Iterable[Path], bots: Iterable[str], settings: Iterable[str], turns: int | None
) -> Opener:
    rest = [
        word
        for flag, values in (("--orders", orders), ("--bot", bots), ("--set", settings))
        for value in values
        for word in (flag, str(value))
    ]
    rest += [] if turns is None else ["--turns", str(turns)]
    return lambda seed: printable(shlex.join(["jumppoint", "watch", scenario, "--seed", str(seed), *rest]))


def check_report(report: Path | None, scenario: str, others: Iterable[Path]) -> None:
    if report is not None:
        options.spare_inputs(report, scenario, others)
        check_writable(report)


def save_report(report: Path, page: str) -> None:
    with replacing(report) as file:
        file.write(page)


@contextlib.contextmanager
def _progress_bar(battles: int) -> Iterator[Progress]:
    from rich import progress

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task = bar.add_task("Starting", total=battles)
        yield lambda stage, done: bar.update(
            task, completed=done, description=COMPILING if stage == "compiling" else "Fighting"
        )


@contextlib.contextmanager
def _progress_lines(battles: int) -> Iterator[Progress]:
    told = 0

    def progress(stage: str, done: int) -> None:
        nonlocal told
        if stage == "compiling":
            tell(COMPILING)
        elif done * PROGRESS_LINES // battles > told:
            told = done * PROGRESS_LINES // battles
            tell(f"Fought {done:,} of {battles:,}")

    yield progress
