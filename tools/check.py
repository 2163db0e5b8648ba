"""This is the `jumppoint check` command."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from render.text.names import force_in_words
from render.text.orders import read_back
from render.text.post.receipts import receipts
from render.text.receipt import receipt
from sim import Battle
from sim.battle.positions import adviser_for
from sim.battle.post.desk import open_mailbag
from sim.battle.seen import as_seen
from sim.core.problems import refusal
from sim.files.kinds import is_record
from tools import options
from tools.opening import (
    open_orders,
    open_scenario,
    open_sound_record,
)
from tools.terminal import print_lines, print_page


def check(
    scenario: Annotated[str, Parameter(help="A shipped name or a path; or a game, for its next turn.")],
    /,
    *,
    orders: options.Orders = (),
    settings: options.Settings = (),
) -> None:
    """Find every mistake in a scenario and its orders, and say what each ship will do and where it will end up."""
    if not is_record(Path(scenario)):
        _check_scenario(scenario, orders, settings)
    elif settings:
        raise refusal("a game's options were settled when it was started", "--set")
    else:
        _check_game(Path(scenario), orders)


def _check_scenario(name: str, orders: tuple[Path, ...], settings: tuple[str, ...]) -> None:
    scenario = open_scenario(name, settings)
    plans = open_orders(orders, scenario, tells_notes=False)
    record = Battle(scenario, seed=0, orders=plans).record if plans else None
    print_lines(f"{scenario.title} is ready to fight.")
    for side, side_name in enumerate(scenario.sides):
        print_lines(
            f"  {side_name}: {force_in_words(scenario, [unit for unit in scenario.units if unit.side == side])}"
        )
    for plan in plans:
        print_page(read_back(plan, plan.scenario))
    if record is not None:
        for side in sorted({side for plan in plans for side in plan.sides}):
            print_page(receipt(as_seen(record, side), adviser_for(record, side, plans, {}).forecast({})))
        print_lines("", "Any damage at set-up was rolled with seed 0. Another seed may leave a ship less thrust.")


def _check_game(game: Path, orders: tuple[Path, ...]) -> None:
    """For one side's files, this tells only what their writers may know, and so can be sent back to them."""
    record = open_sound_record(game)
    mailbag = open_mailbag(record, orders)
    print_page(receipts(record, mailbag))
