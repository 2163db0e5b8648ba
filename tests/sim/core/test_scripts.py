"""Scripts answer `auto`, and nothing else."""

import pytest

from sim import Battle, load_scenario
from sim.battle.battle import follow
from sim.core.orders import Fire, Goal, Helm
from sim.core.scripts import Script, Style, automatic
from sim.orders.reader import read_plan

DUEL = load_scenario("iridium-duel")
UNITS = {unit.name: number for number, unit in enumerate(DUEL.units)}
HARD_A_PORT = Script(side=0, order=automatic(helm=Helm.PLOTTED, turn=-2, fire=Fire.HOLD))


def orders_under(plan, *scripts):
    battle = Battle(DUEL, seed=1, orders=[read_plan(f"side Tsarist\nalways\n{plan}\nothers: auto", DUEL)])
    follow(battle, scripts)
    battle.step()
    return battle.record.turns[1].orders


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("auto", "P2; hold fire"),
        ("S1; auto", "S1; hold fire"),
        ("auto; fire at Asama", "P2; fire at Asama"),
        ("S1; fire at will", "S1; fire at will"),
    ],
)
def test_a_script_fills_in_only_what_a_line_leaves_to_the_bot(line, order):
    assert orders_under(f"Variag: {line}", HARD_A_PORT)["Variag"] == order


def test_a_players_limit_is_kept_under_any_script():
    sprint = Script(side=0, order=automatic(helm=Helm.PLOTTED, accelerate=6), style=Style(speed=20))
    battle = Battle(DUEL, seed=1, orders=[read_plan("side Tsarist\nalways\nVariag: auto; speed 5\nAskold: auto", DUEL)])
    follow(battle, [sprint])
    battle.step()
    speeds = {ship.name: ship.speed for ship in battle.view("Tsarist").own}
    assert (speeds["Variag"] <= 5, speeds["Askold"]) == (True, 8 + 6)


def test_a_script_is_for_its_own_side_its_own_unit_and_its_own_turns():
    mine = Script(side=0, unit=UNITS["Variag"], order=HARD_A_PORT.order)
    theirs = Script(side=0, unit=UNITS["Asama"], order=HARD_A_PORT.order)
    lapsed = Script(side=0, unit=UNITS["Askold"], last_turn=0, order=HARD_A_PORT.order)
    orders = orders_under("", mine, theirs, lapsed)
    assert [name for name, text in orders.items() if "hold fire" in text] == ["Variag"]


def test_a_goal_with_no_mark_leaves_the_helm_to_the_captain():
    prize_hunt = Script(side=0, order=automatic(helm=Helm.GOAL, goal=Goal.PRIZE))
    assert orders_under("", prize_hunt) == orders_under("")


def test_a_script_for_one_in_five_comes_to_one_of_five():
    orders = orders_under("", Script(side=0, every=5, order=HARD_A_PORT.order))
    assert sum("hold fire" in text for text in orders.values()) == 1
