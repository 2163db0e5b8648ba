import pytest

import sim
from sim import Battle, InputError, load_scenario
from sim.orders.reader import read_plan
from tests.kit import IRIDIUM

DUEL = load_scenario("iridium-duel")


class Rammer:
    def orders(self, view):
        return {ship.name: "+2; hold fire" for ship in view.own}


class Meddler:
    def orders(self, view):
        return {view.enemies[0].name: "+1"}


def speeds(battle, side):
    return {ship.name: ship.speed for ship in battle.view(side).own}


def test_the_public_names():
    """Adding one is a promise for good, and removing one breaks a promise."""
    assert set(sim.__all__) == {
        *("Battle", "Bot", "InputError", "Outcome", "View"),
        *("load_orders", "load_record", "load_scenario", "parallel_env", "run_batch", "save_record"),
    }


def test_a_python_bot_commands_its_side():
    battle = Battle(DUEL, seed=1, bots={"tsarist": Rammer()})
    battle.run(1)
    assert set(speeds(battle, "Tsarist").values()) == {10}
    assert battle.record.commanders == ("Rammer", "captain")


def test_a_bot_may_not_order_the_enemy():
    with pytest.raises(InputError, match="not this side's"):
        Battle(DUEL, bots={"Tsarist": Meddler()}).step()


def test_a_direct_order_replaces_the_whole_of_any_other():
    battle = Battle(DUEL, seed=1, orders=[read_plan("side Tsarist\nalways\nall: +1; hold fire", DUEL)])
    battle.step({"variag": "-2"})
    assert (battle.record.turns[1].orders["Variag"], battle.record.turns[1].orders["Askold"]) == ("-2", "+1; hold fire")


def test_a_refused_order_changes_nothing():
    battle = Battle(DUEL, seed=1)
    before = battle.record
    with pytest.raises(InputError) as caught:
        battle.step({"Variag": "dance", "Nobody": "-", "Askold": "+1"})
    assert (len(caught.value.problems), battle.turn, battle.record) == (2, 0, before)


def test_auto_calls_the_sides_bot():
    plan = read_plan("side Tsarist\nalways\nVariag: auto", DUEL)
    battle = Battle(DUEL, seed=1, orders=[plan], bots={"Tsarist": "Drift"})
    battle.step()
    assert [battle.record.turns[1].orders.get(name) for name in ("Variag", "Askold")] == ["hold fire", None]


def test_a_view():
    view = Battle(IRIDIUM, seed=1).view("Tsarist")
    assert (view.turn, len(view.own), len(view.enemies), len(view.enemy_mines)) == (1, 22, 21, 100)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"seed": -1}, "out of range"),
        ({"seed": 2**63}, "out of range"),
        ({"bots": {"Klingon": "drift"}}, "Tsarist or Nipponese"),
        ({"bots": {"Tsarist": "captian"}}, "did you mean captain"),
        ({"orders": [read_plan("side Tsarist", IRIDIUM)]}, "another scenario"),
    ],
)
def test_bad_arguments(keywords, message):
    with pytest.raises(InputError, match=message):
        Battle(DUEL, **keywords)


def test_a_finished_battle_takes_no_more_turns():
    battle = Battle(DUEL, seed=1)
    battle.run()
    with pytest.raises(InputError, match="over"):
        battle.step()


def test_a_fork_plays_with_a_copy_of_a_bot_that_remembers():
    class Counting:
        turns = 0

        def orders(self, view):
            self.turns += 1
            return {"Variag": f"+{self.turns}"}

    bot = Counting()
    battle = Battle(load_scenario("iridium-duel"), seed=1, bots={"Tsarist": bot})
    battle.step()
    fork = battle.fork(5)
    fork.step()
    assert (fork.record.turns[-1].orders["Variag"], bot.turns, battle.turn) == ("+2", 1, 1)
