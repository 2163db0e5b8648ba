import json
import random
import re

import pytest

from sim import Battle, load_scenario, save_record
from sim.coach.advice import advise
from sim.orders.reader import read_plan
from tests.kit import armed, in_open_space, ship
from tests.twins import twin_of

pytestmark = pytest.mark.compiled

DUEL = load_scenario("iridium-duel")
QUICK = ("--effort", "0.2")


def saved(battle, turns=None):
    battle.run(turns)
    save_record(battle.record, "battle.json")
    return "battle.json"


@pytest.mark.parametrize(
    ("name", "side", "turns"),
    [
        ("iridium-duel", "Nipponese", 3),
        ("carrier-action", "League", 5),
        ("trafalgar", "Serpent", 2),
        ("bushwhack", None, 1),
    ],
)
def test_advice_is_an_order_file_that_a_game_accepts(name, side, turns, jumppoint, tmp_path):
    sides = load_scenario(name).sides
    side = side or sides[0]
    assert (
        jumppoint("start", name, "game.json", "--bot", *(f"{each}=captain" for each in sides if each != side))[0] == 0
    )
    (tmp_path / "auto.txt").write_text(f"side {side}\nalways\nall: auto\n")
    for _ in range(turns):
        assert jumppoint("turn", "game.json", "--orders", "auto.txt")[0] == 0
    status, text, _ = jumppoint("advise", "game.json", "--side", side, *QUICK)
    found = json.loads(jumppoint("advise", "game.json", "--side", side, "--json", *QUICK)[1])
    assert (status, found["side"], found["turn"]) == (0, side, turns + 1)
    assert found["interval"][0] <= found["chance"] <= found["interval"][1]
    assert all(f": {order}\n" in text for order in found["orders"].values())
    (tmp_path / "advice.txt").write_text(text)
    assert jumppoint("check", "game.json", "--orders", "advice.txt")[0] == 0
    status, _, complaints = jumppoint("turn", "game.json", "--orders", "advice.txt")
    assert (status, "does not know" in complaints) == (0, False)


def test_advice_after_an_earlier_turn_knows_nothing_of_later_ones(jumppoint):
    battle = Battle(load_scenario("iridium-duel", {"fog_of_war": True}), seed=4)
    early = jumppoint("advise", saved(battle, 1), "--side", "Tsarist", *QUICK)[1]
    assert "Contact" in str(battle.view("Tsarist").enemies)
    assert jumppoint("advise", saved(battle), "--side", "Tsarist", "--turn", "1", *QUICK)[1] == early
    status, _, message = jumppoint("advise", "battle.json", "--side", "Tsarist")
    assert (status, "the battle is over; expected --turn" in message) == (2, True)
    assert jumppoint("advise", "battle.json", "--side", "Tsarist", "--turn", battle.turn)[0] == 2
    assert jumppoint("advise", "battle.json", "--side", "Tsarist", "--turn", "0", "--effort", "nan")[0] == 2


def test_advice_is_the_same_whatever_the_side_cannot_know():
    battle = Battle(load_scenario("carrier-action", {"fog_of_war": True}), seed=4)
    battle.run(3)
    twin, _ = twin_of(battle.record, 0, random.Random(0))
    assert advise(twin, 0, None, 0.2, 0) == advise(battle.record, 0, None, 0.2, 0)


def test_a_battle_that_cannot_be_lost_is_a_certainty():
    scenario = in_open_space(
        [ship("Variag", 0, design=armed("9 x A battery F P S"))], [ship("Asama", 6, design=armed(mass=4, thrust=0))]
    )
    assert advise(Battle(scenario, seed=1).record, 0, None, 0.1, 0).chance == 1


def test_a_review_finds_the_turn_in_which_a_fleet_held_its_fire(jumppoint, tmp_path):
    plan = read_plan("side Tsarist\nturn 3\nall: auto; hold fire\nalways\nall: auto", DUEL)
    record = saved(Battle(DUEL, seed=1, orders=[plan]))
    status, text, _ = jumppoint(
        "review", record, "--side", "tsarist", "--json", "--report", "review.html", "--effort", "0.5"
    )
    found = json.loads(text)
    assert (status, found["side"], found["mistakes"][0]) == (0, "Tsarist", 3)
    for number, turn in enumerate(found["turns"], 1):
        low, high = turn["interval"]
        assert (turn["turn"], low <= turn["best"] - turn["played"] <= high) == (number, True)
        assert low > 0 or number not in found["mistakes"]
    assert "hold fire" not in str(found["turns"][2]["orders"])
    page = (tmp_path / "review.html").read_text()
    assert ("<script" in page, len(re.findall("<polyline", page)) >= 10) == (False, True)
    assert jumppoint("review", record, "--side", "Tsarist", "--report", "review.html", "--effort", "0.05")[0] == 0
    assert jumppoint("review", record, "--side", "Tsarist", "--report", record)[0] == 2


def test_a_review_blames_nobody_where_no_order_could_matter(jumppoint):
    """Neither ship can move, or is near enough to board, so the whole result is the dice."""
    gun = armed("15 x C battery F P S A", mass=30, thrust=0)
    scenario = in_open_space([ship("<b>Variag", 0, design=gun, damage=5)], [ship("Asama", 11, design=gun, damage=5)])
    battle = Battle(scenario, seed=2)
    found = json.loads(jumppoint("review", saved(battle), "--side", "Tsarist", "--json", "--report", "r.html")[1])
    first, has_won = found["turns"][0]["played"], battle.outcome.winner == "Tsarist"
    assert (found["mistakes"], "No turn's orders" in found["verdict"]) == ([], True)
    assert 0.1 < first < 0.4  # each sinks the other about half the time
    assert found["luck"]["interval"][0] - 0.05 < has_won - first < found["luck"]["interval"][1] + 0.05


def test_there_is_nothing_to_review_before_the_first_turn(jumppoint):
    status, _, message = jumppoint("review", saved(Battle(DUEL, seed=1), 0), "--side", "Tsarist")
    assert (status, "nothing to review" in message) == (2, True)
