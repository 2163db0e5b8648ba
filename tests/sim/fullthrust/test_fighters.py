"""Fighter groups: launching, flying, attacking, dogfights, endurance and recovery."""

import math

import icepool
import pytest

from sim import InputError
from sim.files.rewrite import survivors
from sim.files.scenarios import scenario_from_data
from sim.fullthrust import events
from sim.space.events import Launched, Refusal
from tests.kit import Case, armed, every_throw, fleet_book, in_open_space, same_odds, ship
from tests.sim.fullthrust.story import story_of


def flying(group="fighter group", inches=10, enemy=None, book=armed, more=(), **keys):
    """Red is launched on turn 1, and stays with her carrier A. B lies to the east."""
    first = [ship("A", 0, 0, book(group), groups=["Red"], **keys)]
    return Case(in_open_space(first, [ship("B", inches, 0, enemy or book()), *more])).step(A="launch")


def dogfight(first, second, book=armed, strengths=(6, 6)):
    ships = [
        [ship(name, x, 0, book(kind), groups=[group], fighters=[strength])]
        for name, x, kind, group, strength in zip(
            "AB", (0, 11), (first, second), ("Red", "Blue"), strengths, strict=True
        )
    ]
    return Case(in_open_space(*ships)).step(A="launch", B="launch")


ATTACK = "intercept B; fire at will"


@pytest.mark.parametrize(
    ("group", "points"),
    [
        ("fighter group", 20),
        ("interceptor group", 20),
        ("attack group", 26),
        ("fast group", 32),
        ("heavy group", 32),
        ("long-range group", 32),
        ("torpedo group", 38),
    ],
)
def test_a_group_is_a_unit_with_its_own_points(group, points):
    carrier, wing, bare = flying(group).scenario.units
    assert (wing.points, wing.fighters, carrier.points) == (points, 6, bare.points)


@pytest.mark.parametrize(("book", "count", "launched"), [(armed, 2, 1), (armed, 4, 2), (fleet_book, 4, 4)])
def test_how_many_launch_in_a_turn(book, count, launched):
    case = Case(in_open_space([ship("A", 0, 0, book(f"{count} x fighter group"))], [ship("B", 90, 0, book())]))
    assert (len(case.step(A="launch").events(Launched)), case.refusals()) == (launched, [])


@pytest.mark.parametrize("move", ["+1", "S1"])
def test_the_carrier_must_hold_steady(move):
    case = Case(in_open_space([ship("A", 0, 0, armed("fighter group"), speed=4)], [ship("B", 90)]))
    assert (case.step(A=f"{move}; launch")["A F1"]["status"], case.refusals()) == ("carried", [Refusal.NOT_STEADY])


@pytest.mark.parametrize(("book", "x"), [(armed, 4 + 12), (fleet_book, 24 / 2)])
def test_the_move_on_launching(book, x):
    case = Case(in_open_space([ship("A", 0, 0, book("fighter group"), speed=8)], [ship("B", 90, 0, book())]))
    assert case.step(**{"A F1": "launch; move to 80,0"})["A F1"]["position"] == [x, 0]


@pytest.mark.parametrize(
    ("book", "group", "move"),
    [
        (armed, "fighter group", 12),
        (armed, "fast group", 18),
        (fleet_book, "group", 24),
        (fleet_book, "fast group", 36),
    ],
)
def test_a_group_moves_any_way(book, group, move):
    assert flying(group, book=book).step(Red="move to 0,-90")["Red"]["position"] == [0, -move]


def test_a_group_has_no_helm():
    assert flying().step(Red="P2 +4").refusals() == [Refusal.NO_HELM]


@pytest.mark.parametrize(("inches", "attacks"), [(18, 1), (18.1, 0)])
def test_it_attacks_from_6(inches, attacks):
    assert len(flying(inches=inches).step(Red=ATTACK).events(events.FightersAttacked)) == attacks


@pytest.mark.parametrize(
    ("group", "screens", "by_face"),
    [
        ("fighter group", 0, [0, 0, 0, 1, 1, 2]),
        ("fighter group", 2, [0, 0, 0, 0, 1, 1]),
        ("attack group", 0, [0, 0, 1, 1, 2, 2]),
        ("torpedo group", 2, [0, 0, 0, 4, 5, 6]),
        ("interceptor group", 0, [0] * 6),
    ],
)
def test_each_craft_rolls_a_die_against_a_ship(dice, group, screens, by_face):
    def damage():
        return flying(group, enemy=armed("B battery F", *["screen"] * screens)).step(Red=ATTACK)["B"]["damage"]

    assert same_odds(every_throw(dice, 2, 6, damage), 2 @ icepool.Die(by_face))


@pytest.mark.parametrize(
    ("group", "defence", "by_face"),
    [
        ("group", "PDAF", [0, 0, 0, 1, 1, 2]),
        ("heavy group", "PDAF", [0, 0, 0, 0, 1, 2]),
        ("group", "C battery A", [0, 0, 0, 0, 1, 1]),
    ],
)
def test_point_defence_takes_its_toll_first(dice, group, defence, by_face):
    for face, kills in enumerate(by_face, 1):
        dice(face)
        case = flying(group, enemy=armed(defence)).step(Red=ATTACK)
        assert (case["Red"]["fighters"], case.events(events.FightersAttacked)[0].craft) == (6 - kills, 6 - kills)


def test_a_pds_rerolls_its_sixes(dice):
    dice(6, 6, 4)
    assert flying(enemy=fleet_book("PDS"), book=fleet_book).step(Red=ATTACK)["Red"]["fighters"] == 1


@pytest.mark.parametrize(
    ("defence", "y", "order", "shots"),
    [("PDAF", 3, ATTACK, 0), ("ADAF", 6, ATTACK, 1), ("ADAF", 6.1, ATTACK, 0), ("ADAF", 9, "move to 10,4", 1)],
)
def test_only_an_adaf_reaches_past_its_own_ship(defence, y, order, shots):
    case = flying(more=[ship("C", 10, y, armed(defence))]).step(Red=order)
    assert len(case.events(events.DefenceFired)) == shots


def test_guns_cannot_fire_at_fighters():
    case = flying(inches=40, enemy=armed("A battery F P S A")).step(2, Red="move to 30,0", B="fire at will")
    assert case.events(events.BeamFired) == []


@pytest.mark.parametrize(
    ("first", "second", "by_face"),
    [
        ("group", "group", [0, 0, 0, 1, 1, 2]),
        ("interceptor group", "group", [0, 0, 1, 1, 2, 2]),
        ("attack group", "group", [0, 0, 0, 0, 0, 1]),
        ("group", "heavy group", [0, 0, 0, 0, 1, 2]),
    ],
)
def test_dogfight_odds(dice, first, second, by_face):
    def kills():
        return dogfight(first, second).step(Red="intercept Blue; fire at will")["Blue"]["damage"]

    assert same_odds(every_throw(dice, 1, 6, kills), icepool.Die(by_face))


def test_a_dogfight_is_simultaneous_and_keeps_both_from_the_ships(dice):
    dice(6, 6, 6, 1, 1, 1, then=(4,))
    case = dogfight("group", "group").step(Red="intercept Blue; fire at will", Blue="fire at will")
    assert (case["Red"]["status"], case["Blue"]["status"]) == ("destroyed", "destroyed")
    assert (case["A"]["damage"], case["B"]["damage"]) == (0, 0)


def test_an_escort_meets_a_group_that_comes_for_its_ward():
    case = dogfight("group", "group").step(Red="escort A; fire at will", Blue="intercept A; fire at will")
    assert {each.target for each in case.events(events.FightersAttacked)} == {case.number("Red"), case.number("Blue")}


@pytest.mark.parametrize(("face", "attacks"), [(4, 1), (5, 0)])
def test_a_group_with_losses_tests_its_morale(dice, face, attacks):
    dice(face)
    assert len(flying(fighters=[4]).step(Red=ATTACK).events(events.FightersAttacked)) == attacks


def test_three_failures_send_it_home(dice):
    dice(then=(5,))
    assert flying(fighters=[4]).step(4, Red=ATTACK)["Red"]["status"] == "carried"


@pytest.mark.parametrize(
    ("book", "group", "attacks"),
    [
        (armed, "group", 3),
        (armed, "long-range group", 5),
        (armed, "torpedo group", 1),
        (fleet_book, "group", 6),
        (fleet_book, "long-range group", 9),
    ],
)
def test_endurance(dice, book, group, attacks):
    dice()
    case = flying(group, book=book)
    while case.outcome is None and case.battle.turn < 12:
        case.step(Red=ATTACK)
    assert len(case.events(events.FightersAttacked)) == attacks


@pytest.mark.parametrize(
    ("book", "waits", "status"), [(armed, 2, "carried"), (armed, 3, "destroyed"), (fleet_book, 9, "carried")]
)
def test_a_spent_group_has_three_turns_to_get_home(dice, book, waits, status):
    dice()
    case = flying("torpedo group", book=book).step(Red=ATTACK).step(waits)
    assert (case if case.outcome else case.step(Red="land on A"))["Red"]["status"] == status


def test_it_rearms_aboard_for_a_turn(dice):
    dice()
    case = flying("torpedo group").step(Red=ATTACK).step(Red="land on A").step(A="launch Red")
    assert case.refusals() == [Refusal.NOT_READY]
    assert len(case.step(A="launch", Red=ATTACK).events(events.FightersAttacked)) == 2


def test_one_group_lands_in_a_turn_and_only_on_a_steady_carrier():
    case = Case(in_open_space([ship("A", 0, 0, armed("3 x group"))], [ship("B", 40)])).step(A="launch")
    landing = {"A F1": "land on A", "A F2": "land on A"}
    assert case.step(A="+1", **landing).refusals() == [Refusal.NOT_STEADY] * 2
    assert [case.step(**landing)["A F1"]["status"], case["A F2"]["status"]] == ["carried", "active"]


def test_under_the_fleet_book_a_second_move_costs_endurance(dice):
    dice()
    case = flying(inches=20, book=fleet_book, enemy=fleet_book(thrust=8, hull=20)).step(Red=ATTACK, B="+8")
    assert math.dist(case["Red"]["position"], case["B"]["position"]) <= 6
    assert case.state("Red").group.endurance == 6 - 2


def test_a_group_is_lost_with_its_hangar_or_its_carrier():
    wrecked = [ship("A", 0, 0, armed("2 x group"), lost=["hangar"])]
    case = Case(in_open_space(wrecked, [ship("B", 40)]), seed=2).step()
    assert [case[name]["status"] for name in ("A F1", "A F2")] == ["carried", "destroyed"]


def test_fighters_do_not_hold_the_field(dice):
    dice(then=(6,))
    case = flying(enemy=armed("A battery F P S A"), damage=49).step(B="fire at will")
    assert (case.outcome.winner, case["Red"]["status"]) == ("Nipponese", "destroyed")


def test_a_name_and_a_strength_for_each_group():
    with pytest.raises(InputError, match="one for each fighter group, and the design has 1"):
        flying(fighters=[6, 6])


@pytest.mark.parametrize(
    ("order", "target"),
    [("fire at will", "B"), ("fire at Far or C or B", "C"), ("fire at any cruiser or nearest", "D")],
)
def test_a_group_takes_the_first_in_a_list_of_targets_that_is_in_reach(order, target):
    more = [ship("C", 0, 5, armed()), ship("D", 0, -6, "cruiser"), ship("Far", 7, 0, armed())]
    case = flying(inches=4, more=more).step(Red=order)
    assert case.events(events.FightersAttacked)[-1].target == case.number(target)


def test_a_group_may_name_itself_to_launch():
    case = Case(in_open_space([ship("A", 0, 0, armed("2 x fighter group"))], [ship("B", 50, 0)]))
    case.step(**{"A F2": "launch A F2"})
    assert (case["A F1"]["status"], case["A F2"]["status"], case.refusals()) == ("carried", "active", [])


def test_a_group_in_flight_carries_on_though_its_hangar_is_lost(dice):
    carrier = ship("A", 0, 0, armed("2 x fighter group"), fighters=[3, 5], damage=11)
    case = Case(in_open_space([carrier], [ship("B", -10, 0)])).step(A="launch")
    dice(4, *[1] * 8, 6)  # a hit; then both drives, three fire controls and three parties hold, and a hangar does not
    case.step(B="fire at A")
    assert (case.lost("A"), case["A F1"]["status"]) == (["hangar"], "active")
    again = Case(scenario_from_data("again", survivors(case.battle.record), "again"))
    assert [(unit.name, again[unit.name]["status"]) for unit in again.scenario.units[:-1]] == [
        ("A", "active"),
        ("A F1", "active"),
        ("A F2", "carried"),
    ]


def test_the_story_has_a_group_land_before_it_is_lost_in_its_hangar(dice):
    dice(then=(6,))
    case = flying(damage=49, enemy=armed("C battery A")).step(Red="land on A", B="fire at A")
    assert story_of(case) == ["A recovers Red.", "A is destroyed by B.", "Red is lost in its hangar."]
