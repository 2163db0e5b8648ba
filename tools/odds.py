"""This is the `jumppoint odds` command."""

from typing import Annotated

from render.text.bench.odds import odds_json, odds_report
from sim.batch.odds import FIRST_SEED, find_odds, positions_of, usual_play_outs
from tools import bench, options
from tools.opening import (
    open_to_go_on,
)
from tools.terminal import print_json, print_page


def odds(
    record: options.RecordName,
    /,
    *,
    battles: Annotated[
        int | None, options.whole("Play-outs from each turn: 1,000, or on the ground or under an admiral 30.")
    ] = None,
    seed: Annotated[int, options.whole("The first play-out's seed.")] = FIRST_SEED,
    orders: options.Orders = (),
    bot: options.Bots = (),
    works: bench.Works = bench.USUAL_WORKS,
    json: options.Json = False,
) -> int:
    """Work out each side's chance after every turn of a stored battle, and say when it was lost."""
    fought = open_to_go_on(record, orders, options.chosen_bots(bot))
    positions = positions_of(fought)
    play_outs = usual_play_outs(positions) if battles is None else battles
    with works.at_work(play_outs * len(positions)) as run_options:
        found = find_odds(fought, positions, play_outs, seed, run_options)
    if json:
        print_json(odds_json(found, fought))
    else:
        print_page(odds_report(found, fought))
    return bench.A_BATTLE_FAILED if any(rates.failures for rates in found.turns) else 0
