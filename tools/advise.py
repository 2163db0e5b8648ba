"""This is the `jumppoint advise` command."""

import sys
from typing import Annotated

from render.text.coach.advice import advice_file, advice_json
from sim.battle.command import find_side
from sim.battle.seeds import pick_seed
from sim.coach import advice
from tools import options
from tools.opening import open_sound_record
from tools.terminal import print_json


def advise(
    record: options.RecordName,
    /,
    *,
    side: options.Side,
    turn: Annotated[int | None, options.whole("Advise after this turn, in place of the last.")] = None,
    effort: options.Effort = 1,
    seed: options.SearchSeed = 0,
    json: options.Json = False,
) -> None:
    """Print the admiral's orders for a side's next turn, as an order file with their chance and their reasons."""
    fought = open_sound_record(record)
    number = find_side(fought.scenario, side)
    found = advice.advise(fought, number, turn, effort, pick_seed(seed))
    if json:
        print_json(advice_json(found))
    else:
        sys.stdout.write(advice_file(found))
