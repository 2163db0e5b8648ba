"""Opening the files that a command names, with their warnings, and keeping its output off them."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from sim import InputError, load_orders, load_record, load_scenario
from sim.battle.positions import check_sound
from sim.core.names import fold
from sim.core.problems import Problem, refusal
from sim.core.scenario import Scenario
from sim.files.disk import check_writable
from sim.files.kinds import irreplaceable
from sim.files.records import Post, Record
from sim.files.scenarios import shipped_names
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


def open_orders(paths: Iterable[Path], scenario: Scenario) -> list[Plan]:
    plans = open_each(paths, lambda path: load_orders(path, scenario))
    warn_of(plans)
    return plans


def warn_of(plans: Iterable[Plan]) -> None:
    warn(*(warning for plan in plans for warning in plan.warnings))


def open_record(path: Path) -> Record:
    if not os.path.lexists(path) and fold(str(path)) in map(fold, shipped_names()):
        raise refusal("this is a scenario; expected a record, such as `run --record FILE` or `start` writes", str(path))
    return load_record(path)


def open_sound_record(path: Path) -> Record:
    """For a command that works from its last state."""
    record = open_record(path)
    check_sound(record)
    return record


def open_game(path: Path) -> tuple[Record, Post]:
    """For a command that will save it again, which would hide an edit."""
    record = open_sound_record(path)
    if record.post is None:
        raise refusal("this record is no game by email; expected a file that `jumppoint start` wrote", str(path))
    if not record.is_as_saved:
        warn(f"{path} has been edited by hand; `jumppoint replay --verify` names what differs")
    return record, record.post


def check_output(output: Path | None, *inputs: str | Path) -> None:
    """Before the work is done. A slip of the tab key must not cost a user a file that no command can make again."""
    if output is None:
        return
    if os.path.realpath(output) in map(os.path.realpath, inputs):
        raise refusal("this is one of the files being read; expected another name to write to", str(output))
    check_writable(output)
    if what := irreplaceable(output):
        raise refusal(f"this is {what}, which would be lost; expected another name to write to", str(output))
