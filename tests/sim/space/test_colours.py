from fractions import Fraction

import pytest

from sim.fullthrust.events import BeamFired, MineExploded, MineSwept
from sim.space.events import ColoursTested, OrderRefused, Refusal
from tests.kit import CRUISER_SYSTEMS, Case, armed, every_throw, position, ship

SYSTEMS_HOLD = [1] * CRUISER_SYSTEMS


def after_a_threshold(dice, face, gap=20, damage=2, **more):
    """A point from the corona finishes a row."""
    dice(*SYSTEMS_HOLD, face)
    scenario = position(
        [ship("Variag", 110, design="cruiser", damage=damage, **more), ship("Stay", 900)],
        [ship("Asama", 110, 100 + gap)],
    )
    return Case(scenario).step()


@pytest.mark.parametrize(("damage", "lapses", "need"), [(2, 0, 6), (6, 0, 5), (2, 1, 5), (6, 1, 4), (6, 2, 3)])
def test_the_roll_to_strike(dice, damage, lapses, need):
    for face, status in ((need - 1, "active"), (need, "struck")):
        assert after_a_threshold(dice, face, damage=damage, lapsed_strikes=lapses)["Variag"]["status"] == status


def test_the_chance_of_having_struck_after_three_checks(dice):
    def struck():
        case = Case(scenario)
        while case.outcome is None and len(case.events(ColoursTested)) < 3:
            case.step()
        return case["Variag"]["status"] == "struck"

    def dice_after_systems(*faces, sides):
        dice(*(face for strike in faces for face in [*[1] * 7, strike]))

    # It has seven systems, and burns 4 a turn through rows of 5.
    variag = ship("Variag", 70, design=armed("C battery F", mass=40, thrust=0) | {"ftl": False})
    scenario = position([variag], [ship("Asama", 101)])
    assert every_throw(dice_after_systems, 3, 6, struck).probability(True) == Fraction(13, 18)


def test_the_texts_example_of_a_lapsed_strike(dice):
    """A mine, 50" from the enemy: a 6 comes to nothing, and the next check strikes on 4, 5 or 6."""
    variag = ship("Variag", 200, design="cruiser", speed=10)
    scenario = position([variag], [ship("Asama", 210, 150, course=6, speed=0)], mines=[(205, 100), (215, 100)])
    case = Case(scenario)
    dice(6, 5, *SYSTEMS_HOLD, 6)
    assert (case.step()["Variag"]["status"], case["Variag"]["controller"]) == ("active", "Tsarist")
    dice(6, 6, *SYSTEMS_HOLD, 4)
    case.step()
    assert [(test.need, test.struck) for test in case.events(ColoursTested)] == [(6, True), (4, True)]


@pytest.mark.parametrize(
    ("gap", "status", "controller"),
    [
        (3, "captured", "Nipponese"),
        (3.01, "struck", "Nipponese"),
        (36, "struck", "Nipponese"),
        (36.01, "active", "Tsarist"),
    ],
)
def test_prize_crews_and_lapses(dice, gap, status, controller):
    variag = after_a_threshold(dice, 6, gap)["Variag"]
    assert (variag["status"], variag["controller"], variag["side"]) == (status, controller, "Tsarist")


@pytest.mark.parametrize(
    ("captor", "friend", "status"),
    [(36, 10, "captured"), (36.01, 36, "recaptured"), (36.01, 36.01, "captured")],
)
def test_recapture(captor, friend, status):
    scenario = position(
        [ship("Variag", 300, status="captured"), ship("Friend", 300 - friend)], [ship("Asama", 300 + captor)]
    )
    variag = Case(scenario).step()["Variag"]
    assert (variag["status"], variag["controller"]) == (status, "Tsarist" if status == "recaptured" else "Nipponese")


@pytest.mark.parametrize("status", ["struck", "captured", "recaptured"])
def test_only_an_active_ship_guards_or_boards(status):
    scenario = position(
        [ship("Variag", 300, status="struck"), ship("Stay", 900)],
        [ship("Asama", 301, status=status), ship("Far", 5000)],
    )
    assert Case(scenario).step()["Variag"]["status"] == "active"


def test_a_ship_returning_to_action_guards_nothing_that_turn():
    scenario = position(
        [ship("Variag", 300, status="struck"), ship("Stay", 900)],
        [ship("Asama", 301, status="struck"), ship("Prize", 302, status="captured"), ship("Far", 5000)],
    )
    case = Case(scenario).step()
    assert [case[name]["status"] for name in ("Variag", "Asama", "Prize")] == ["active", "active", "captured"]


def beside_both_fleets(status, mines=(), **more):
    variag = ship("Variag", 300, design=armed("A battery F P S A", "minesweeper"), status=status, **more)
    return position([variag, ship("Friend", 300, 110)], [ship("Asama", 300, 92)], mines)


@pytest.mark.parametrize("status", ["struck", "captured", "recaptured"])
def test_it_neither_fires_nor_is_fired_on(status):
    case = Case(beside_both_fleets(status), "all: fire at Asama", "all: fire at Variag").step()
    assert case.events(BeamFired) == []
    assert {Refusal.NOT_FIGHTING, Refusal.TARGET_PROTECTED} <= {event.reason for event in case.events(OrderRefused)}


@pytest.mark.parametrize("status", ["struck", "captured", "recaptured"])
def test_it_neither_sweeps_nor_sets_off_mines(status):
    case = Case(beside_both_fleets(status, [(301, 100)]), "all: sweep", "all: sweep").step()
    assert case.events(MineSwept) == case.events(MineExploded) == []


@pytest.mark.parametrize(("status", "speed"), [("struck", 2), ("captured", 2), ("recaptured", 1)])
def test_whoever_controls_it_steers_it(status, speed):
    case = Case(beside_both_fleets(status), "Variag: +1", "prize Variag: +2").step()
    assert case["Variag"]["speed"] == speed


@pytest.mark.parametrize("status", ["struck", "captured", "recaptured"])
def test_it_never_strikes_again(dice, status):
    assert after_a_threshold(dice, 6, status=status).events(ColoursTested) == []


@pytest.mark.parametrize(
    ("status", "gap", "result"),
    [
        ("struck", 20, ("struck", True)),
        ("struck", 3, ("captured", False)),
        ("captured", 50, ("captured", False)),
        ("recaptured", 50, ("jumped", False)),
    ],
)
def test_it_jumps_only_with_a_crew_aboard(status, gap, result):
    variag = ship("Variag", 104, design="jumper", speed=1, status=status)
    scenario = position([variag, ship("Stay", 900)], [ship("Asama", 105, 100 + gap)])
    variag = Case(scenario, "Variag: jump", "prizes: jump\nothers: hold fire").step()["Variag"]
    assert (variag["status"], variag["on_field"]) == result


def test_a_prize_that_has_jumped_cannot_be_recaptured():
    variag = ship("Variag", 104, design="jumper", speed=1, status="captured")
    scenario = position([variag, ship("Friend", 105, 150, course=6, speed=10)])
    assert Case(scenario, second="prizes: jump").step(3)["Variag"]["status"] == "captured"


def test_striking_can_be_switched_off(dice):
    scenario = position([ship("Variag", 110, design="cruiser", damage=2)], options={"striking": False})
    assert Case(scenario).step().events(ColoursTested) == []
