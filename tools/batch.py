"""jumppoint batch"""

from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

from render.text.batch import batch_report
from sim.batch.chunks import job_for
from sim.batch.logbook import kept_files
from sim.batch.runner import Batch
from sim.core.problems import refusal
from tools import bench, options
from tools.terminal import print_json, print_page


def batch(
    scenario: options.ScenarioName,
    /,
    *,
    battles: Annotated[int | None, Parameter(help="How many to fight: 1,000, or with --precision no limit.")] = None,
    precision: Annotated[
        float | None, Parameter(help="Stop once every win rate is known this closely: 0.02 is 2 points, at 95%.")
    ] = None,
    seed: bench.FirstSeed = None,
    orders: options.Orders = (),
    bot: options.Bots = (),
    turns: options.Turns = None,
    settings: options.Settings = (),
    jobs: bench.Jobs = None,
    engine: bench.Engine = "auto",
    scheduler: bench.Scheduler = None,
    out: Annotated[Path | None, Parameter(help="Write a row for each seed to this CSV file.")] = None,
    resume: Annotated[
        bool, Parameter(help="Go on with the interrupted batch that had this --out.", show_default=False)
    ] = False,
    report: bench.Report = None,
    json: options.Json = False,
) -> int:
    """Fight many battles, and print the win rates and each ship's fate."""
    loaded = options.open_scenario(scenario, settings)
    job = job_for(loaded, options.open_orders(orders, loaded), options.chosen_bots(bot), turns)
    written = [] if out is None else [out, *kept_files(out)]
    for path in written:
        options.spare_inputs(path, scenario, orders)
    if report is not None and report.resolve() in (path.resolve() for path in written):
        raise refusal("--out writes this file too; expected another name for --report", str(report))
    bench.check_report(report, scenario, orders)
    ready = Batch(job, battles, precision, seed, out, resume)
    with bench.at_work(ready.goal.battles, jobs, engine, scheduler) as means:
        summary = ready.fight(means)
    opener = bench.opener(scenario, orders, bot, settings, turns)
    if json:
        print_json(attrs.asdict(summary))
    else:
        print_page(batch_report(loaded, summary, opener))
    if report is not None:
        from render.text.bench.webpage import batch_page

        bench.save_report(report, batch_page(loaded, summary, opener))
    return bench.A_BATTLE_FAILED if summary.failures else 0
