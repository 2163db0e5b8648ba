"""This is the `jumppoint compare` command."""

import os
from pathlib import Path
from typing import Annotated

import attrs
from cyclopts import Parameter

from render.text.bench.comparison import Entrant, comparison_json, comparison_report
from sim import load_orders
from sim.batch.comparison import compare_jobs
from sim.batch.runner import USUAL_BATTLES
from sim.battle.command import find_contender, find_side
from sim.bots.table import is_bot
from sim.core.names import fold, printable, quote
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from tools import bench, options
from tools.battle_options import USUAL_OPTIONS, BattleOptions
from tools.opening import (
    open_scenario,
)
from tools.terminal import print_json, print_page

CHOICE = "an order file, a bot, SIDE=BOT or OPTION=VALUE"


def compare(
    scenario: options.ScenarioName,
    a: Annotated[str, Parameter(help=f"A: {CHOICE}. With no B, a second scenario.")],
    b: Annotated[str | None, Parameter(help="B: another.")] = None,
    /,
    *,
    side: Annotated[
        str | None, Parameter(help="Whose wins count. Without it, the side that A and B command, or else the first.")
    ] = None,
    battles: Annotated[int, options.whole("How many to fight each way.")] = USUAL_BATTLES,
    seed: bench.FirstSeed = None,
    battle_options: BattleOptions = USUAL_OPTIONS,
    works: bench.Works = bench.USUAL_WORKS,
    json: options.Json = False,
) -> int:
    """Fight two plans, bots, options or scenarios on the same seeds, and say which a side does better with."""
    loaded = open_scenario(scenario, battle_options.settings)
    if b is None:
        if is_bot(a) or not _is_file(a) or a.lower().endswith(".txt"):
            raise refusal(f"{quote(a)} needs something to be compared with; expected SCENARIO A B, each {CHOICE}")
        whose = loaded.sides[0 if side is None else find_contender(loaded, side)]
        entrants = [_entrant(name, name, battle_options) for name in (scenario, a)]
    else:
        whose = _side_concerned(loaded, (a, b)) if side is None else loaded.sides[find_contender(loaded, side)]
        entrants = [_entrant(choice, scenario, _having(choice, battle_options, loaded, whose)) for choice in (a, b)]
    first, second = entrants
    if fold(whose) not in map(fold, second.job.scenario.sides):
        raise refusal(f"it has no side called {whose}; the scenarios need a side in common, which --side names", a)
    with works.at_work(2 * battles) as run_options:
        comparison = compare_jobs((first.job, second.job), whose, battles, seed, run_options)
    if json:
        print_json(comparison_json(comparison, entrants))
    else:
        print_page(comparison_report(comparison, entrants))
    return bench.A_BATTLE_FAILED if any(rates.failures for rates in comparison.rates) else 0


def _entrant(name: str, scenario: str, battle_options: BattleOptions) -> Entrant:
    return Entrant(
        printable(name),
        battle_options.job(open_scenario(scenario, battle_options.settings)),
        battle_options.opener(scenario),
    )


def _having(choice: str, battle_options: BattleOptions, scenario: Scenario, side: str) -> BattleOptions:
    if is_bot(choice):
        return attrs.evolve(battle_options, bot=(*battle_options.bot, f"{side}={choice}"))
    if _is_file(choice):
        return attrs.evolve(battle_options, orders=(Path(choice), *battle_options.orders))
    if _side_in(choice, scenario) is not None:
        return attrs.evolve(battle_options, bot=(*battle_options.bot, choice))
    return attrs.evolve(battle_options, settings=(*battle_options.settings, choice))


def _is_file(choice: str) -> bool:
    return "=" not in choice or os.path.exists(choice)  # noqa: PTH110


def _side_in(choice: str, scenario: Scenario) -> int | None:
    """Return the side that SIDE=BOT names."""
    name, _, bot = choice.rpartition("=")
    return find_side(scenario, name) if is_bot(bot) or fold(name) in map(fold, scenario.sides) else None


def _side_concerned(scenario: Scenario, choices: tuple[str, str]) -> str:
    sides: set[int] = set()
    for choice in (each for each in choices if not is_bot(each)):
        if _is_file(choice):
            sides.update(load_orders(choice, scenario).sides)
        elif (side := _side_in(choice, scenario)) is not None:
            sides.add(side)
    if len(sides) > 1:
        raise refusal("A and B do not command just one side; say with --side whose wins count")
    return scenario.sides[min(sides, default=0)]
