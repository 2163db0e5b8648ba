"""This module times whole commands, each in a process of its own."""

import json
import os
import subprocess
import sys
import time
from typing import Any, NamedTuple

COMMAND = (sys.executable, "-c", "import sys; from tools.main import main; sys.exit(main())")


class Measure(NamedTuple):
    seconds: float
    megabytes: float  # at its peak
    printed: bytes

    @property
    def summary(self) -> Any:
        return json.loads(self.printed)


def measure_command(*arguments: str) -> Measure:
    began = time.perf_counter()
    process = subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    printed = process.stdout.read() if process.stdout else b""
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"jumppoint {' '.join(arguments)} failed")
    return Measure(time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), printed)
