import icepool
import pytest

from tests.kit import Case, every_throw, position, same_odds, ship


@pytest.mark.parametrize(
    ("xs", "damage"),
    [
        ((120.01, 20000), 0),
        ((120, 100.01), 1),
        ((100, 80.01), 2),
        ((80, 60.01), 4),
        ((60, 40.01), 8),
        ((40, 20.01), 16),
        ((20, -200), 50),
    ],
)
def test_damage_bands(dice, xs, damage):
    for x in xs:
        variag = Case(position([ship("Variag", x - 300, speed=300)])).step()["Variag"]
        assert (variag["damage"], variag["status"]) == (damage, "destroyed" if damage == 50 else "active")


def test_only_the_end_of_the_turn_counts():
    assert Case(position([ship("Variag", 10, speed=111)])).step()["Variag"]["damage"] == 0


def test_an_edge_reached_on_a_slant_is_still_the_edge():
    case = Case(position([ship("Variag", 115, course=1, speed=10)])).step()
    assert (case["Variag"]["position"][0], case["Variag"]["damage"]) == (120, 1)


@pytest.mark.parametrize(
    ("xs", "exact"),
    [
        ((120, 160.01), icepool.Die([0])),
        ((120.01, 140), icepool.d6),
        ((140.01, 160), icepool.Die([1, 0, 0, 0, 0, 0])),
    ],
)
def test_set_up_bands(dice, xs, exact):
    for x in xs:
        scenario = position([ship("Variag", x)])
        assert same_odds(every_throw(dice, 1, 6, lambda s=scenario: Case(s)["Variag"]["damage"]), exact)


def test_set_up_bands_do_no_damage_in_play(dice):
    assert Case(position([ship("Variag", 170, course=9, speed=20)])).step(2)["Variag"]["damage"] == 0


@pytest.mark.parametrize(("x", "lost_in_six"), [(110, 6), (120.01, 6), (140, 6), (140.01, 1), (160, 1), (160.01, 0)])
def test_one_point_destroys_a_mine(dice, x, lost_in_six):
    scenario = position([ship("Variag", 300)], mines=[(x, 0)])
    lost = every_throw(dice, 1, 6, lambda: len(Case(scenario).battle.record.turns[0].snapshot.mines_gone))
    assert lost.quantity(1) == lost_in_six


@pytest.mark.parametrize(("x", "is_barred"), [(120.01, True), (140, True), (140.01, False)])
def test_a_mine_in_the_140_band_draws_a_warning(x, is_barred):
    assert bool(position([ship("Variag", 300)], mines=[(x, 0)]).warnings) == is_barred


@pytest.mark.parametrize(("x", "is_barred"), [(120, True), (120.01, False)])
def test_a_ship_deployed_in_the_corona_draws_a_warning(x, is_barred):
    assert bool(position([ship("Variag", x)]).warnings) == is_barred
