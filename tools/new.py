"""jumppoint new"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from sim.files.starter import write_starter
from tools.options import Settings, open_scenario
from tools.terminal import print_lines


def new(
    name: Annotated[Path, Parameter(help="The scenario's file, with or without .toml.")],
    /,
    *,
    source: Annotated[str, Parameter(name="--from", help="The scenario to start from.")] = "iridium-duel",
    settings: Settings = (),
) -> None:
    """Write a scenario to edit, and an order file for each side."""
    scenario, *orders = write_starter(open_scenario(source, settings), name)
    print_lines(
        *(f"Wrote {path}" for path in (scenario, *orders)), f"Try: jumppoint run {scenario} --orders {orders[0]}"
    )
