"""Whatever a player writes, the battle runs, can be told, verifies, and is the same compiled."""

import random

import pytest

from render.text.report import battle_report
from sim import Battle, load_scenario
from sim.batch.chunks import Job, fight_plain
from sim.battle.command import appoint
from sim.battle.verify import first_difference
from sim.orders.reader import read_plan
from tests.kit import SAMPLES

PLANS = 20
MOVES = ["-", "+2", "-3", "P1", "S2 +1", "S3", "P6", "+9", "auto", "auto", "withdraw"]
SHARED = ["jump", "hold fire", "fire at {enemy}", "prefer {enemy}"]
CASES = {
    "everything": ("everything-1.toml", {}, MOVES, [*SHARED, "sweep", "break off"]),
    **{
        f"raid {movement}": (
            "raid-1.toml",
            {"movement": movement},
            [
                *MOVES,
                *("S1 after 2", "+1; then P1 -1", "move to 20,12", "move to {own}", "intercept {enemy}"),
                *("intercept {own}", "board {enemy}", "ram {enemy}", "dock with {own}", "-; dock with {own}"),
            ],
            [
                *SHARED,
                *("evade", "roll", "heat 15", "launch", "launch", "launch {own}", "scramble", "undock", "undock {own}"),
                *("recover {own}", "fire nose at {enemy}", "fire bay 3 at {enemy}", "fire bay 99 at {enemy}"),
            ],
        )
        for movement in ("standard", "vector")
    },
}


def random_plans(case, count):
    file, options, moves, others = CASES[case]
    scenario = load_scenario(SAMPLES / file, options)
    for seed in range(count):
        chance, lines = random.Random(seed), []
        for side, name in enumerate(scenario.sides):
            own, enemies = (
                [unit.name for unit in scenario.units if (unit.side == side) == is_own] for is_own in (1, 0)
            )
            lines.append(f"side {name}")
            for turn in range(1, 12):
                lines.append(f"turn {turn}-{turn + chance.randrange(3)}")
                for subject in chance.sample([*own, "prizes"], 3):
                    for clause in (chance.choice(moves), chance.choice(others)):
                        lines.append(
                            f"{subject}: " + clause.format(own=chance.choice(own), enemy=chance.choice(enemies))
                        )
            lines += ["always", "others: auto"]
        yield seed, scenario, read_plan("\n".join(lines), scenario)


@pytest.mark.parametrize("case", CASES)
def test_it_runs_and_verifies_and_resumes(case):
    for seed, scenario, plan in random_plans(case, PLANS):
        battle = Battle(scenario, seed=seed, orders=[plan])
        battle.run()
        assert battle_report(battle.record)
        assert battle_report(battle.record, dice=True)
        assert first_difference(battle.record) is None, seed
        resumed = Battle.resume(battle.record, turn=seed % battle.turn, orders=[plan])
        resumed.run()
        assert resumed.record == battle.record, seed


@pytest.mark.compiled
@pytest.mark.parametrize("case", CASES)
def test_it_is_the_same_compiled(case):
    from sim.batch.compiler import CompiledJob

    for seed, scenario, plan in random_plans(case, PLANS):
        job = Job(scenario, appoint(scenario, [plan], {}), last_turn=99)
        assert CompiledJob(job).fight(range(seed, seed + 1)) == fight_plain(job, range(seed, seed + 1)), seed
