import pytest

from sim.space.events import LegFlown, OrderRefused, Refusal
from tests.kit import Case, armed, position, ship


def moved(order, course=3, speed=10, thrust=6, **more):
    variag = ship("Variag", 1000, 0, armed("C battery F", thrust=thrust), course, speed, **more)
    return Case(position([variag])).step(Variag=order)


@pytest.mark.parametrize(
    ("course", "speed", "order", "legs", "offset", "end"),
    [
        (3, 10, "P3", [2, 12], (4.330, 7.5), (12, 10)),
        (8, 14, "S1", [8, 9], (-13.062, -3.5), (9, 14)),
        (3, 12, "S2", [4, 5], (8.196, -8.196), (5, 12)),
        (7, 6, "S1+5", [7, 8], (-7.513, -7.513), (8, 11)),  # exact halves of 5.5
        (7, 14, "S2+4", [8, 9], (-16.794, -4.5), (9, 18)),
        (10, 2, "P3", [9, 7], (-1.5, -0.866), (7, 2)),
        (10, 2, "S3", [11, 1], (0, 1.732), (1, 2)),
        (0, 5, "-", [12], (0, 5), (12, 5)),
        (6, 1000, "+6", [6], (0, -1006), (6, 1006)),
    ],
)
def test_the_worked_examples(course, speed, order, legs, offset, end):
    case = moved(order, course, speed)
    x, y = case["Variag"]["position"]
    assert (x - 1000, y) == pytest.approx(offset, abs=1e-3)
    assert (case["Variag"]["course"], case["Variag"]["speed"]) == end
    assert [leg.course for leg in case.events(LegFlown) if leg.ship == 0] == legs


@pytest.mark.parametrize(
    ("thrust", "speed", "legal", "illegal", "reason"),
    [
        (6, 10, "P2 +4", "P2 +5", Refusal.TOO_MUCH_THRUST),
        (6, 10, "-6", "-7", Refusal.TOO_MUCH_THRUST),
        (6, 10, "S3", "S4", Refusal.TURN_TOO_TIGHT),
        (5, 10, "S3", "S4", Refusal.TURN_TOO_TIGHT),
        (1, 10, "P1", "P2", Refusal.TOO_MUCH_THRUST),
        (6, 3, "-3", "-4", Refusal.NEGATIVE_SPEED),
        (6, 0, "S6", "S4 +1", Refusal.TURN_TOO_TIGHT),
        (0, 0, "P5", "+1", Refusal.TOO_MUCH_THRUST),
        (6, 1, "S3 -1", "S4 -1", Refusal.TURN_TOO_TIGHT),
        (6, 8, "8P2+4: 12", "7P2+4: 11", Refusal.WRONG_SPEED),
    ],
)
def test_an_impossible_move_is_reported_and_the_ship_holds_on(thrust, speed, legal, illegal, reason):
    case = moved(legal, 3, speed, thrust)
    assert case.events(OrderRefused) == []
    assert (case["Variag"]["course"], case["Variag"]["speed"]) != (3, speed)
    case = moved(illegal, 3, speed, thrust)
    assert [event.reason for event in case.events(OrderRefused)] == [reason]
    assert (case["Variag"]["course"], case["Variag"]["position"]) == (3, [1000 + speed, 0])


@pytest.mark.parametrize(("thrust", "hits", "left"), [(6, 1, 3), (5, 1, 2), (1, 1, 0), (6, 2, 0)])
def test_a_hit_drive(thrust, hits, left):
    speeds = [moved(f"+{n}", thrust=thrust, lost=["drive"] * hits)["Variag"]["speed"] for n in (left, left + 1)]
    assert speeds == [10 + left, 10]


def test_the_other_clauses_of_an_impossible_order_stand():
    scenario = position([ship("Variag", 104, design="jumper", speed=1), ship("Stay", 900)])
    assert Case(scenario).step(Variag="P9; jump")["Variag"]["status"] == "jumped"


def test_course_0_is_course_12():
    case = Case(position([ship("Variag", 300, course=0, speed=5)])).step()
    assert (case["Variag"]["course"], case["Variag"]["position"]) == (12, [300, 105])
