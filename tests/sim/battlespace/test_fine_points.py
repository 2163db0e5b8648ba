"""Small targets, heat sinks, doors, and what gunners know."""

import pytest

from sim.battlespace.events import Attacked, Modifier
from sim.space.events import Refusal
from tests.hexkit import HexCase, craft, hexes, hull


@pytest.mark.parametrize(("tons", "modifier"), [(499, 5), (500, None)])
def test_a_capital_gun_is_five_worse_at_anything_under_500_tons(tons, modifier):
    scenario = hexes([craft("Gun", hull(nose=["NL45"]))], [craft("Skiff", hull("dropship", tons=tons), at=(6, 0))])
    (attack,) = HexCase(scenario, "").step().events(Attacked)
    assert dict(attack.modifiers).get(Modifier.SMALL_TARGET) == modifier


def hot_fighter(heat, lost, **design):
    fighter = hull("fighter", structure=5, heat_capacity=10, **design)
    return HexCase(hexes([craft("Wing", [fighter], heat=heat, lost=[f"{lost} x fighter 1 heat sink"])])).step()


@pytest.mark.parametrize(("are_double", "overburn"), [(False, 15 - 8), (True, 15 - 6)])
def test_a_double_heat_sink_takes_two_points_of_capacity_with_it(are_double, overburn):
    assert hot_fighter(15, 2, double_sinks=are_double).state("Wing").overburn == overburn


def test_sinks_lost_after_firing_cannot_take_overburn_past_15(dice, monkeypatch):
    wing = craft("Wing", [hull("fighter", structure=5, heat_capacity=30, nose=["3 x ER PPC"])])
    case = HexCase(hexes([wing], [craft("Mark", at=(3, 0))]), "all: heat 15; fire at Mark")

    def lose_every_sink(battle, attack):
        battle.ships[0].frames[0].full_sinks = 0

    monkeypatch.setattr("sim.battlespace.rules.fire.resolve", lose_every_sink)
    assert (len(case.step().events(Attacked)), case.state("Wing").overburn) == (0, 15)


def test_a_bay_with_no_door_is_warned_of_and_refused_once():
    scenario = hexes([craft("Nest", "Kyushu"), craft("Boat", "NL-42 Battle Taxi", aboard="Nest")])
    assert [each.message for each in scenario.warnings] == ["Boat can never leave Nest: the bay has no door"]
    assert HexCase(scenario).step(Nest="launch Boat").refusals == [Refusal.NO_DOOR]


@pytest.mark.parametrize("has_fog", [True, False])
def test_under_fog_the_choice_of_target_hangs_on_nothing_hidden(has_fog):
    def targets(**harm):
        enemies = [craft("One", at=(5, 0)), craft("Two", at=(6, 0), **harm)]
        scenario = hexes([craft("Gun", hull(nose=["NL45"]))], enemies, options={"fog_of_war": has_fog})
        return [attack.target for attack in HexCase(scenario, "").step().events(Attacked)]

    assert (targets() == targets(damage={"nose": 90, "structure": 30}) == targets(troops=50)) == has_fog
