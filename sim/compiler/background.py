"""This module compiles a rule set in a process of its own, which finishes even if the command that started it ends."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from sim.compiler.cache import must_compile
from sim.compiler.progress import is_being_compiled
from sim.core.game import Command
from sim.core.scenario import Scenario
from sim.core.scripts import StockBot
from sim.files.scenarios import load_scenario, shipped_names

SECONDS_BETWEEN_LOOKS = 0.25

_children: dict[str, subprocess.Popen[bytes]] = {}


def start_compiling(scenario: Scenario) -> None:
    """Start on a scenario's rules, unless they are ready or under way. This does not wait."""
    rules = scenario.heading.rules
    if rules not in _children and must_compile(scenario) and not is_being_compiled(rules):
        nowhere, installed = subprocess.DEVNULL, Path(__file__).parents[2]
        with contextlib.suppress(OSError):  # then whoever needs them compiles them
            _children[rules] = subprocess.Popen(
                [sys.executable, "-m", __name__, rules],
                cwd=installed,
                stdin=nowhere,
                stdout=nowhere,
                stderr=nowhere,
                start_new_session=True,
            )


def while_compiling(scenario: Scenario) -> Iterator[None]:
    """Start compiling if need be, and yield for as long as that goes on."""
    start_compiling(scenario)
    rules, child = scenario.heading.rules, _children.get(scenario.heading.rules)
    while must_compile(scenario) and ((child and child.poll() is None) or is_being_compiled(rules)):
        yield


def waiting_for_the_rules(scenario: Scenario) -> Iterator[None]:
    """Yield a few times a second until the rules are compiled."""
    for _ in while_compiling(scenario):
        yield
        time.sleep(SECONDS_BETWEEN_LOOKS)


def _compile(rules: str) -> None:
    """Any scenario will do, since the types of its tables are all that count."""
    from sim.compiler.position import Position

    scenario = next(each for each in map(load_scenario, shipped_names()) if each.heading.rules == rules)
    Position(scenario, Command((), (StockBot.CAPTAIN,) * len(scenario.sides)), None).play_out(range(0))


if __name__ == "__main__":
    _compile(sys.argv[1])
