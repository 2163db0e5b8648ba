"""jumppoint replay"""

from typing import Annotated

from cyclopts import Parameter

from sim import load_record
from sim.battle.verify import first_difference
from tools.options import Dice, Json, Moves, RecordName
from tools.run import print_record
from tools.terminal import print_lines, tell


def replay(
    record: RecordName,
    /,
    *,
    verify: Annotated[
        bool, Parameter(help="Fight it again and name the first difference.", show_default=False)
    ] = False,
    moves: Moves = False,
    dice: Dice = False,
    json: Json = False,
) -> int:
    """Print a stored battle."""
    loaded = load_record(record)
    difference = first_difference(loaded) if verify else None
    if json or difference is None:
        print_record(loaded, moves, dice, json)
    if difference is not None:
        tell(f"{record}: verification failed: {difference}")
        return 1
    if verify:
        (tell if json else print_lines)("Verified: fought again from its seed and orders, it is the same battle.")
    return 0
