"""This is the `jumppoint batch` command."""

from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

from render.text.batch import batch_report
from render.text.webpages import BATCH_PAGE
from sim.batch.partial_results import kept_files
from sim.batch.rows import ROWS
from sim.batch.runner import Batch
from sim.core.problems import refusal
from sim.files.writing import write_file
from tools import bench, options
from tools.battle_options import USUAL_OPTIONS, BattleOptions
from tools.opening import (
    check_output,
    open_scenario,
)
from tools.terminal import print_json, print_page


def batch(
    scenario: options.ScenarioName,
    /,
    *,
    battles: Annotated[int | None, options.whole("How many to fight: 1,000, or with --precision no limit.")] = None,
    precision: Annotated[
        float | None, Parameter(help="Stop once every win rate is known this closely: 0.02 is 2 points, at 95%.")
    ] = None,
    seed: bench.FirstSeed = None,
    battle_options: BattleOptions = USUAL_OPTIONS,
    works: bench.Works = bench.USUAL_WORKS,
    out: Annotated[Path | None, Parameter(help="Write a row for each seed to this CSV file.")] = None,
    resume: Annotated[bool, options.switch("Go on with the batch that had this --out, or add battles to it.")] = False,
    report: bench.Report = None,
    json: options.Json = False,
) -> int:
    """Fight many battles, and print the win rates and each ship's fate."""
    loaded = open_scenario(scenario, battle_options.settings)
    job, written = battle_options.job(loaded), [] if out is None else [out, *kept_files(out)]
    if report is not None and report.resolve() in (path.resolve() for path in written):
        raise refusal("--out writes this file too; expected another name for --report", str(report))
    check_output(out, ROWS, scenario, *battle_options.orders)
    check_output(report, BATCH_PAGE, scenario, *battle_options.orders)
    ready = Batch(job, battles, precision, seed, out, resume)
    with works.at_work(ready.goal.battles) as run_options:
        summary = ready.fight(run_options)
    opener = battle_options.opener(scenario)
    if json:
        print_json(attrs.asdict(summary))
    else:
        print_page(batch_report(loaded, summary, opener))
    if report is not None:
        from render.text.bench.webpage import batch_page

        write_file(report, BATCH_PAGE, batch_page(loaded, summary, opener))
    return bench.A_BATTLE_FAILED if summary.failures else 0
