"""The benchmark's timing of whole commands, each in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

COMMAND = (sys.executable, "-c", "import sys; from tools.main import main; sys.exit(main())")
HERE = Path(__file__).parents[2]


class Measure(NamedTuple):
    seconds: float
    megabytes: float  # at its peak
    printed: bytes

    @property
    def summary(self) -> Any:
        return json.loads(self.printed)


class Showing(NamedTuple):
    """One checkout's, at one scenario."""

    first: Measure  # a batch of one, which compiles if no earlier scenario had these rules
    rate: float  # battles a second, in its best round
    rows: bytes


def measure_command(*arguments: str, checkout: Path = HERE, cache: str | None = None) -> Measure:
    began, setting = time.perf_counter(), os.environ | ({"XDG_CACHE_HOME": cache} if cache else {})
    process = subprocess.Popen(
        [*COMMAND, *arguments], cwd=checkout, env=setting, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    printed = process.stdout.read() if process.stdout else b""
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"jumppoint {' '.join(arguments)} failed in {checkout}")
    return Measure(time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), printed)


def compiled_batch(scenario: str, battles: int, out: Path) -> tuple[str, ...]:
    how = ("--engine", "compiled", "--jobs", "1", "--seed", "0", "--battles", str(battles))
    return "batch", scenario, *how, "--out", str(out), "--json"


def side_by_side(
    checkouts: Sequence[Path], batches: Iterable[tuple[str, int]], rounds: int
) -> dict[str, list[Showing]]:
    """By scenario, then by checkout. They take turns at the same batch, starting with nothing compiled."""
    showings = {}
    with tempfile.TemporaryDirectory() as cache:
        outs = [Path(cache, f"{place}.csv") for place in range(len(checkouts))]

        def each_fights(scenario: str, battles: int) -> list[Measure]:
            return [
                measure_command(*compiled_batch(scenario, battles, out), checkout=checkout, cache=cache)
                for checkout, out in zip(checkouts, outs, strict=True)
            ]

        for scenario, battles in batches:
            firsts, timings = each_fights(scenario, 1), [each_fights(scenario, battles) for _ in range(rounds)]
            showings[scenario] = [
                Showing(first, battles / min(each.summary["seconds"] for each in own), out.read_bytes())
                for first, out, *own in zip(firsts, outs, *timings, strict=True)
            ]
    return showings
