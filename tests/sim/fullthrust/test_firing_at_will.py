"""Firing at will. An A battery within 12 rolls three dice, and should do 2 to an unscreened ship."""

from collections import Counter

import pytest

from sim import load_scenario, run_batch
from sim.fullthrust.events import BeamFired
from sim.orders.reader import read_plan
from tests.kit import Case, armed, in_open_space, ship

ONE_GUN, FOUR_GUNS = armed("A battery F"), armed("4 x A battery F")


def shots_at(case):
    return Counter(case.scenario.units[shot.target].name for shot in case.events(BeamFired))


def line_of(count, design):
    return [ship(f"T{n}", 0, n / 10, design) for n in range(count)]


def test_a_target_that_the_fire_so_far_should_finish_is_passed_over():
    enemies = [ship("Wreck", 10, 0, damage=46), ship("Whole", 30, 0)]
    assert shots_at(Case(in_open_space(line_of(5, ONE_GUN), enemies), "").step()) == {"Wreck": 2, "Whole": 3}


def test_so_is_it_by_an_order_to_fire_at_any_of_its_kind():
    enemies = [ship("Wreck", 10, 0, damage=46), ship("Whole", 30, 0)]
    case = Case(in_open_space(line_of(5, ONE_GUN), enemies), "all: fire at any capital").step()
    assert shots_at(case) == {"Wreck": 2, "Whole": 3}


def test_a_ship_with_a_spare_fire_control_gives_a_wreck_only_the_guns_that_it_needs():
    enemies = [ship("Wreck", 10, 0, damage=47), ship("Whole", 20, 0)]
    assert shots_at(Case(in_open_space(line_of(1, FOUR_GUNS), enemies), "").step()) == {"Wreck": 2, "Whole": 2}


def test_with_nothing_else_in_reach_every_gun_still_fires():
    enemies = [ship("Wreck", 10, 0, damage=49)]
    assert shots_at(Case(in_open_space(line_of(3, FOUR_GUNS), enemies), "").step()) == {"Wreck": 12}


def test_an_order_to_fire_at_a_ship_is_obeyed_however_doomed_she_is():
    enemies = [ship("Wreck", 10, 0, damage=49), ship("Whole", 11, 0)]
    case = Case(in_open_space(line_of(2, FOUR_GUNS), enemies), "all: fire at Wreck").step()
    assert shots_at(case) == {"Wreck": 8}


@pytest.mark.parametrize("hidden", [{"damage": 46}, {"lost": ["screen"]}])
@pytest.mark.parametrize("has_fog", [True, False])
def test_under_fog_the_choice_of_target_hangs_on_nothing_hidden(hidden, has_fog):
    def shots(**harm):
        enemies = [ship("Near", 9, 0, armed("screen")), ship("Next", 10, 0, armed("screen"), **harm)]
        return shots_at(Case(in_open_space(line_of(5, ONE_GUN), enemies, fog_of_war=has_fog), "").step())

    assert (shots() == shots(**hidden)) == has_fog


def test_under_fog_gunners_remember_what_they_rolled(dice):
    dice(6, 6, 6, 6, 6, 4)  # 11 of a hull of 12, and then nothing
    enemies = [ship("Hurt", 10, 0, armed(mass=24)), ship("Whole", 30, 0)]
    case = Case(in_open_space(line_of(2, ONE_GUN), enemies, fog_of_war=True), "").step(2)
    assert shots_at(case) == {"Hurt": 2 + 1, "Whole": 1}


@pytest.mark.compiled
@pytest.mark.parametrize("name", ["age-of-iridium", "trafalgar"])
@pytest.mark.parametrize("has_fog", [False, True])
def test_a_side_that_fires_at_will_does_about_as_well_as_the_captain(name, has_fog):
    scenario, battles = load_scenario(name, {"fog_of_war": has_fog}), 1000

    def wins(*plans):
        return run_batch(scenario, battles=battles, seed=0, engine="compiled", jobs=1, orders=plans).winners

    usual = wins()
    for side in scenario.sides:
        at_will = wins(read_plan(f"side {side}\nalways\nall: auto; fire at will", scenario))
        assert abs(at_will[side] - usual[side]) <= battles / 10
