"""Whatever a player writes, the battle runs, can be told, verifies, and is the same compiled."""

import random

import pytest

from render.text.post.dispatch import dispatch_for
from render.text.post.letter import as_letter
from render.text.report import battle_report
from sim import Battle, load_scenario
from sim.batch.chunks import Job, fight_plain
from sim.battle.command import appoint
from sim.battle.seen import as_seen
from sim.battle.verify import first_difference
from sim.orders.reader import read_plan
from tests.kit import SAMPLES

PLANS = 12
MOVES = ["-", "+2", "-3", "P1", "S2 +1", "S3", "P6", "+9", "auto", "auto", "withdraw"]
MOVES += ["move to 150,90; speed 6", "keep 12 from {enemy}", "close to 5", "escort {own}", "take prize", "follow {own}"]
MOVES += ["follow {own}; station astern 2", "intercept nearest", "auto; thrust 1"]
SHARED = [
    "jump",
    "hold fire",
    "fire at {enemy}",
    "prefer {enemy}",
    "scan",
    "refuse surrender",
    "fire at {enemy} or nearest",
]
CONDITIONS = ["", "", "", " when range < 20", " when {enemy} is not active and speed > 2", " when any enemy hull < 90%"]
FULL_THRUST = [*SHARED, "sweep", "break off", "fire 2 beams at any cruiser or {enemy}", "repair weapons", "strike"]
BURNS = ["-", "MD2", "TP3,MD4", "MD1,TS5,MD1", "PS1", "PR1,TP2", "MD9", "TS1,PP4"]
ALONGSIDE = ["intercept {enemy}", "board {enemy}", "dock with {own}", "-; dock with {own}", "-; board {enemy}", "auto"]
CARRYING = ["launch", "launch", "launch {own}", "undock", "undock {own}", "lay mines", "aim for screen"]
CARRYING += ["fire missiles at {enemy} or nearest", "fire submunitions at {enemy}", "fire needles at nearest"]
CASES = {
    "everything": ("everything-1.toml", {}, MOVES, FULL_THRUST),
    "in fog": ("everything-1.toml", {"fog_of_war": True}, MOVES, FULL_THRUST),
    "convoy": ("convoy-1.toml", {}, [*MOVES, *ALONGSIDE], [*FULL_THRUST, *CARRYING]),
    **{
        f"depot {fire}": (
            "depot-1.toml",
            {"fire": fire, "fog_of_war": fire == "alternating"},
            [*BURNS, *MOVES[8:], *ALONGSIDE],
            [*FULL_THRUST, *CARRYING, "fire salvos at {enemy}", "fire 1 salvo at 30,5", "fire salvos at any cruiser"],
        )
        for fire in ("simultaneous", "alternating")
    },
    **{
        f"raid {movement}": (
            "raid-1.toml",
            {"movement": movement, "fog_of_war": movement == "vector"},
            [
                *MOVES,
                *("S1 after 2", "+1; then P1 -1", "move to 20,12", "move to {own}", "intercept {enemy}"),
                *("intercept {own}", "board {enemy}", "ram {enemy}", "dock with {own}", "-; dock with {own}"),
            ],
            [
                *SHARED,
                *("evade", "roll", "heat 15", "launch", "launch", "launch {own}", "scramble", "undock", "undock {own}"),
                *("recover {own}", "fire nose at {enemy}", "fire bay 3 at {enemy}", "fire bay 99 at {enemy}"),
                *("fire capital weapons at any dropship or nearest", "strike"),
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
            lines += [f"side {name}", f"formation Van in wedge: {', '.join(chance.sample(own, 3))}"]
            for turn in range(1, 12):
                lines.append(f"turn {turn}-{turn + chance.randrange(3)}")
                for subject in chance.sample([*own, "prizes", "Van"], 3):
                    for clause in (chance.choice(moves), chance.choice(others)):
                        line = f"{subject}{chance.choice(CONDITIONS)}: {clause}"
                        lines.append(line.format(own=chance.choice(own), enemy=chance.choice(enemies)))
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
        so_far = battle.record.until(seed % battle.turn)
        assert as_letter(dispatch_for(so_far, seed % 2))
        assert battle_report(as_seen(so_far, seed % 2), dice=True)
        resumed = Battle.resume(battle.record, turn=seed % battle.turn, orders=[plan])
        resumed.run()
        assert resumed.record == battle.record, seed


@pytest.mark.compiled
@pytest.mark.parametrize("case", CASES)
def test_it_is_the_same_compiled(case):
    from sim.batch.compiled_job import CompiledJob

    for seed, scenario, plan in random_plans(case, PLANS):
        job = Job(scenario, appoint(scenario, [plan], {}), last_turn=99)
        assert CompiledJob(job).fight(range(seed, seed + 1)) == fight_plain(job, range(seed, seed + 1)), seed
