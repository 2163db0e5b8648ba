"""The window goes on drawing while an admiral thinks in another process."""

import contextlib
import functools
import time

import pytest

from render.window.command.fixture import Fixture
from render.window.lobby.waiting import WaitingScreen
from sim import Battle, load_scenario
from tests.windowkit import User

pytestmark = pytest.mark.compiled

DUEL = load_scenario("iridium-duel")
BEGIN = functools.partial(Battle, DUEL, seed=1, bots={"Nipponese": "admiral:0.1"})


def frames_until(user, is_done):
    frames = 0
    while not is_done():
        user.wait(0.02)
        time.sleep(0.02)
        frames += 1
        assert frames < 20_000
    return frames


def test_a_committed_turn_waits_for_the_admiral_and_is_the_one_that_it_would_fight_alone():
    user, alone = User(BEGIN().record, 0), BEGIN()
    with contextlib.closing(user.window.thinker):
        user.press("return")
        assert (len(user.fixture.record.turns), "thinking" in user.desk.prompt()) == (1, True)
        assert frames_until(user, lambda: len(user.fixture.record.turns) == 2) > 1
    alone.step()
    assert user.fixture.record.turns == alone.record.turns


def test_a_battle_to_be_watched_is_fought_behind_a_live_screen():
    user, alone = User(), BEGIN()
    window = user.window
    with contextlib.closing(window.thinker):
        window.show_alone(WaitingScreen(window, DUEL, BEGIN, 2, lambda record: window.show_battle(Fixture(record))))
        assert frames_until(user, lambda: window.viewer is not None) > 1
    alone.run(2)
    assert window.viewer.fixture.record.turns == alone.record.turns


def test_the_captain_fills_in_for_a_player_who_takes_over_from_an_admiral():
    user = User(BEGIN().record, 1)
    user.press("return")
    assert (user.fixture.record.bots, len(user.fixture.record.turns)) == (("captain", "captain"), 2)
