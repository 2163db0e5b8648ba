"""The benchmark gives speed and memory, as ratios taken in one run, against the project's targets.

The ways of running are timed in turn, round after round, and each keeps its best round. Memory needs Linux or macOS.
"""

import os
import platform
import statistics
import tempfile
from pathlib import Path
from typing import Literal

from cyclopts import App

from render.text.page import columns
from sim import Battle, load_scenario, run_batch
from sim.batch.execution import Engine
from sim.files.scenarios import shipped_names
from tools.benchmark import bots, hosting, plans, results
from tools.benchmark.checkouts import HERE, busiest_frames, side_by_side
from tools.benchmark.commands import Measure, measure_command
from tools.benchmark.ground import growth, seconds_for
from tools.benchmark.reading import reading_costs
from tools.benchmark.size import OPENING_TURNS, battle_costs, multiplied
from tools.terminal import print_lines, print_page, quiet_pygame, tell

SECONDS_PER_TIMING = 3
PER_CORE_AIMS = {"age-of-iridium": 1000, "iridium-duel": 13_000, "trafalgar": 500}
FIRST_OF_THEIR_RULES = ("age-of-iridium", "trafalgar")
SECONDS_TO_COMPILE = 60
TURNS_TO_A_ROUND = 8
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
HOSTED_TURNS = 200
FRAME = 16  # milliseconds

Way = tuple[str, Engine, int]  # scenario, engine, jobs
Section = Literal[
    "length",
    "reading",
    "compiling",
    "battles",
    "positions",
    "size",
    "ground",
    "window",
    "odds",
    "admiral",
    "strength",
    "plans",
    "results",
    "host",
]


def best_rates(ways: list[Way], rounds: int) -> dict[Way, float]:
    """Return the battles a second of each way. Every way starts from seed 0, and fights as many as fill a timing."""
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


def _row(what: str, value: float, least: float | None = None, most: float | None = None) -> tuple[str, ...]:
    target = f"at least {least:,g}" if least else f"at most {most:,.3g}" if most else ""
    is_met = (least is None or value >= least) and (most is None or value <= most)
    return what, f"{value:.3g}" if value < 100 else f"{value:,.0f}", target, target and ("met" if is_met else "MISSED")


def benchmark(
    *,
    rounds: int = 5,
    memory_battles: int = 100_000,
    only: Section | None = None,
    beside: Path | None = None,
    scenarios: list[str] | None = None,
    markdown: bool = False,
) -> None:
    """Measure speed and memory. `beside` is another checkout, such as the last release, to time against this.

    `scenarios` are those for `results` or `plans`, if not all. `markdown` gives a table for docs/performance.md.
    """
    if only == "results":
        names = scenarios or shipped_names()
        _print_table(results.HEADINGS, [results.results_of(load_scenario(name)) for name in names], "<><", markdown)
        return
    # First, since a child's peak memory counts what its parent held when it was started.
    rows = _length_rows(rounds, memory_battles) if only in (None, "length") else []
    rows += _reading_rows(rounds, beside) if only in (None, "reading") else []
    rows += _compiling_rows(rounds, beside) if only in (None, "compiling") else []
    rows += _battle_rows(rounds) if only in (None, "battles") else []
    rows += _position_rows(rounds) if only in (None, "positions") else []
    rows += _size_rows(rounds) if only in (None, "size") else []
    rows += _ground_rows(rounds) if only in (None, "ground") else []
    rows += _window_rows(rounds, beside) if only in (None, "window") else []
    rows += _odds_rows() if only in (None, "odds") else []
    rows += _admiral_rows(rounds) if only in (None, "admiral") else []
    rows += _host_rows() if only in (None, "host") else []
    rows += _strength_rows(rounds) if only == "strength" else []
    rows += _plan_rows(rounds, scenarios) if only == "plans" else []
    print_lines(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    kept = 2 if markdown else 4
    _print_table(("Measure", "Result", "Target", "")[:kept], [row[:kept] for row in rows], "<><<"[:kept], markdown)


def _print_table(headings: tuple[str, ...], rows: list[tuple[str, ...]], alignment: str, markdown: bool) -> None:
    if markdown:
        print_lines(*(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows)))
    else:
        print_page(columns(headings, rows, alignment))


def _reading_rows(rounds: int, beside: Path | None) -> list[tuple[str, ...]]:
    tell("Timing start-up, and the reading of files")
    rows = []
    for what, (own, *others) in reading_costs([HERE, *filter(None, [beside])], MAIN_SCENARIO, rounds).items():
        rows += [_row(what, own), *(_row("that / the other checkout's", own / other, most=1) for other in others)]
    return rows


def _window_rows(rounds: int, beside: Path | None) -> list[tuple[str, ...]]:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    quiet_pygame()
    from tools.benchmark.frames import time_frames, time_scrubs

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
        if beside:
            own, other = busiest_frames([HERE, beside], name, rounds)
            rows.append(
                _row(f"{what} the busiest frame with a unit picked / the other checkout's", own / other, most=0.7)
            )
    return rows


def _host_rows() -> list[tuple[str, ...]]:
    tell("Timing a hosted game")
    found, what = hosting.hosted(MAIN_SCENARIO, HOSTED_TURNS), f"after {HOSTED_TURNS} turns / after {hosting.SETTLED}"
    return [
        _row("ms for `state` at the 95th percentile, while idle", 1000 * found.idle),
        _row("the same while turns are played / that", found.busy / found.idle, most=5),
        _row(f"the host's memory {what}", found.host[1] / found.host[0], most=1.1),
        _row(f"its two helpers' memory {what}", found.helpers[1] / found.helpers[0], most=1.1),
        _row("MB of the record by then", found.record),
    ]


def _ground_rows(rounds: int) -> list[tuple[str, ...]]:
    tell("Timing ground battles")
    rows = [
        _row(f"{name}: seconds for a battle, with its record", seconds_for(load_scenario(name), rounds), most=most)
        for name, most in SECONDS_FOR_A_BATTLE.items()
    ]
    for seeds, seeds_vary in (("seed 0", False), ("a new seed each", True)):
        checks, seconds = growth(load_scenario(BUSIEST_GROUND), SCALING, SCALING_TURNS, rounds, seeds_vary)
        what = f"{SCALING} times the units and the map, {seeds}:"
        rows += [
            _row(f"{what} sight checks / those for one", checks),
            _row(f"{what} time / that for one", seconds, most=checks),
        ]
    return rows


def _length_rows(rounds: int, many: int) -> list[tuple[str, ...]]:
    """Time whole commands, each writing its CSV and its page.

    The short one is timed in every round, and the long once.
    """
    tell("Timing short and long batches, and measuring memory")
    with tempfile.TemporaryDirectory() as folder:

        def measure(battles: int) -> Measure:
            files = ("--out", f"{folder}/rows.csv", "--report", f"{folder}/report.html")
            how = ("--engine", "compiled", "--jobs", "1", "--seed", "0", "--battles", str(battles))
            return measure_command("batch", MAIN_SCENARIO, *how, *files, "--json")

        measure(1)  # which compiles, if need be
        short, long = [measure(many // 10) for _ in range(rounds)], measure(many)
    seconds, short_seconds = long.summary["seconds"], statistics.median(each.summary["seconds"] for each in short)
    peak, short_peak = long.megabytes, statistics.median(each.megabytes for each in short)
    return [
        _row(f"{MAIN_SCENARIO}: seconds for {many:,} battles on one core", seconds),
        _row(f"{MAIN_SCENARIO}: that time / the median for a tenth as many", seconds / short_seconds, most=11),
        _row(f"{MAIN_SCENARIO}: peak MB for {many:,} battles", peak, most=400),
        _row(f"{MAIN_SCENARIO}: that peak / the peak for a tenth as many", peak / short_peak, most=1.1),
    ]


def _compiling_rows(rounds: int, beside: Path | None) -> list[tuple[str, ...]]:
    tell("Compiling afresh")
    batches = {name: aim // 4 for name, aim in PER_CORE_AIMS.items()}
    showings, rows = side_by_side([HERE, *filter(None, [beside])], batches, TURNS_TO_A_ROUND * rounds), []
    for name, (own, *others) in showings.items():
        if name in FIRST_OF_THEIR_RULES:
            rows.append(_row(f"{name}: seconds for a first compile", own.first, most=SECONDS_TO_COMPILE))
            rows += [_row(f"{name}: the same in the other checkout", other.first) for other in others]
        rows.append(_row(f"{name}: battles/s in the best short batch", max(own.rates), least=PER_CORE_AIMS[name]))
        for other in others:
            gain = statistics.median(a / b for a, b in zip(own.rates, other.rates, strict=True))
            rows += [
                _row(f"{name}: the same in the other checkout", max(other.rates)),
                _row(f"{name}: this rate / the other's, the median of the turns", gain),
                _row(f"{name}: the same for turns played", gain * own.turns / other.turns),
                (f"{name}: the two checkouts' rows", "the same" if own.rows == other.rows else "DIFFERENT", "", ""),
            ]
    return rows


def _position_rows(rounds: int) -> list[tuple[str, ...]]:
    from tools.benchmark.positions import position_costs

    tell("Timing play from a position")
    costs, what = position_costs(load_scenario(MAIN_SCENARIO), rounds), "/ a whole battle"
    return [
        _row(f"{MAIN_SCENARIO}: ms for a whole compiled battle", 1000 * costs.battle),
        _row(f"preparing a position {what}", costs.packing / costs.battle),
        _row(f"starting one of many play-outs from it {what}", costs.start_among_many / costs.battle, most=0.05),
        _row(f"starting a single play-out {what}", costs.start_alone / costs.battle, most=0.05),
        _row(f"giving one side's orders and playing a turn {what}", costs.turn_under_orders / costs.battle),
    ]


def _admiral_rows(rounds: int) -> list[tuple[str, ...]]:
    tell("Timing the admiral, and the learning environment")
    costs = bots.turn_costs(load_scenario(MAIN_SCENARIO), range(rounds))
    return [
        _row(f"{MAIN_SCENARIO}: an admiral's mean turn / a compiled battle", statistics.fmean(costs), most=1000),
        _row(f"{MAIN_SCENARIO}: its longest turn / a compiled battle", max(costs), most=1000),
        *(
            _row(f"{name}: seconds for an admiral's turn", bots.ground_turn(load_scenario(name)))
            for name in bots.GROUND
        ),
        _row(
            "iridium-duel: a Battle's step / an environment's",
            bots.learning_speed(load_scenario("iridium-duel"), rounds),
            least=20,
        ),
    ]


def _strength_rows(rounds: int) -> list[tuple[str, ...]]:
    """This takes most of an hour, so it runs only when it is asked for."""
    rows: list[tuple[str, ...]] = []
    for what, result in bots.strengths(rounds):
        tell(f"{what}: {result}")
        rows.append((what, result, "", ""))
    return rows


def _plan_rows(rounds: int, names: list[str] | None) -> list[tuple[str, ...]]:
    """This takes an hour for every scenario, so it runs only when it is asked for."""
    rows = []
    for scenario in map(load_scenario, names) if names else plans.ground_scenarios():
        tell(f"Trying simple plans in {scenario.name}")
        for side, name in enumerate(scenario.sides):
            best = plans.best_plan(scenario, side, 8 * rounds)
            what = f"{scenario.name}, {name}: points by which '{best.name}' beats the captain's {best.captains:.0%}"
            rows.append(_row(what, 100 * (best.rate - best.captains), most=plans.ALLOWED_LEAD))
    return rows


def _size_rows(rounds: int) -> list[tuple[str, ...]]:
    """Ships and mines are also multiplied apart, to show which of them the growth comes from."""
    tell("Timing larger battles")
    sizes = {"": (1, 1), "ships and mines": (SCALING, SCALING), "ships": (SCALING, 1), "mines": (1, SCALING)}
    scenarios = [multiplied(load_scenario(MAIN_SCENARIO), *times) for times in sizes.values()]
    one, *larger = battle_costs(scenarios, rounds, SECONDS_PER_TIMING)
    rows = [_row(f"{MAIN_SCENARIO}: ms for a compiled battle", 1000 * one.seconds)]
    for what, cost in zip(list(sizes)[1:], larger, strict=True):
        larger_by = f"{SCALING} times the {what}:"
        rows += [
            _row(f"{larger_by} a battle's time / that for one", cost.seconds / one.seconds),
            _row(f"{larger_by} its turns / those for one", cost.turns / one.turns),
            _row(f"{larger_by} time for {OPENING_TURNS} turns / that for one", cost.opening / one.opening, most=15),
        ]
    return rows


def _odds_rows() -> list[tuple[str, ...]]:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    quiet_pygame()
    from tools.benchmark.frames import time_with_odds

    tell("Timing the window while it works out the odds")
    battle = Battle(load_scenario(BUSIEST_SCENARIO), seed=0)
    battle.run()
    idle, busy, first, last = time_with_odds(battle.record)
    what = f"{BUSIEST_SCENARIO} at 1920x1080, while the odds are worked out:"
    late = [100 * statistics.fmean(each > 2 * FRAME for each in frames) for frames in (busy, idle)]
    return [
        _row(f"{what} the median frame / that afterwards", statistics.median(busy) / statistics.median(idle), most=1.2),
        _row(f"{what} frames in 100 over {2 * FRAME} ms", late[0]),
        _row(f"{what} the same afterwards", late[1]),
        _row(f"{what} seconds until every turn has some", first),
        _row(f"{what} seconds until they are done", last),
    ]


def _battle_rows(rounds: int) -> list[tuple[str, ...]]:
    tell("Timing one battle")
    run = min(measure_command("run", MAIN_SCENARIO, "--seed", str(seed)).seconds for seed in range(rounds))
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
    ]
    return rows


if __name__ == "__main__":
    App(default_command=benchmark)()
