"""Two to eight sides, in teams or each for itself."""

import itertools

import numpy as np
import pytest

from render.window import paint
from sim import Battle, InputError, load_scenario, run_batch
from sim.files.rewrite import survivors
from sim.files.scenarios import scenario_from_data
from sim.fullthrust.events import BeamFired
from tests.kit import SAMPLES

DESIGNS = {"cruiser": {"mass": 32, "thrust": 4, "systems": ["2 x A battery F P S A"]}}
IDLE = "-; hold fire"


def data_of(places, teams=(), **options):
    sides = [
        {
            "name": name,
            "ships": [{"name": name + "1", "design": "cruiser", "position": [x, 0], "course": 12, "speed": 0}],
        }
        | ({"team": team} if team else {})
        for name, x, team in zip("ABCDEFGHI", places, [*teams, *[None] * 9], strict=False)
    ]
    return {"designs": DESIGNS, "sides": sides, "options": options}


def sided(places, teams=(), **options):
    return scenario_from_data("many", data_of(places, teams, **options), "many")


def step(battle, **orders):
    return battle.step(
        {
            unit.name: IDLE
            for unit, state in zip(battle.record.units, battle.record.turns[-1].snapshot.units, strict=True)
            if state.on_field
        }
        | orders
    )


def scores(outcome):
    return [each.score for each in outcome.sides.values()]


def shots_in(scenario):
    events = Battle(scenario, seed=1).step(dict.fromkeys(["A1", "B1", "C1"], "-"))
    return {(event.ship, event.target) for event in events if isinstance(event, BeamFired)}


def test_allies_do_not_fire_on_each_other():
    assert shots_in(sided((0, 5, 30))) >= {(0, 1), (1, 0)}
    assert shots_in(sided((0, 5, 30), ("Pact", "pact"))) == {(0, 2), (1, 2), (2, 1)}
    with pytest.raises(InputError, match="an ally's ship"):
        Battle(sided((0, 5, 30), ("Pact", "Pact")), seed=1).step({"A1": "fire at B1"})


def test_the_battle_goes_on_while_two_hostile_sides_are_left():
    battle = Battle(sided((0, 20, 10)), seed=1)
    step(battle, A1=f"{IDLE}; strike")
    assert battle.outcome is None
    step(battle, B1=f"{IDLE}; strike")
    points = battle.record.units[0].points
    assert (battle.outcome.winner, scores(battle.outcome)) == ("C", [0, 0, 2 * points])


@pytest.mark.parametrize(
    ("teams", "winner"), [(("Pact", "Pact"), "Pact"), ((None, "A"), "A"), (("One", "One", "Two"), "One")]
)
def test_a_team_wins_by_its_name_and_a_lone_side_by_its_own(teams, winner):
    scenario = sided((0, 20, 15), teams)
    battle = Battle(scenario, seed=1)
    step(battle, C1=f"{IDLE}; strike")
    assert (battle.outcome.winner, scores(battle.outcome)) == (winner, [0, battle.record.units[0].points, 0])
    assert list(run_batch(scenario, battles=2, seed=0, engine="plain", jobs=1).winners)[:2] == [winner, "C"]


def test_a_kill_scores_for_the_side_that_did_most(dice):
    dice(then=(6,))
    data = data_of((0, 5, -30, 200), striking=False) | {"turn_limit": 1}
    battle = Battle(scenario_from_data("many", data, "many"), seed=1)
    step(battle, B1="-; fire at A1", C1="-; fire at A1")
    assert battle.record.turns[-1].snapshot.units[0].harm_by[:4] == (0, 12, 4, 0)
    assert (battle.outcome.winner, scores(battle.outcome)) == ("B", [0, battle.record.units[0].points, 0, 0])


def test_a_loss_that_no_one_caused_is_shared_and_a_tie_is_a_draw():
    data = data_of((0, 100, 200)) | {"turn_limit": 1, "field": {"corona": [{"up_to": 50, "damage": "destroyed"}]}}
    battle = Battle(scenario_from_data("many", data, "many"), seed=1)
    step(battle)
    half = battle.record.units[0].points / 2
    assert (battle.outcome.winner, scores(battle.outcome)) == (None, [0, half, half])


def test_a_prize_stays_her_captors_in_the_next_battle():
    battle = Battle(sided((0, 30, 2)), seed=1)
    step(battle, A1=f"{IDLE}; strike")
    later = Battle(scenario_from_data("later", survivors(battle.record), "later"), seed=1)
    assert [each.name for each in later.view("C").own] == ["A1", "C1"]


def test_each_side_has_its_own_knowledge_and_knows_its_allies():
    battle = Battle(sided((0, 30, 60), fog_of_war=True), seed=1)
    known = [sorted(ship.name for ship in battle.view(side).enemies) for side in "ABC"]
    assert known == [["B1", "Contact 3"], ["A1", "C1"], ["B1", "Contact 1"]]
    view = Battle(sided((0, 60, 120), ("Pact", None, "Pact"), fog_of_war=True), seed=1).view("A")
    assert ([each.name for each in view.allies], [each.name for each in view.enemies]) == (["C1"], ["Contact 2"])


def test_a_captain_is_not_cowed_by_enemies_that_are_each_others_too():
    data = data_of((0, 60, 120)) | {"field": {"jump_point": {"position": [0, 90], "radius": 9}}}
    battle = Battle(scenario_from_data("many", data, "many"), seed=1)
    battle.step()
    assert not any("withdraw" in order for order in battle.record.turns[1].orders.values())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (data_of(range(9)), "found 9 .* expected 2 to 8"),
        (data_of((0, 9), ("Pact", "Pact")), "every side is in one team"),
        (data_of((0, 9, 20), ("draw", "draw")), 'a team cannot be called "draw"'),
        (data_of((0, 9, 20), ("C", "C", "Other")), 'a team cannot be called "C"'),
        (data_of((0, 9, 20)) | {"victory": {"levels": [{"name": "Even"}]}}, "levels are for two sides or two teams"),
    ],
)
def test_a_fault_in_the_sides_is_named(data, message):
    with pytest.raises(InputError, match=message):
        scenario_from_data("many", data, "many")


def test_a_ground_battle_says_that_it_has_two_sides():
    data = load_scenario(SAMPLES / "ford-1.toml").heading.data
    with pytest.raises(InputError, match="a ground battle has two sides"):
        scenario_from_data("three", data | {"sides": [*data["sides"], data["sides"][0] | {"name": "Third"}]}, "three")


# From Machado, Oliveira and Fernandes (2009), for full protanopia, deuteranopia and tritanopia.
BLINDNESSES = (
    np.eye(3),
    [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
    [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
)
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


@pytest.mark.parametrize("blindness", BLINDNESSES)
def test_the_eight_colours_stay_far_apart_for_the_colour_blind(blindness):
    seen = np.clip((np.array(paint.SIDES) / 255) ** 2.2 @ np.transpose(blindness), 0, 1)
    x, y, z = np.cbrt(seen @ TO_XYZ.T / TO_XYZ.sum(axis=1)).T
    lab = np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=1)
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(lab, 2)) > 25
    assert len(set(paint.BADGES)) == len(paint.SIDES) == 8
