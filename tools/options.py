"""The arguments that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from sim import InputError, load_orders, load_record, load_scenario
from sim.battle.battle import check_sound
from sim.core.names import fold, quote
from sim.core.problems import Problem, refusal
from sim.core.scenario import Scenario
from sim.files.records import Post, Record
from sim.orders.plan import Plan
from tools.terminal import tell

ScenarioName = Annotated[
    str, Parameter(help="A shipped name (see list), a path, or two fleet files: A.json vs B.json.")
]
RecordName = Annotated[Path, Parameter(help="A file that --record wrote.")]
GameName = Annotated[Path, Parameter(help="The game's file, which only its referee should have.")]
Note = Annotated[str, Parameter(help="The reason, which the players see.", show_default=False)]
Seed = Annotated[int | None, Parameter(help="The dice. Without it, one is drawn and printed.")]
Orders = Annotated[tuple[Path, ...], Parameter(help="Order files.", consume_multiple=True, show_default=False)]
Bots = Annotated[
    tuple[str, ...], Parameter(help="SIDE=captain or SIDE=drift.", consume_multiple=True, show_default=False)
]
Settings = Annotated[
    tuple[str, ...],
    Parameter(name="--set", help="KEY=VALUE: change a scenario option. show lists them.", show_default=False),
]
Turns = Annotated[int | None, Parameter(help="Stop after this turn.", validator=validators.Number(gte=0))]
RecordFile = Annotated[Path | None, Parameter(help="Save the battle to this file.")]
Json = Annotated[bool, Parameter(help="Print one JSON value and nothing else.", show_default=False)]
Moves = Annotated[bool, Parameter(help="Report every ship's order and move.", show_default=False)]
Dice = Annotated[bool, Parameter(help="Report every move, every event and every die.", show_default=False)]


def pairs(flag: str, example: str, words: Iterable[str]) -> dict[str, str]:
    """Read KEY=VALUE arguments. Of two for one key, the later counts."""
    found = {}
    for word in words:
        key, _, value = word.rpartition("=")
        if not key.strip() or not value.strip():
            raise refusal(f"cannot read {quote(word)}; expected something like {flag} {example}", flag)
        found[fold(key)] = key.strip(), value.strip()
    return dict(found.values())


def chosen_bots(words: Iterable[str]) -> dict[str, str]:
    return pairs("--bot", "Tsarist=drift", words)


def open_scenario(name: str, settings: Iterable[str]) -> Scenario:
    scenario = load_scenario(name, pairs("--set", "fire=alternating", settings))
    for warning in scenario.warnings:
        tell(f"warning: {warning}")
    return scenario


def open_orders(paths: Iterable[Path], scenario: Scenario) -> list[Plan]:
    """The faults of all the files are raised together."""
    plans = []
    problems: list[Problem] = []
    for path in paths:
        try:
            plans.append(load_orders(path, scenario))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(problems)
    warn_of(plans)
    return plans


def warn_of(plans: Iterable[Plan]) -> None:
    for warning in dict.fromkeys(warning for plan in plans for warning in plan.warnings):
        tell(f"warning: {warning}")


def open_game(path: Path) -> tuple[Record, Post]:
    """For a command that will save it again, which would hide an edit."""
    record = load_record(path)
    if record.post is None:
        raise refusal("this record is no game by email; expected a file that `jumppoint start` wrote", str(path))
    check_sound(record)
    if not record.is_as_saved:
        tell(f"warning: {path} has been edited by hand; `jumppoint replay --verify` names what differs")
    return record, record.post


def spare_inputs(output: Path | None, scenario: str, orders: Iterable[Path]) -> None:
    """A slip of the tab key must not cost a user the file that they typed."""
    if output is not None and output.resolve() in (path.resolve() for path in (Path(scenario), *orders)):
        raise refusal("this is one of the files being read; expected another name to write to", str(output))
