import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.fullthrust.rules.cinematic import plot
from sim.space.geometry import EAST, NEVER, NORTH, first_touch
from sim.space.paths import TICKS, Path, first_contact, point_at


def test_the_clock():
    for course in range(13):
        angle = math.radians(30 * course)
        assert (EAST[course], NORTH[course]) == pytest.approx((math.sin(angle), math.cos(angle)))
    assert [(EAST[c], NORTH[c]) for c in (0, 12, 3, 6, 9)] == [(0, 1), (0, 1), (1, 0), (0, -1), (-1, 0)]
    assert EAST[1] == 0.5


@pytest.mark.parametrize(
    ("point", "fraction"),
    [
        ((5, 0), 0.2),
        ((5, 3), 0.5),
        ((5, 3.001), NEVER),
        ((13, 0), 1),
        ((13.001, 0), NEVER),
        ((-3, 0), 0),
        ((-4, 0), NEVER),
    ],
)
def test_first_touch_on_a_move_of_ten(point, fraction):
    assert first_touch(*point, 10, 0, 3) == pytest.approx(fraction, abs=1e-4)


@given(st.integers(1, 12), st.integers(0, 1000), st.integers(-4, 4), st.integers(1, TICKS))
def test_no_speed_skips_a_point_on_the_path(course, speed, turn, tick):
    path = Path()
    plot(path, 161.0, 98.0, course, speed, turn)
    leg = next(leg for leg in path.legs[: path.count] if leg.start < tick <= leg.end)
    assert first_contact(path, *point_at(leg, tick), 3.0) <= tick / TICKS
