import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from sim import Battle, InputError, load_scenario, parallel_env
from sim.battle.verify import first_difference
from sim.learning.actions import ACTIONS
from sim.space.events import OrderRefused, Refusal
from tests.kit import armed, in_open_space, ship

pytestmark = pytest.mark.compiled

AUTO = len(ACTIONS) - 1
NAVAL = ["iridium-duel", "age-of-iridium", "carrier-action", "trafalgar"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", NAVAL)
def test_it_passes_pettingzoos_own_tests(name):
    parallel_api_test(parallel_env(load_scenario(name, {"fog_of_war": name == "carrier-action"})))
    parallel_seed_test(lambda: parallel_env(name))


@pytest.mark.parametrize("name", NAVAL)
def test_an_episode_under_auto_is_the_captains_battle(name):
    env, battle = parallel_env(name), Battle(load_scenario(name), seed=4)
    env.reset(seed=4)
    while env.agents:
        *_, infos = env.step(dict.fromkeys(env.agents, AUTO))
    assert infos[env.possible_agents[0]]["outcome"] == battle.run()


@pytest.mark.parametrize("name", NAVAL)
@pytest.mark.parametrize("movement", [{}, {"movement": "vector"}])
def test_masked_play_is_never_refused_stays_in_its_spaces_and_has_a_true_record(name, movement):
    env = parallel_env(load_scenario(name, movement))
    seen, _ = env.reset(seed=1)
    for agent in env.agents:
        env.action_space(agent).seed(1)
    for _ in range(4):
        assert all(env.observation_space(agent).contains(each) for agent, each in seen.items())
        seen, *_ = env.step({each: env.action_space(each).sample(seen[each]["action_mask"]) for each in env.agents})
    refusals = {event.reason for turn in env.record.turns for event in turn.events if isinstance(event, OrderRefused)}
    assert not refusals & {Refusal.TOO_MUCH_THRUST, Refusal.NEGATIVE_SPEED, Refusal.NO_REVERSE_THRUST}
    assert first_difference(env.record) is None
    for unit, state in zip(env.record.units, env.record.turns[-1].snapshot.units, strict=True):
        if state.status.word == "active":
            assert seen[unit.name]["observation"][2:4] == pytest.approx([state.x / 100, state.y / 100], abs=1e-5)


def test_an_observation_is_from_the_ships_own_bow():
    scenario = in_open_space([ship("Variag", 0, 0, course=3, speed=4)], [ship("Asama", 30, -10, course=12, speed=2)])
    seen, _ = parallel_env(scenario).reset(seed=0)
    row = seen["Variag"]["observation"]
    assert row[12:19] == pytest.approx([1, 0.3, 0.1, -4 / 20, -2 / 20, 0, -1])
    assert not row[24:].any()
    turns_and_changes = [
        (each.turn, each.accelerate) for each, on in zip(ACTIONS, seen["Asama"]["action_mask"], strict=True) if on
    ]
    assert {(-2, -2), (2, 2), (0, 0)} <= set(turns_and_changes)


def test_under_fog_an_observation_does_not_depend_on_the_enemys_design():
    def observed(design):
        scenario = in_open_space([ship("Variag", 0)], [ship("Asama", 70, design=design)], fog_of_war=True)
        return parallel_env(scenario).reset(seed=0)[0]["Variag"]["observation"]

    assert np.array_equal(observed(armed("A battery F", mass=60, thrust=2)), observed(armed(mass=90, thrust=6)))


def test_the_reward_is_the_level_of_victory():
    victory = load_scenario("age-of-iridium").victory
    sides = ("Tsarist", "Nipponese")
    rewards = [
        victory.reward(victory.outcome(sides, score, -1, ""), "Tsarist") for score in (-1300, -900, -500, 0, 600, 2000)
    ]
    assert rewards == pytest.approx([1, 2 / 3, 1 / 3, 0, -1 / 3, -1])


def test_a_side_with_a_bot_has_no_agents_and_an_admiral_can_be_that_bot():
    env = parallel_env("iridium-duel", bots={"nipponese": "admiral:0.05"})
    env.reset(seed=1)
    assert env.agents == ["Bayan", "Variag", "Askold", "Buiny", "Bedovy"]
    while env.agents:
        _, rewards, ended, _, infos = env.step({})
    outcome = env.record.outcome
    assert (infos["Bayan"]["outcome"], all(ended.values())) == (outcome, True)
    assert set(rewards.values()) == {{"Tsarist": 1, "Nipponese": -1, None: 0}[outcome.winner]}


def test_it_renders_each_turn():
    env = parallel_env("iridium-duel")
    env.reset(seed=1)
    first = env.render()
    env.step({})
    assert (first.shape, first.dtype, np.array_equal(first, env.render())) == ((540, 960, 3), np.uint8, False)


def test_misuse_is_refused():
    env = parallel_env("iridium-duel")
    with pytest.raises(InputError, match="reset first"):
        env.step({})
    env.reset()
    for actions, words in (
        ({"Bayan": -1}, "out of range"),
        ({"Bayan": 18}, "out of range"),
        ({"Nobody": 0}, "no agent"),
    ):
        with pytest.raises(InputError, match=words):
            env.step(actions)
    with pytest.raises(InputError, match="not compiled"):
        parallel_env("twilight-3")


def test_without_the_extra_the_error_says_what_to_install():
    program = "import sys; sys.modules['pettingzoo'] = None; import sim; sim.parallel_env('iridium-duel')"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'pip install ".[rl]"' in done.stderr.splitlines()[-1]
