"""This is the `jumppoint export` command."""

import re
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from sim.battle.command import find_side
from sim.core.names import fold, quote
from sim.core.problems import refusal
from tools import options
from tools.opening import (
    check_output,
    open_record,
)
from tools.terminal import print_lines, quiet_pygame


def export(
    record: options.RecordName,
    out: Annotated[Path, Parameter(help="A name that ends in .png, .gif or .mp4.")],
    /,
    *,
    turn: Annotated[int | None, options.whole("The turn to show. A picture has the last, and a film all.")] = None,
    to: Annotated[int | None, options.whole("Film up to the end of this turn.")] = None,
    side: Annotated[str | None, Parameter(help="Show only what this side knows.")] = None,
    size: Annotated[str | None, Parameter(help="In pixels, such as 1280x720.")] = None,
) -> None:
    """Make a picture of a turn, or a film of a battle. It needs no display."""
    quiet_pygame()
    from render.window.export import EXPORT
    from render.window.export import export as make

    check_output(out, EXPORT, record)
    loaded = open_record(record)
    played = len(loaded.turns) - 1
    first = turn or 0
    last = next((number for number in (to, turn) if number is not None), played)
    if max(first, last) > played:
        raise refusal(f"the record has no turn {max(first, last)}; expected 0 to {played}", str(record))
    if last < first:
        raise refusal(f"it is before --turn; expected {first} to {played}", "--to")
    seen_by = None if side is None else find_side(loaded.scenario, side)
    make(loaded, out, range(first, last + 1), seen_by, None if size is None else _read_size(size))
    print_lines(f"Wrote {out}")


def _read_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,5}) ?[x*,\u00d7] ?([0-9]{1,5})", fold(text))
    if found is None:
        raise refusal(f"cannot read {quote(text)}; expected something like 1280x720", "--size")
    return int(found[1]), int(found[2])
