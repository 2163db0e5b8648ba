"""Objectives that leave, and when the battle ends for them."""

import pytest

from sim import Battle
from tests.hexkit import HexCase, craft, hexes, hull

WORTH = {"escapes": 10, "destroyed": -10}
MAP = {"field": {"map": [60, 20]}}
FAR = [craft("Far", at=(59, 19))]


def mule(name, column, speed=1, **more):
    return craft(name, hull("dropship"), at=(column, 4), course=9, speed=speed, objective=WORTH, **more)


def test_leaving_the_map_is_an_escape_and_the_battle_waits_for_the_other():
    case = HexCase(hexes([mule("Mule", 0), mule("Ox", 2)], FAR, **MAP)).step()
    assert (case["Mule"]["status"], case.outcome) == ("withdrawn", None)
    assert (case.step(2).outcome.score, case.outcome.winner) == (20, "Serpent")


def test_what_is_carried_off_the_map_has_escaped():
    fleet = [
        craft("Tug", hull(collars=1), course=9, speed=1),
        craft("Mule", hull("dropship"), aboard="Tug", objective=WORTH),
    ]
    assert HexCase(hexes(fleet, FAR, **MAP)).step().outcome.score == 10


def test_an_escape_that_is_the_enemys_gain_counts_for_the_enemy():
    wind = craft("Wind", "Invader", course=9, speed=1, objective={"escapes": -25}, charges_from=10)
    assert HexCase(hexes(FAR, [wind], **MAP)).step().outcome.score == -25


@pytest.mark.parametrize("field", [MAP, {}], ids=["by the edge", "by slipping away"])
def test_with_no_enemy_left_the_captain_still_takes_her_out(field):
    battle = Battle(hexes([mule("Mule", 9, speed=0)], [craft("Prize", at=(50, 9), status="captured")], **field), seed=0)
    assert (battle.run().reason, battle.outcome.score) == ("Mule got away", 10 + 10)


def test_one_that_cannot_move_keeps_nobody_waiting():
    stuck = craft("Hulk", hull(thrust=0), at=(9, 4), objective=WORTH)
    assert HexCase(hexes([stuck], [craft("Prize", at=(50, 9), status="captured")], **MAP)).step().outcome is not None
