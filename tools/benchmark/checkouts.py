"""This module times compiled rules and the window, in this checkout and in others.

Each checkout has a process of its own, and they take short turns, so that a machine's changes of pace touch all alike.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parents[2]
FIGHTER = """
import sys, sim
for line in sys.stdin:
    name, battles, out = line.rstrip().split(" ", 2)
    how = {"seed": 0, "jobs": 1, "engine": "compiled", "out": out}
    summary = sim.run_batch(sim.load_scenario(name), battles=int(battles), **how)
    print(summary.seconds, summary.mean_turns, flush=True)
"""
"""It needs only the public API, which every checkout has."""
FRAME_TIMER = """
import json, pathlib, sys, sim
from tools.benchmark.frames import time_frames
name, path = sys.argv[1:]
if not pathlib.Path(path).exists():
    battle = sim.Battle(sim.load_scenario(name), seed=0)
    battle.run()
    sim.save_record(battle.record, path)
print(json.dumps(time_frames(sim.load_record(path), 1, True)))
"""


class Showing(NamedTuple):
    """This holds one checkout's figures at one scenario."""

    first: float  # seconds for its first batch, which compiles unless an earlier scenario had these rules
    rates: Sequence[float]  # battles a second, by turn
    turns: float  # in a battle
    rows: bytes


class _Checkout:
    def __init__(self, folder: Path, stack: contextlib.ExitStack) -> None:
        cache = stack.enter_context(tempfile.TemporaryDirectory())
        self._folder, self.out, self.turns = folder, Path(cache, "rows.csv"), 0.0
        self._process = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-c", FIGHTER],
                cwd=folder,
                env=os.environ | {"XDG_CACHE_HOME": cache},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        )

    def rate(self, scenario: str, battles: int) -> float:
        print(scenario, battles, self.out, file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline() if self._process.stdout else ""):
            raise RuntimeError(f"{scenario} could not be fought in {self._folder}")
        seconds, self.turns = map(float, answer.split())
        return battles / seconds

    def seconds_to_start(self, scenario: str) -> float:
        began = time.perf_counter()
        self.rate(scenario, 1)
        return time.perf_counter() - began


def busiest_frames(folders: Sequence[Path], scenario: str, rounds: int) -> list[float]:
    """Return each checkout's slowest frame of one battle, with a unit picked. The last checkout fights it."""
    timings: dict[Path, list[list[float]]] = {folder: [] for folder in folders}
    with tempfile.TemporaryDirectory() as shelf:
        for folder in [*reversed(folders)] * rounds:
            command = [sys.executable, "-c", FRAME_TIMER, scenario, f"{shelf}/battle.json"]
            environment = os.environ | {"XDG_DATA_HOME": shelf}
            printed = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True).stdout
            timings[folder].append(json.loads(printed.splitlines()[-1]))
    return [max(map(min, zip(*timings[folder], strict=True))) for folder in folders]


def side_by_side(folders: Sequence[Path], batches: Mapping[str, int], turns: int) -> dict[str, list[Showing]]:
    """Return the figures by scenario, and then by checkout.

    Each starts with nothing compiled, if the system heeds XDG_CACHE_HOME.
    """
    showings = {}
    with contextlib.ExitStack() as stack:
        checkouts = [_Checkout(folder, stack) for folder in folders]
        for scenario, battles in batches.items():
            firsts = [each.seconds_to_start(scenario) for each in checkouts]
            rates = [[each.rate(scenario, battles) for each in checkouts] for _ in range(turns)]
            showings[scenario] = [
                Showing(first, own, each.turns, each.out.read_bytes())
                for each, first, *own in zip(checkouts, firsts, *rates, strict=True)
            ]
    return showings
