"""A clause is one declaration and its rule."""

from pathlib import Path

import attrs
import pytest

from render.text.order_words import order_in_words
from sim import Battle, InputError, load_scenario
from sim.core.clauses import DECLARED, Clause, Takes
from sim.core.orders import task_of
from sim.ground.profiles.strike.profile import STRIKE
from sim.ground.specials.special import Special
from sim.orders.clauses import read_order
from sim.orders.names import Names
from sim.orders.reader import read_plan
from sim.orders.template import write_template
from tests.groundkit import ground, unit

RECIPE = Path(__file__).parents[3].joinpath("docs/architecture.md").read_text().split("### A clause")[1].split("```")[1]


@pytest.fixture
def taunting(monkeypatch):
    """Return a scenario under the rule that docs/architecture.md adds."""
    scope, count = (
        {"Clause": Clause, "Takes": Takes, "Special": Special, "task_of": task_of, "attrs": attrs},
        len(DECLARED),
    )
    exec(RECIPE.removeprefix("text"), scope)
    monkeypatch.setitem(STRIKE.specials, "taunts", scope["Taunts"])
    yield ground([unit("A", 5, 1)], [unit("X", 25, 25), unit("Y", 25, 20)], rules=[{"rule": "taunts"}])
    del DECLARED[count:]


def test_it_is_read_merged_carried_out_and_recorded(taunting):
    plan = read_plan(f"side {taunting.sides[0]}\nturn 1\nA: hold\nalways\nA: TAUNT x\n", taunting)
    battle = Battle(taunting, seed=1, orders=[plan], bots={taunting.sides[1]: "drift"})
    battle.step()
    turn = battle.record.turns[1]
    assert turn.orders["A"] == "hold; taunt X"
    assert [state.repute.is_fair_game for state in turn.snapshot.units] == [False, True, False]


def test_it_is_put_in_words_and_listed_in_help(taunting):
    assert order_in_words(taunting, read_order("taunt X", 0, Names(taunting))).plain == "jeer at X"
    assert "taunt" in write_template(taunting, 0)
    with pytest.raises(InputError, match='"taunt" needs a name after it'):
        read_plan(f"side {taunting.sides[0]}\nturn 1\nA: taunt\n", taunting)


def test_another_game_refuses_it_by_name(taunting):
    with pytest.raises(InputError, match='"taunt" is no order under full-thrust'):
        read_plan("side Tsarist\nturn 1\nVariag: taunt Asama\n", load_scenario("iridium-duel"))


def test_a_ground_games_jump_is_refused_in_space():
    with pytest.raises(InputError, match='"jump to" is no order under full-thrust'):
        read_plan("side Tsarist\nturn 1\nVariag: jump to 5,12\n", load_scenario("iridium-duel"))
