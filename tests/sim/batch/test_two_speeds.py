"""A seed gives the same battle plain and compiled."""

import ast
import inspect
import os
import subprocess
import sys

import numpy as np
import pytest

from sim import load_orders, load_scenario
from sim.batch.chunks import Job, fight_plain
from sim.battle.command import appoint
from sim.compiler.packing import Packed
from sim.core.dice import PLAY_OUT_STREAM, seed_dice
from sim.core.rule import RULES
from sim.core.scenario import MAX_TURNS
from sim.files.scenarios import SHIPPED, shipped
from sim.games import game_named, game_of
from tests.kit import SAMPLES

SEEDS = int(os.environ.get("JUMPPOINT_SEEDS", "60"))  # for each shipped scenario; 200 is the thorough check
CASES = [
    *((name, {}, None, SEEDS) for name, _, rules, *_ in shipped() if game_named(rules).kernel),
    ("age-of-iridium", {"fire": "alternating"}, SHIPPED / "orders" / "iridium-tsarist.txt", 15),
    ("age-of-iridium", {"fog_of_war": True}, SHIPPED / "orders" / "iridium-nipponese.txt", 10),
    ("age-of-iridium", {"movement": "vector"}, None, 5),
    ("carrier-action", {"movement": "cinematic", "fog_of_war": True, "fire": "alternating"}, None, 15),
    (SAMPLES / "convoy-1.toml", {}, None, 40),
    (SAMPLES / "depot-1.toml", {}, None, 20),
    (SAMPLES / "reef-1.toml", {}, None, 20),
    (SAMPLES / "reef-1.toml", {"movement": "vector", "fog_of_war": True}, None, 6),
    (SAMPLES / "shoals-1.toml", {}, None, 20),
    (SAMPLES / "shoals-1.toml", {"movement": "vector", "fog_of_war": True}, None, 10),
    (SAMPLES / "arsenal-1.toml", {}, None, 30),
    (SAMPLES / "arsenal-1.toml", {"movement": "vector", "fog_of_war": True, "fire": "alternating"}, None, 15),
    (SAMPLES / "ramparts-1.toml", {}, None, 30),
    ("trafalgar", {"fog_of_war": True}, None, 10),
    (SAMPLES / "everything-1.toml", {}, SAMPLES / "everything-orders-1.txt", 100),
    ("trafalgar", {"movement": "vector"}, None, SEEDS),
    ("trafalgar", {}, SHIPPED / "orders" / "trafalgar-boarding.txt", 5),
    (SAMPLES / "raid-1.toml", {}, SAMPLES / "raid-orders-1.txt", 60),
    (SAMPLES / "raid-1.toml", {"movement": "vector"}, SAMPLES / "raid-orders-1.txt", 30),
    (SAMPLES / "picket-1.toml", {}, SAMPLES / "picket-orders-1.txt", 100),
]


def fields_that_differ(match, played):
    plain, fast = Packed(match.battle._replace(log=None)).copy()[0], played.tables.battle
    return [name for name in plain._fields if not np.all(getattr(plain, name) == getattr(fast, name))]


@pytest.mark.compiled
@pytest.mark.parametrize(("source", "options", "orders", "seeds"), CASES, ids=lambda value: str(value)[-16:])
def test_every_field_of_the_final_state_is_the_same(source, options, orders, seeds):
    from sim.batch.compiled_job import CompiledJob
    from sim.compiler.position import Position

    scenario = load_scenario(source, options)
    job = Job(scenario, appoint(scenario, [load_orders(orders, scenario)] if orders else [], {}), MAX_TURNS)
    position, compiled = Position(scenario, job.commanders.command, None), CompiledJob(job)
    for seed in range(seeds):
        match = game_of(scenario).start(scenario, job.commanders.command, seed, False)
        while match.outcome is None:
            match.step({})
        assert fields_that_differ(match, position.play_out(range(seed, seed + 1))) == [], seed
    assert compiled.fight(range(2**62, 2**62 + 5)) == fight_plain(job, range(2**62, 2**62 + 5))


@pytest.mark.compiled
@pytest.mark.parametrize("name", ["everything", "depot", "raid"])
def test_a_compiled_turn_under_given_orders_is_the_plain_one(name):
    """The orders are those that a plan gave in another battle, so they are of all kinds, and some cannot be obeyed."""
    from sim.compiler.position import Position

    scenario = load_scenario(SAMPLES / f"{name}-1.toml")
    game, plan = game_of(scenario), load_orders(SAMPLES / f"{name}-orders-1.txt", scenario)
    model, command = (
        game.start(scenario, appoint(scenario, [plan], {}).command, 1, True),
        appoint(scenario, [], {}).command,
    )
    match = game.resume(scenario, command, model.snapshot())
    first = position = Position(scenario, command, model.snapshot())
    unordered = first.play_out(range(5)).results
    while match.outcome is None and model.outcome is None:
        orders, seed = model.step({}) if match.turn != 2 else {}, match.turn
        seed_dice(match.battle.dice, seed, PLAY_OUT_STREAM)
        match.step(orders)
        ordered = position.given(orders)
        assert fields_that_differ(match, ordered.play_out(range(seed, seed + 1), match.turn)) == [], seed
        position = ordered.after_a_turn(seed)
    assert (position.turn, first.turn, match.turn > 3) == (match.turn, 0, True)
    assert first.play_out(range(5)).results.tobytes() == unordered.tobytes()


def differs_when_compiled(node):
    match node:
        case ast.Is() | ast.IsNot() | ast.Pow():
            return True
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name in ("hypot", "sum", "sin", "cos", "atan2", "round")
    return False


@pytest.mark.parametrize("source", ["a is b", "a is not b", "a ** 2", "math.hypot(a, b)", "sum(a)"])
def test_the_check_of_syntax_can_fail(source):
    assert any(map(differs_when_compiled, ast.walk(ast.parse(source))))


def test_no_rule_uses_what_differs_silently_when_compiled():
    trees = {f"{rule.__module__}.{rule.__name__}": ast.parse(inspect.getsource(rule)) for rule in RULES}
    assert "sim.fullthrust.rules.turn.play_turn" in trees
    assert [name for name, tree in trees.items() if any(map(differs_when_compiled, ast.walk(tree)))] == []


def test_one_battle_imports_nothing_heavy():
    script = (
        "import sys; from tools.main import main; main(['run', 'iridium-duel', '--json']);"
        "sys.exit(str({'numba', 'numpy', 'pygame'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr.strip() == "set()"
