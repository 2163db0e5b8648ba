"""jumppoint odds"""

from typing import Annotated

from cyclopts import Parameter

from render.text.bench.odds import odds_json, odds_report
from render.window.command.fixture import Fixture
from sim import load_record
from sim.batch.odds import FIRST_SEED, find_odds, positions_of, usual_play_outs
from tools import bench, options
from tools.terminal import print_json, print_page


def odds(
    record: options.RecordName,
    /,
    *,
    battles: Annotated[int | None, Parameter(help="Play-outs from each turn: 1,000, or on the ground 30.")] = None,
    seed: Annotated[int, Parameter(help="The first play-out's seed.")] = FIRST_SEED,
    orders: options.Orders = (),
    bot: options.Bots = (),
    jobs: bench.Jobs = None,
    engine: bench.Engine = "auto",
    scheduler: bench.Scheduler = None,
    json: options.Json = False,
) -> int:
    """Work out each side's chance after every turn of a stored battle, and say when it was lost."""
    fought = load_record(record)
    bots = Fixture(fought, bots=options.chosen_bots(bot)).all_bots
    positions = positions_of(fought, options.open_orders(orders, fought.scenario), bots)
    play_outs = usual_play_outs(positions) if battles is None else battles
    with bench.at_work(play_outs * len(positions), jobs, engine, scheduler) as means:
        found = find_odds(fought, positions, play_outs, seed, means)
    if json:
        print_json(odds_json(found, fought))
    else:
        print_page(odds_report(found, fought))
    return bench.A_BATTLE_FAILED if any(rates.failures for rates in found.turns) else 0
