"""jumppoint compare"""

import os
from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

from render.text.bench.comparison import Entrant, comparison_json, comparison_report
from sim import load_orders
from sim.batch.chunks import job_for
from sim.batch.comparison import compare_jobs
from sim.batch.runner import USUAL_BATTLES
from sim.battle.command import STOCK_BOTS, find_side
from sim.core.names import fold, printable, quote
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from tools import bench, options
from tools.terminal import print_json, print_page

CHOICE = "an order file, a bot, SIDE=BOT or OPTION=VALUE"


@attrs.frozen
class Way:
    """One way of fighting the battles, in the words of a command line."""

    name: str
    scenario: str
    orders: tuple[Path, ...]
    bots: tuple[str, ...]
    settings: tuple[str, ...]

    def entrant(self, turns: int | None) -> Entrant:
        loaded = options.open_scenario(self.scenario, self.settings)
        job = job_for(loaded, options.open_orders(self.orders, loaded), options.chosen_bots(self.bots), turns)
        return Entrant(
            printable(self.name), job, bench.opener(self.scenario, self.orders, self.bots, self.settings, turns)
        )

    def having(self, choice: str, scenario: Scenario, side: str) -> "Way":
        way = attrs.evolve(self, name=choice)
        if fold(choice) in STOCK_BOTS:
            return attrs.evolve(way, bots=(*self.bots, f"{side}={choice}"))
        if _is_file(choice):
            return attrs.evolve(way, orders=(Path(choice), *self.orders))
        if _side_in(choice, scenario) is not None:
            return attrs.evolve(way, bots=(*self.bots, choice))
        return attrs.evolve(way, settings=(*self.settings, choice))


def compare(
    scenario: options.ScenarioName,
    a: Annotated[str, Parameter(help=f"A: {CHOICE}. With no B, a second scenario.")],
    b: Annotated[str | None, Parameter(help="B: another.")] = None,
    /,
    *,
    side: Annotated[
        str | None, Parameter(help="Whose wins count. Without it, the side that A and B command, or else the first.")
    ] = None,
    battles: Annotated[int, Parameter(help="How many to fight each way.")] = USUAL_BATTLES,
    seed: bench.FirstSeed = None,
    orders: options.Orders = (),
    bot: options.Bots = (),
    turns: options.Turns = None,
    settings: options.Settings = (),
    jobs: bench.Jobs = None,
    engine: bench.Engine = "auto",
    scheduler: bench.Scheduler = None,
    json: options.Json = False,
) -> int:
    """Fight two plans, bots, options or scenarios on the same seeds, and say which a side does better with."""
    loaded, common = options.open_scenario(scenario, settings), Way(scenario, scenario, orders, bot, settings)
    if b is None:
        if fold(a) in STOCK_BOTS or not _is_file(a) or a.lower().endswith(".txt"):
            raise refusal(f"{quote(a)} needs something to be compared with; expected SCENARIO A B, each {CHOICE}")
        whose = loaded.sides[0 if side is None else find_side(loaded, side)]
        ways = [common, attrs.evolve(common, name=a, scenario=a)]
    else:
        whose = _side_concerned(loaded, (a, b)) if side is None else loaded.sides[find_side(loaded, side)]
        ways = [common.having(choice, loaded, whose) for choice in (a, b)]
    first, second = entrants = [way.entrant(turns) for way in ways]
    if fold(whose) not in map(fold, second.job.scenario.sides):
        raise refusal(f"it has no side called {whose}; the scenarios need a side in common, which --side names", a)
    with bench.at_work(2 * battles, jobs, engine, scheduler) as means:
        comparison = compare_jobs((first.job, second.job), whose, battles, seed, means)
    if json:
        print_json(comparison_json(comparison, entrants))
    else:
        print_page(comparison_report(comparison, entrants))
    return bench.A_BATTLE_FAILED if any(rates.failures for rates in comparison.rates) else 0


def _is_file(choice: str) -> bool:
    return "=" not in choice or os.path.exists(choice)  # noqa: PTH110


def _side_in(choice: str, scenario: Scenario) -> int | None:
    """Of SIDE=BOT."""
    name, _, bot = choice.rpartition("=")
    return find_side(scenario, name) if fold(bot) in STOCK_BOTS or fold(name) in map(fold, scenario.sides) else None


def _side_concerned(scenario: Scenario, choices: tuple[str, str]) -> str:
    sides: set[int] = set()
    for choice in (each for each in choices if fold(each) not in STOCK_BOTS):
        if _is_file(choice):
            sides.update(load_orders(choice, scenario).sides)
        elif (side := _side_in(choice, scenario)) is not None:
            sides.add(side)
    if len(sides) > 1:
        raise refusal("A and B do not command just one side; say with --side whose wins count")
    return scenario.sides[min(sides, default=0)]
