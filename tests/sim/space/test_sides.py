"""The naval rules ask who is hostile, and never count on there being two sides."""

import attrs
import pytest

from sim import Battle
from sim.core import roster
from sim.files.scenarios import scenario_from_data
from sim.fullthrust.events import BeamFired

DESIGNS = {"cruiser": {"mass": 32, "thrust": 4, "systems": ["2 x A battery F P S A"]}}


@pytest.fixture
def three_sided(monkeypatch):
    monkeypatch.setattr(roster.Roster.read_sides, "__defaults__", (3,))

    def scenario(places, teams=(0, 1, 2), **options):
        sides = [
            {
                "name": name,
                "ships": [{"name": name + "1", "design": "cruiser", "position": [x, 0], "course": 12, "speed": 0}],
            }
            for name, x in zip("ABC", places, strict=True)
        ]
        data = {"designs": DESIGNS, "sides": sides, "options": options}
        return attrs.evolve(scenario_from_data("three", data, "three"), teams=teams)

    return scenario


def shots_in(scenario):
    events = Battle(scenario, seed=1).step(dict.fromkeys(["A1", "B1", "C1"], "-"))
    return {(event.ship, event.target) for event in events if isinstance(event, BeamFired)}


def test_allies_do_not_fire_on_each_other(three_sided):
    assert shots_in(three_sided((0, 5, 30))) >= {(0, 1), (1, 0)}
    assert shots_in(three_sided((0, 5, 30), teams=(0, 0, 1))) == {(0, 2), (1, 2), (2, 1)}


def test_the_battle_goes_on_while_two_hostile_sides_are_left(three_sided):
    battle, idle = Battle(three_sided((0, 20, 10)), seed=1), dict.fromkeys(["A1", "B1", "C1"], "-; hold fire")
    battle.step(idle | {"A1": "-; hold fire; strike"})
    assert battle.outcome is None
    battle.step(idle | {"B1": "-; hold fire; strike"})
    assert battle.outcome.winner == "C"


def test_a_ship_strikes_to_the_nearest_enemy_and_each_side_scores_it(three_sided):
    battle = Battle(three_sided((0, 30, 10), teams=(0, 1, 2)), seed=1)
    battle.step({"A1": "-; hold fire; strike", "B1": "-; hold fire", "C1": "-; hold fire"})
    points = battle.record.units[0].points
    assert battle.record.turns[-1].snapshot.units[0].controller == 2
    assert [side.score for side in battle._match.battle.sides] == [-points, points, points]


def test_each_side_has_its_own_knowledge(three_sided):
    battle = Battle(three_sided((0, 30, 60), fog_of_war=True), seed=1)
    known = [sorted(ship.name for ship in battle.view(side).enemies) for side in "ABC"]
    assert known == [["B1", "Contact 3"], ["A1", "C1"], ["B1", "Contact 1"]]
