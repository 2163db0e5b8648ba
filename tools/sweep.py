"""This is the `jumppoint sweep` command."""

from typing import Annotated

from cyclopts import Parameter

from render.text.bench.sweep import Subject, sweep_json, sweep_report
from render.text.webpages import SWEEP_PAGE
from sim import InputError, load_orders
from sim.batch.chunks import Job, job_for
from sim.batch.parameters import find_value
from sim.batch.runner import USUAL_BATTLES
from sim.batch.sweep import sweep_jobs, values_from
from sim.battle.command import find_contender
from sim.core.problems import Problem, refusal
from sim.core.scenario import Place, Scenario
from sim.files.writing import write_file
from tools import bench, options
from tools.battle_options import USUAL_OPTIONS, BattleOptions
from tools.opening import check_output, open_orders, open_scenario
from tools.terminal import print_json, print_page, warn


def sweep(
    scenario: options.ScenarioName,
    /,
    *paths: Annotated[str, Parameter(help="What to vary, such as Tsarist.speed, Buiny.count or map.width.")],
    low: Annotated[float, Parameter(name="--from", help="Its lowest value.")],
    high: Annotated[float, Parameter(name="--to", help="Its highest.")],
    step: Annotated[float | None, Parameter(help="Between values. Without it, about a tenth of the range.")] = None,
    add: Annotated[bool, options.switch("Add each value to the scenario's own, in place of setting it.")] = False,
    side: Annotated[str | None, Parameter(help="Whose lead to show. Without it, the first side's.")] = None,
    battles: Annotated[int, options.whole("How many to fight at each value.")] = USUAL_BATTLES,
    seed: bench.FirstSeed = None,
    battle_options: BattleOptions = USUAL_OPTIONS,
    works: bench.Works = bench.USUAL_WORKS,
    report: bench.Report = None,
    json: options.Json = False,
) -> int:
    """Vary one value of a scenario over a range, chart the win rates, and say where it is even."""
    loaded = open_scenario(scenario, battle_options.settings)
    open_orders(battle_options.orders, loaded)
    whose, swept = 0 if side is None else find_contender(loaded, side), find_value(loaded, paths)
    check_output(report, SWEEP_PAGE, scenario, *battle_options.orders)
    variants = {value: swept.turned(value, add) for value in values_from(low, high, step)}
    is_placing = len(set(map(_places, variants.values()))) > 1  # which an admiral's own set-up would undo
    work = {
        value: _job(variant, f"{swept.path} at {value:g}", battle_options, not is_placing)
        for value, variant in variants.items()
    }
    first, *_, last = work.values()
    if first.scenario.heading.data == last.scenario.heading.data:
        raise refusal("the orders' set-up overrides this value, so that the sweep would change nothing", swept.path)
    _warn_of_limits(loaded, list(variants.values()))
    with works.at_work(battles * len(work)) as run_options:
        result = sweep_jobs(work, whose, battles, seed, run_options)
    subject = Subject(swept, add, first.commanders.descriptions)
    if json:
        print_json(sweep_json(result, subject))
    else:
        print_page(sweep_report(result, subject))
    if report is not None:
        from render.text.bench.webpage import sweep_page

        write_file(report, SWEEP_PAGE, sweep_page(result, subject))
    return bench.A_BATTLE_FAILED if any(point.rates.failures for point in result.points) else 0


def _places(scenario: Scenario) -> tuple[Place, ...]:
    return tuple(scenario.place_of(unit) for unit in range(len(scenario.units)) if scenario.is_placed(unit))


def _job(variant: Scenario, where: str, battle_options: BattleOptions, admirals_set_up: bool) -> Job:
    """The orders are read again, since a count changes what their names mean."""
    try:
        plans = [load_orders(path, variant) for path in battle_options.orders]
    except InputError as error:
        raise InputError(Problem(p.file, p.line, f"with {where}, {p.message}") for p in error.problems) from None
    return job_for(variant, plans, battle_options.bots, battle_options.turns, admirals_set_up)


def _warn_of_limits(scenario: Scenario, variants: list[Scenario]) -> None:
    """Warn of the first thing that each value brings about which a player could not."""
    usual = {warning.message for warning in scenario.warnings}
    for variant in variants:
        if warning := next((each for each in variant.warnings if each.message not in usual), None):
            warn(warning)
