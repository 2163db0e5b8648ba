"""python -m tools.benchmark: speed and memory, as ratios taken in one run, against the project's targets.

The ways of running are timed in turn, round after round, and each keeps its best round. Memory needs Linux or macOS.
"""

import os
import platform
import statistics
import subprocess
import sys
import time
from typing import Literal

from cyclopts import App

from render.text.page import columns
from sim import Battle, load_scenario, run_batch
from sim.batch.hiring import Engine
from tools.ground_timing import seconds_for, time_battle, widened
from tools.terminal import print_lines, print_page, quiet_pygame, tell

SECONDS_PER_TIMING = 3
COMMAND = (sys.executable, "-c", "import sys; from tools.main import main; sys.exit(main())")
PER_CORE_AIMS = {"age-of-iridium": 500, "iridium-duel": 5000, "trafalgar": 300}
MAIN_SCENARIO = "age-of-iridium"
BUSIEST_SCENARIO = "trafalgar"
BUSIEST_GROUND = "twilight-6"
SECONDS_FOR_A_BATTLE = {
    BUSIEST_GROUND: 2,
    "galtor-1": 3,
    "galtor-5": 3,
    "galtor-7": 3,
    "conquest-of-huntress": 30,
    "destiny-skirmish": 1,
    "bushwhack": 1,
}
SCALING, SCALING_TURNS = 10, 10
FRAME = 16  # milliseconds

Way = tuple[str, Engine, int]  # scenario, engine, jobs


def best_rates(ways: list[Way], rounds: int) -> dict[Way, float]:
    """Battles a second. Every way starts from seed 0, and fights as many as fill a timing."""
    rates = dict.fromkeys(ways, 0.0)
    for number in range(rounds + 1):
        tell(f"Round {number} of {rounds}" if number else "Warming up")
        for way in ways:
            name, engine, jobs = way
            battles = max(4, int(rates[way] * SECONDS_PER_TIMING))
            summary = run_batch(load_scenario(name), battles=battles, seed=0, engine=engine, jobs=jobs)
            rate = battles / summary.seconds
            rates[way] = max(rate, rates[way]) if number > 1 else rate
    return rates


def measure_command(*arguments: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of the command in a process of its own."""
    began = time.perf_counter()
    process = subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"jumppoint {' '.join(arguments)} failed")
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def _row(what: str, value: float, least: float | None = None, most: float | None = None) -> tuple[str, ...]:
    target = f"at least {least:,g}" if least else f"at most {most:,.3g}" if most else ""
    is_met = (least is None or value >= least) and (most is None or value <= most)
    return what, f"{value:,.2f}" if value < 10 else f"{value:,.0f}", target, target and ("met" if is_met else "MISSED")


def benchmark(
    *, rounds: int = 5, memory_battles: int = 100_000, only: Literal["battles", "ground", "window"] | None = None
) -> None:
    """Measure speed and memory."""
    rows = _battle_rows(rounds, memory_battles) if only in (None, "battles") else []
    rows += _ground_rows(rounds) if only in (None, "ground") else []
    rows += _window_rows(rounds) if only in (None, "window") else []
    print_lines(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    print_page(columns(("Measure", "Result", "Target", ""), rows, "<><<"))


def _window_rows(rounds: int) -> list[tuple[str, ...]]:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    quiet_pygame()
    from tools.frame_timing import time_frames, time_scrubs

    tell("Timing the window")
    rows = []
    for name in (BUSIEST_SCENARIO, BUSIEST_GROUND):
        battle = Battle(load_scenario(name), seed=0)
        battle.run()
        frames, picked = (time_frames(battle.record, rounds, with_a_pick) for with_a_pick in (False, True))
        what = f"{name} at 1920x1080:"
        rows += [
            _row(f"{what} ms for the median frame", statistics.median(frames)),
            _row(f"{what} ms for the busiest frame", max(frames), most=FRAME),
            _row(f"{what} the same, with a unit's sheet and ranges", max(picked), most=FRAME),
            _row(f"{what} the slowest scrub / {FRAME} ms", max(time_scrubs(battle.record, rounds)) / FRAME, most=2),
        ]
    return rows


def _ground_rows(rounds: int) -> list[tuple[str, ...]]:
    tell("Timing ground battles")
    scenario = load_scenario(BUSIEST_GROUND)
    one, many = (
        min(time_battle(widened(scenario, times), 0, SCALING_TURNS) for _ in range(rounds)) for times in (1, SCALING)
    )
    checks = many.sight_checks / one.sight_checks
    return [
        *(
            _row(f"{name}: seconds for a battle, with its record", seconds_for(load_scenario(name), rounds), most=most)
            for name, most in SECONDS_FOR_A_BATTLE.items()
        ),
        _row(f"{SCALING} times the units and the map: sight checks / those for one", checks),
        _row(f"{SCALING} times the units and the map: time / that for one", many.seconds / one.seconds, most=checks),
    ]


def _battle_rows(rounds: int, memory_battles: int) -> list[tuple[str, ...]]:
    # First, since a child's peak counts what its parent held when it was started.
    tell("Timing one battle, and measuring memory")
    run = min(measure_command("run", MAIN_SCENARIO, "--seed", str(seed))[0] for seed in range(rounds))
    _, few, many = (
        measure_command("batch", MAIN_SCENARIO, "--engine", "compiled", "--seed", "0", "--battles", str(battles))[1]
        for battles in (1, memory_battles // 10, memory_battles)  # the first compiles, if need be
    )
    ways: list[Way] = [(MAIN_SCENARIO, "compiled", 2)]
    for name in PER_CORE_AIMS:
        ways += [(name, "plain", 1), (name, "compiled", 1)]
    rates, rows = best_rates(ways, rounds), []
    for name, aim in PER_CORE_AIMS.items():
        plain, compiled = rates[name, "plain", 1], rates[name, "compiled", 1]
        rows += [
            _row(f"{name}: plain, battles/s on one core", plain),
            _row(f"{name}: compiled, battles/s on one core", compiled, least=aim),
            _row(f"{name}: compiled / plain", compiled / plain, least=40),
        ]
    two_jobs = rates[MAIN_SCENARIO, "compiled", 2] / rates[MAIN_SCENARIO, "compiled", 1]
    rows += [
        _row(f"{MAIN_SCENARIO}: two jobs / one", two_jobs, least=1.7),
        _row(f"{MAIN_SCENARIO}: seconds for `run`, start-up included", run, most=2),
        _row(f"{MAIN_SCENARIO}: peak MB for {memory_battles:,} battles", many, most=400),
        _row(f"{MAIN_SCENARIO}: that peak / the peak for a tenth as many", many / few, most=1.1),
    ]
    return rows


if __name__ == "__main__":
    App(default_command=benchmark)()
