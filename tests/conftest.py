import contextlib
import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from sim import load_scenario
from sim.compiler.background import start_compiling
from tests.hostkit import Host, new_game
from tests.kit import LoadedDice
from tools.main import main

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
gc.set_threshold(100_000)  # the tests make many small records, and few of them in circles
settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("seeded")

MANY = 100
QUICK = [
    Path(__file__).parent / "sim" / each for each in ("core", "space", "fullthrust", "battlespace", "ground", "orders")
]


def pytest_itemcollected(item):
    if not item.get_closest_marker("compiled") and any(map(item.path.is_relative_to, QUICK)):
        item.add_marker("quick")


def pytest_collection_finish(session):
    """Compile beside the first tests, so that no worker sits waiting for the other to do it."""
    gc.freeze()  # or each collection would search all the tests
    if sum(bool(item.get_closest_marker("compiled")) for item in session.items) > MANY:
        for name in ("iridium-duel", "trafalgar"):
            start_compiling(load_scenario(name))


@pytest.fixture
def dice(monkeypatch):
    """Call it with the faces to roll next. After those, every die shows 1."""
    loaded = LoadedDice()
    monkeypatch.setattr("sim.core.dice.draw", loaded.draw)
    for module in ("fullthrust.rules.turn", "fullthrust.ordering", "battlespace.rules.turn", "ground.game"):
        monkeypatch.setattr(f"sim.{module}.seed_dice", lambda *_: None)
    # All 1s would tie the initiative for ever.
    monkeypatch.setattr("sim.battlespace.rules.movement.roll_initiative", lambda *_: 0)
    monkeypatch.setattr("sim.ground.profiles.strike.profile.roll_initiative", lambda _: [0, 1])
    monkeypatch.setattr("sim.fullthrust.ordering.pick_cruising_speed", lambda _: 12)
    return loaded.load


@pytest.fixture
def jumppoint(capsys, tmp_path, monkeypatch):
    """Run the command in an empty folder. Returns its status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def hosting(tmp_path):
    """Call it with a host's options, and then those of `new_game`."""
    with contextlib.ExitStack() as hosts:

        def start(*options, **game):
            return hosts.enter_context(contextlib.closing(Host(new_game(tmp_path / "game.json", **game), *options)))

        yield start
