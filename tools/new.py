"""This is the `jumppoint new` command."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from sim import InputError
from sim.core.problems import refusal
from sim.files.kinds import is_record
from sim.files.rewrite import survivors
from sim.files.scenarios import scenario_from_data
from sim.files.starter import write_starter
from tools import options
from tools.opening import (
    open_scenario,
    open_sound_record,
)
from tools.terminal import print_lines, warn


def new(
    name: Annotated[Path, Parameter(help="The scenario's file, with or without .toml.")],
    /,
    *,
    source: Annotated[
        str, Parameter(name="--from", help="The scenario to start from, or a record whose survivors to carry on.")
    ] = "iridium-duel",
    settings: options.Settings = (),
) -> None:
    """Write a scenario to edit, an order file for each side, and any example plans that fit it."""
    if not is_record(Path(source)):
        scenario = open_scenario(source, settings)
        paths = write_starter(scenario.heading.data, scenario, name)
    elif settings:
        raise refusal("survivors carry on under the same options; edit [options] in the new file instead", "--set")
    else:
        paths = _carry_on(source, name)
    print_lines(*(f"Wrote {path}" for path in paths))
    if paths[1:]:
        print_lines(f"Try: jumppoint run {paths[0]} --orders {paths[1]}")


def _carry_on(source: str, name: Path) -> list[Path]:
    record = open_sound_record(Path(source))
    data = survivors(record)
    try:
        scenario = scenario_from_data(name.stem, data, str(name))
    except InputError as error:
        paths = write_starter(data, None, name)
        warn(f"it cannot be fought until it is edited: {error.problems[0].message}")
        return paths
    return write_starter(data, scenario, name)
