import icepool
import pytest

from sim.fullthrust.events import ThresholdChecked
from sim.space.events import OrderRefused, Refusal
from tests.kit import CRUISER_SYSTEMS, Case, armed, every_throw, position, same_odds, ship


def arriving(x=105, y=100, course=3, speed=10, **more):
    return position([ship("Variag", x, y, course=course, speed=speed, arrival="jump point", **more)])


@pytest.mark.parametrize(("speed", "count"), [(1, 0), (10, 0), (11, 1), (13, 1), (20, 1), (21, 2), (25, 2), (30, 2)])
def test_friction_and_its_cap(dice, speed, count):
    scenario = arriving(speed=speed)
    exact = (count @ icepool.d10).clip(0, max(0, speed - 10))
    assert same_odds(every_throw(dice, 2, 10, lambda: Case(scenario)["Variag"]["damage"]), exact)


@pytest.mark.parametrize(
    ("entry", "is_legal"),
    [
        *(({"x": x, "y": y}, True) for x, y in [(100, 110), (110, 100), (90, 100), (97, 101), (106, 108)]),
        ({"x": 110.01}, False),
        *(({"course": course}, 1 <= course <= 5) for course in (12, 1, 5, 6)),
        *(({"speed": speed}, 1 <= speed <= 30) for speed in (0, 1, 30, 31)),
    ],
)
def test_the_limits_on_entry(entry, is_legal):
    assert (not arriving(**entry).warnings) == is_legal


def test_an_arrival_makes_a_normal_move_and_takes_no_set_up_damage(dice):
    variag = Case(arriving(x=130)).step(Variag="+2")["Variag"]
    assert (variag["position"], variag["damage"]) == ([142, 100], 0)


def test_friction_and_the_first_turn_share_one_threshold_check(dice):
    dice(6, sides=10)
    case = Case(arriving(x=100, speed=16, design="cruiser")).step()
    assert case["Variag"]["damage"] == 6 + 1
    assert [(check.row, check.need) for check in case.events(ThresholdChecked)] == [(2, 4)]


def test_a_later_arrival_waits_unseen_and_takes_orders_on_its_turn():
    case = Case(arriving(arrival_turn=3), "turn 3\nVariag: +4").step(2)
    assert (case["Variag"]["status"], case.outcome, case.battle.view("Nipponese").enemies) == ("waiting", None, ())
    assert (case.step()["Variag"]["status"], case["Variag"]["position"]) == ("active", [119, 100])


def leaving(x, speed, order="jump", **more):
    """Ends the turn at (x, 100)."""
    scenario = position([ship("Variag", x + speed, design="jumper", course=9, speed=speed, **more), ship("Stay", 900)])
    return Case(scenario, f"Variag: {order}").step()


@pytest.mark.parametrize(
    ("x", "speed", "status", "refusal"),
    [
        (110, 1, "jumped", None),
        (90, 30, "jumped", None),
        (110.01, 5, "active", Refusal.TOO_FAR_TO_JUMP),
        (105, 0, "active", Refusal.TOO_SLOW_TO_JUMP),
        (105, 31, "destroyed", None),
        (110.01, 31, "active", Refusal.TOO_FAR_TO_JUMP),
    ],
)
def test_jumping_out(dice, x, speed, status, refusal):
    case = leaving(x, speed)
    assert case["Variag"]["status"] == status
    assert [event.reason for event in case.events(OrderRefused)] == [refusal] * (refusal is not None)


def test_leaving_has_no_friction_but_the_corona_still_burns():
    assert leaving(90, 30)["Variag"]["damage"] == 2


def test_it_takes_an_order_and_a_working_ftl_drive(dice):
    assert leaving(105, 5, "-")["Variag"]["status"] == "active"
    case = leaving(105, 5, lost=["FTL drive"])
    assert (case["Variag"]["status"], case.events(OrderRefused)[0].reason) == ("active", Refusal.NO_JUMP_DRIVE)


def test_a_withdrawing_ship_will_not_jump_too_fast():
    assert leaving(105, 31, "-; withdraw")["Variag"]["status"] == "active"
    assert leaving(105, 30, "-; withdraw")["Variag"]["status"] == "jumped"


def test_a_jumping_ship_fights_its_last_round(dice):
    dice(6, 4)
    scenario = position([ship("Variag", 105, design="jumper", speed=1)], [ship("Asama", 110)])
    case = Case(scenario, "Variag: jump", "").step()
    assert (case["Variag"]["status"], case["Variag"]["damage"], case["Asama"]["damage"]) == ("jumped", 1 + 1, 2 + 1)


def test_a_ship_that_strikes_loses_its_owners_order_to_jump(dice):
    dice(*[1] * CRUISER_SYSTEMS, 6)
    scenario = position([ship("Variag", 105, design="cruiser", speed=1, damage=2)], [ship("Asama", 107)])
    case = Case(scenario, "Variag: jump; hold fire").step()
    assert (case["Variag"]["status"], case["Variag"]["on_field"]) == ("captured", True)


@pytest.mark.parametrize(("gap", "status"), [(36, "active"), (36.01, "withdrawn")])
def test_with_no_jump_point_a_ship_withdraws_by_shaking_off_the_enemy(gap, status):
    variag = ship("Variag", gap - 1, design=armed("C battery F"), speed=1)
    case = Case(position([variag], [ship("Asama", 0)], field={}), "Variag: -; withdraw").step()
    assert case["Variag"]["status"] == status
