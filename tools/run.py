"""jumppoint run"""

from pathlib import Path

from render.text.report import battle_json, battle_report
from sim import Battle, save_record
from sim.files.records import Record
from sim.orders.plan import Plan
from tools import options
from tools.terminal import print_json, print_page


def run(
    scenario: options.ScenarioName,
    /,
    *,
    seed: options.Seed = None,
    orders: options.Orders = (),
    bot: options.Bots = (),
    turns: options.Turns = None,
    settings: options.Settings = (),
    record: options.RecordFile = None,
    moves: options.Moves = False,
    dice: options.Dice = False,
    json: options.Json = False,
) -> None:
    """Fight one battle and print its report."""
    print_record(fight(scenario, seed, orders, bot, turns, settings, record)[0], moves, dice, json)


def fight(
    name: str,
    seed: int | None,
    orders: tuple[Path, ...],
    bots: tuple[str, ...],
    turns: int | None,
    settings: tuple[str, ...],
    record: Path | None,
) -> tuple[Record, list[Plan]]:
    scenario = options.open_scenario(name, settings)
    options.spare_inputs(record, name, orders)
    plans = options.open_orders(orders, scenario)
    battle = Battle(scenario, seed=seed, orders=plans, bots=options.chosen_bots(bots))
    battle.run(turns)
    if record is not None:
        save_record(battle.record, record)
    return battle.record, plans


def print_record(record: Record, moves: bool, dice: bool, json: bool) -> None:
    if json:
        print_json(battle_json(record))
    else:
        print_page(battle_report(record, moves=moves, dice=dice))
