"""jumppoint batch"""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter
from rich.console import Console

from render.text.batch import batch_report
from sim import run_batch
from sim.batch.runner import Engine
from tools import options
from tools.terminal import print_json, print_page, tell

COMPILING = "Compiling the rules. This takes a minute or two, and only once."
PROGRESS_LINES = 10


def batch(
    scenario: options.ScenarioName,
    /,
    *,
    battles: Annotated[int, Parameter(help="How many to fight.")] = 1000,
    seed: Annotated[int | None, Parameter(help="The first battle's seed. Without it, one is drawn.")] = None,
    orders: options.Orders = (),
    bot: options.Bots = (),
    turns: options.Turns = None,
    settings: options.Settings = (),
    jobs: Annotated[int | None, Parameter(help="Workers. Without it, one for each core.")] = None,
    engine: Annotated[Engine, Parameter(help="Either gives the same results; auto picks the quicker.")] = "auto",
    out: Annotated[Path | None, Parameter(help="Write a row for each seed to this CSV file.")] = None,
    json: options.Json = False,
) -> None:
    """Fight many battles, and print the win rates and each ship's fate."""
    loaded = options.open_scenario(scenario, settings)
    plans, bots = options.open_orders(orders, loaded), options.chosen_bots(bot)
    options.spare_inputs(out, scenario, orders)
    with _progress_bar(battles) if Console(stderr=True).is_terminal else _progress_lines(battles) as progress:
        summary = run_batch(
            loaded,
            battles=battles,
            seed=seed,
            orders=plans,
            bots=bots,
            turns=turns,
            jobs=jobs,
            engine=engine,
            out=out,
            progress=progress,
        )
    if json:
        print_json(attrs.asdict(summary))
    else:
        print_page(batch_report(loaded, summary))


@contextlib.contextmanager
def _progress_bar(battles: int) -> Iterator[Callable[[str, int], None]]:
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task = bar.add_task("Starting", total=battles)
        yield lambda stage, done: bar.update(
            task, completed=done, description=COMPILING if stage == "compiling" else "Fighting"
        )


@contextlib.contextmanager
def _progress_lines(battles: int) -> Iterator[Callable[[str, int], None]]:
    told = 0

    def progress(stage: str, done: int) -> None:
        nonlocal told
        if stage == "compiling":
            tell(COMPILING)
        elif done * PROGRESS_LINES // battles > told:
            told = done * PROGRESS_LINES // battles
            tell(f"Fought {done:,} of {battles:,}")

    yield progress
