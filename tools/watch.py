"""jumppoint watch"""

import os
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from render.text.report import battle_json, verdict
from sim import load_record
from sim.core.problems import refusal
from sim.files.records import is_record
from tools import options
from tools.run import fight
from tools.terminal import print_json, print_lines


def watch(
    source: Annotated[str, Parameter(help="A scenario, by shipped name or path, or a record.")] = "age-of-iridium",
    /,
    *,
    seed: options.Seed = None,
    orders: options.Orders = (),
    bot: options.Bots = (),
    turns: options.Turns = None,
    settings: options.Settings = (),
    record: options.RecordFile = None,
    json: options.Json = False,
) -> None:
    """Watch a battle in a window."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from render.window.viewer import Viewer, open_display

    open_display()
    if not is_record(Path(source)):
        battle = fight(source, seed, orders, bot, turns, settings, record)
    elif orders or bot or settings or (seed, turns, record) != (None, None, None):
        raise refusal("a record is shown as it was fought; expected no option but --json", source)
    else:
        battle = load_record(source)
    Viewer(battle).run()
    if json:
        print_json(battle_json(battle))
    else:
        print_lines(f"Seed {battle.seed}. {verdict(battle).plain}")
