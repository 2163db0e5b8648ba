"""This is the `jumppoint replay` command."""

from typing import Annotated

from sim.battle.verify import first_difference
from tools import options
from tools.opening import (
    open_record,
)
from tools.run import print_record
from tools.terminal import print_lines, tell


def replay(
    record: options.RecordName,
    /,
    *,
    verify: Annotated[bool, options.switch("Fight it again and name the first difference.")] = False,
    moves: options.Moves = False,
    dice: options.Dice = False,
    json: options.Json = False,
) -> int:
    """Print a stored battle."""
    loaded = open_record(record)
    difference = first_difference(loaded) if verify else None
    if json or difference is None:
        print_record(loaded, moves, dice, json)
    if difference is not None:
        tell(f"{record}: verification failed: {difference}")
        return 1
    if verify:
        (tell if json else print_lines)("Verified: fought again from its seed and orders, it is the same battle.")
    return 0
