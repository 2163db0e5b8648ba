"""Which line wins."""

import pytest

from sim.fullthrust.events import BeamFired
from tests.kit import Case, position, ship


def orders_given(plan, turn=1, damage=0):
    scenario = position(
        [ship("Variag", 200, speed=4, damage=damage), ship("Askold", 200, 300, speed=4)],
        [ship("Asama", 900), ship("Prize", 200, 110, speed=4, status="captured")],
    )
    return Case(scenario, plan).step(turn).battle.record.turns[turn].orders


@pytest.mark.parametrize(
    ("plan", "order"),
    [
        ("Variag: P1\nturn 1\nVariag: S1", "S1"),
        ("Variag: P1\nturn 2\nVariag: S1", "P1"),
        ("turn 1\nVariag: S1\nalways\nVariag when hull > 50%: P2", "P2"),
        ("turn 1\nVariag: S1\nalways\nVariag when hull < 50%: P2", "S1"),
        ("Variag: P1\nVariag: S1", "P1"),
        ("Variag when hull > 1%: P1\nturn 1\nVariag when hull > 1%: S1", "P1"),
        ("Variag: P1; hold fire\nturn 1\nVariag: S1", "S1; hold fire"),
        ("Variag: P1; hold fire\nturn 1\nVariag: fire at Asama", "P1; fire at Asama"),
        ("Variag: P1\nturn 1\nVariag: -", "-"),
        ("Variag: P1\nturn 1\nVariag: jump", "P1; jump"),
        ("Variag: P1; jump\nturn 1\nVariag: S1", "S1"),
        ("others: +1\nVariag: hold fire", "hold fire"),
        ("others: +1\nVariag when hull < 50%: hold fire", "+1"),
        ("others: +1\nturn 1\nothers: +2", "+2"),
        ("others: +1\nbreak off", "+1; break off"),
        ("all: +1\nVariag: hold fire", "+1; hold fire"),
    ],
)
def test_precedence(plan, order):
    assert orders_given(plan)["Variag"] == order


@pytest.mark.parametrize(
    ("comparison", "holds_at"), [("<", [26]), ("<=", [25, 26]), ("=", [25]), (">=", [24, 25]), (">", [24])]
)
def test_hull_is_the_share_still_intact(comparison, holds_at):
    plan = f"Variag when hull {comparison} 50%: +1"
    assert [damage for damage in (24, 25, 26) if "Variag" in orders_given(plan, damage=damage)] == holds_at


def test_a_range_of_turns_includes_both_ends():
    assert [turn for turn in (1, 2, 3, 4) if "Variag" in orders_given("turn 2-3\nVariag: +1", turn)] == [2, 3]


@pytest.mark.parametrize(
    ("plan", "ships"),
    [
        ("prizes: +1", {"Prize"}),
        ("prize Prize: +1", {"Prize"}),
        ("prize Asama: +1", set()),
        ("others: +1", {"Variag", "Askold", "Prize"}),
    ],
)
def test_a_side_orders_only_what_it_controls(plan, ships):
    assert {name for name, order in orders_given(plan).items() if order == "+1"} == ships


def test_with_no_order_a_ship_holds_on_and_fires():
    case = Case(position([ship("Variag", 200, speed=4)], [ship("Asama", 210)]), "").step()
    assert (case["Variag"]["position"], case["Variag"]["speed"]) == ([204, 100], 4)
    assert [(shot.ship, shot.target) for shot in case.events(BeamFired)] == [(0, 1)]
