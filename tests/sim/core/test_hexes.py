import math

from hypothesis import given
from hypothesis import strategies as st

from sim.core.hexes import STEP_Q, STEP_R, axial, column_and_row, hex_length, sector_of, split_offset

NUMBERS = st.integers(-40, 40)


@given(NUMBERS, NUMBERS, st.integers(0, 5))
def test_a_sector_is_the_true_bearing(dq, dr, direction):
    degrees = (math.degrees(math.atan2(dq + dr / 2, dr * math.sqrt(3) / 2)) - 30 - 60 * direction) / 30
    is_exact = abs(degrees - round(degrees)) < 1e-9
    expected = 2 * round(degrees) if is_exact else 2 * math.floor(degrees) + 1
    assert sector_of(dq, dr, direction) == (expected % 24 if dq or dr else 0)


@given(NUMBERS, NUMBERS, st.integers(0, 5), st.sampled_from([-2, -1, 1, 2]))
def test_a_split_offset_adds_up(dq, dr, first, sides):
    second = (first + sides) % 6
    a, b = split_offset(dq, dr, first, second)
    assert (a * STEP_Q[first] + b * STEP_Q[second], a * STEP_R[first] + b * STEP_R[second]) == (dq, dr)


def test_odd_rows_are_set_to_the_east():
    q, r = axial(5, 5)
    neighbours = [column_and_row(q + dq, r + dr) for dq, dr in zip(STEP_Q, STEP_R, strict=True)]
    assert neighbours == [(6, 6), (6, 5), (6, 4), (5, 4), (4, 5), (5, 6)]
    assert hex_length(*axial(3, 4)) == 5
