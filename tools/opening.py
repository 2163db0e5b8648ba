"""This module opens the files that a command names, with their warnings, and keeps its output off them."""

import contextlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from sim import InputError, load_orders, load_record, load_scenario
from sim.battle.command import recommanded, sides_without_their_command
from sim.battle.positions import check_sound
from sim.core.names import fold
from sim.core.problems import Problem, refusal
from sim.core.scenario import Scenario
from sim.files.records import Post, Record
from sim.files.scenarios import shipped_names
from sim.files.writing import Output, check_outputs, holding
from sim.orders.plan import Plan
from tools.options import chosen_options
from tools.terminal import warn

T = TypeVar("T")


def open_each(paths: Iterable[Path], read: Callable[[Path], T]) -> list[T]:
    """The faults of all the files are raised together."""
    opened, problems = [], list[Problem]()
    for path in paths:
        try:
            opened.append(read(path))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(problems)
    return opened


def open_scenario(name: str, settings: Iterable[str]) -> Scenario:
    scenario = load_scenario(name, chosen_options(settings))
    warn(*scenario.warnings)
    return scenario


def open_orders(paths: Iterable[Path], scenario: Scenario, tells_notes: bool = True) -> list[Plan]:
    plans = open_each(paths, lambda path: load_orders(path, scenario))
    warn(*(each for plan in plans for each in (*plan.warnings, *(plan.notes if tells_notes else ()))))
    return plans


def open_record(path: Path) -> Record:
    if not os.path.lexists(path) and fold(str(path)) in map(fold, shipped_names()):
        raise refusal("this is a scenario; expected a record, such as `run --record FILE` or `start` writes", str(path))
    return load_record(path)


def open_sound_record(path: Path) -> Record:
    """Open a record for a command that works from its last state."""
    record = open_record(path)
    check_sound(record)
    return record


def open_to_go_on(path: Path, orders: Iterable[Path], bots: Mapping[str, str]) -> Record:
    """Return a record with any orders and bots that are to take the place of its own."""
    record = open_record(path)
    plans = open_orders(orders, record.scenario)
    told = {*map(fold, bots), *(fold(record.scenario.sides[side]) for plan in plans for side in plan.sides)}
    for side in sides_without_their_command(record):
        if fold(side) not in told:
            warn(f"{path} does not hold the {side} side's orders, so its bot takes over unless you give --orders")
    return recommanded(record, plans, bots)


@contextlib.contextmanager
def changing_game(path: Path) -> Iterator[tuple[Record, Post]]:
    """Open a game for a command that will save it again. No other can write it meanwhile."""
    with holding(path) if os.path.isfile(path) else contextlib.nullcontext():  # noqa: PTH113
        record = open_sound_record(path)
        if record.post is None:
            raise refusal("this record is no game by email; expected a file that `jumppoint start` wrote", str(path))
        if not record.is_as_saved:
            warn(f"{path} has been edited by hand; `jumppoint replay --verify` names what differs")
        yield record, record.post


def check_output(output: Path | None, kind: Output, *inputs: str | Path) -> None:
    """Call it before the work is done."""
    if output is None:
        return
    if os.path.realpath(output) in map(os.path.realpath, inputs):
        raise refusal("this is one of the files being read; expected another name to write to", str(output))
    check_outputs(kind, output)
