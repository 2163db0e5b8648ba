"""This module measures start-up and the reading of files, in this checkout and in others, which take turns."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from tools.benchmark.commands import COMMAND

UNKNOWN_KEYS = 170_000  # which make nearly 2 MB
WEIGHER = """
import os, sys, tracemalloc, sim
sim.load_record(sys.argv[1])
tracemalloc.start()
sim.load_record(sys.argv[1])
print(tracemalloc.get_traced_memory()[1] / os.path.getsize(sys.argv[1]))
"""


def reading_costs(folders: Sequence[Path], scenario: str, rounds: int) -> dict[str, list[float]]:
    """Return each figure by checkout. The last checkout writes the files, so that all can read them."""
    with tempfile.TemporaryDirectory() as shelf:
        game, record, keys = (f"{shelf}/{name}" for name in ("game.json", "record.json", "keys.toml"))
        Path(keys).write_text("".join(f"key{number}=1\n" for number in range(UNKNOWN_KEYS)), "utf-8")
        _seconds(folders[-1], ("start", scenario, game))
        _seconds(folders[-1], ("run", scenario, "--seed", "0", "--record", record))
        commands = {
            "seconds for `list`": (("list",), 0),
            "seconds for `check`": (("check", scenario), 0),
            "seconds for `turn`": (("turn", game, "--preview"), 0),
            "seconds to refuse 2 MB of unknown keys": (("check", keys), 2),
        }
        costs = {}
        for what, (words, status) in commands.items():
            timings = [[_seconds(folder, words, status) for folder in folders] for _ in range(rounds + 1)]
            costs[what] = [min(each) for each in zip(*timings, strict=True)]
        weigh = [sys.executable, "-c", WEIGHER, record]
        peaks = [float(subprocess.check_output(weigh, cwd=folder)) for folder in folders]
        return costs | {"peak memory to open a record / its size": peaks}


def _seconds(folder: Path, words: Sequence[str], status: int = 0) -> float:
    began = time.perf_counter()
    if subprocess.run([*COMMAND, *words], cwd=folder, capture_output=True, check=False).returncode != status:
        raise RuntimeError(f"jumppoint {' '.join(words)} went wrong in {folder}")
    return time.perf_counter() - began
