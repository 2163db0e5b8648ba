import icepool
import pytest

from sim.fullthrust.events import BeamFired, MineExploded, MineSwept
from sim.space.events import LegFlown, OrderRefused, Refusal
from tests.kit import IRIDIUM, Case, armed, every_throw, position, same_odds, ship

SWEEPER = armed("minesweeper", "C battery F P S A")


def passing(mines, order="-", enemy=None, speed=20, **more):
    return Case(position([ship("Variag", 200, speed=speed, **more)], enemy, mines), f"Variag: {order}")


@pytest.mark.parametrize(
    ("mine", "attacks"),
    [((210, 103), 1), ((210, 103.01), 0), ((210, 97), 1), ((223, 100), 1), ((223.01, 100), 0), ((197, 100), 1)],
)
def test_a_mine_reaches_three_inches_from_any_point_of_the_path(mine, attacks):
    assert len(passing([mine]).step().events(MineExploded)) == attacks


def test_no_speed_outruns_a_mine():
    assert len(passing([(637.3, 102.9)], speed=1000).step().events(MineExploded)) == 1


def test_both_legs_count_and_the_chord_does_not():
    # S1 at 100: east to (250, 100), and then to (293.3, 75).
    case = passing([(249, 102), (271.7, 87.5), (246.7, 87.5)], "S1", speed=100).step()
    assert [blast.mine for blast in case.events(MineExploded)] == [0, 1]


@pytest.mark.parametrize(("screens", "faces"), [([], [0, 0, 0, 1, 1, 2]), (["screen"], [0, 0, 0, 0, 1, 2])])
def test_it_attacks_with_two_beam_dice(dice, screens, faces):
    design = armed("C battery F", *screens)
    ours = every_throw(dice, 2, 6, lambda: passing([(210, 100)], design=design).step()["Variag"]["damage"])
    assert same_odds(ours, 2 @ icepool.Die(faces))


def test_it_attacks_once_and_never_its_own_side():
    case = passing([(201, 100), (900, 100)], enemy=[ship("Asama", 900)], speed=0).step(2)
    assert [(blast.ship, blast.mine) for blast in case.events(MineExploded)] == [(0, 0)]


def test_the_earliest_along_its_move_takes_it():
    ships = [ship("Later", 290, speed=10), ship("Sooner", 280, speed=40)]  # 7/10 against 17/40
    assert [blast.ship for blast in Case(position(ships, mines=[(300, 100)])).step().events(MineExploded)] == [1]


def test_a_ship_that_a_mine_destroys_goes_no_further_and_does_not_fire(dice):
    dice(6, 6)
    case = passing([(218, 100), (205, 100)], enemy=[ship("Asama", 215)], damage=49).step()
    assert [blast.mine for blast in case.events(MineExploded)] == [1]
    assert (case["Variag"]["status"], case.events(BeamFired)) == ("destroyed", [])
    assert case["Variag"]["position"] == [case.events(LegFlown)[0].to_x, 100] == [202.5, 100]


def test_a_straight_crossing_of_the_field_meets_six_mines():
    mines = [(mine.x, mine.y) for mine in IRIDIUM.mines]
    case = Case(position([ship("Variag", 170, 101, course=9, speed=20)], mines=mines)).step()
    assert len(case.events(MineExploded)) == 6


@pytest.mark.parametrize(("face", "attacks", "is_gone"), [(1, 1, True), (2, 0, False), (3, 0, True), (6, 0, True)])
def test_the_sweeping_table(dice, face, attacks, is_gone):
    dice(face)
    case = passing([(210, 100)], "S1; sweep", design=SWEEPER).step()  # the mine is on both legs
    assert (len(case.events(MineSwept)), len(case.events(MineExploded))) == (1, attacks)
    assert bool(case.battle.record.turns[1].snapshot.mines_gone) == is_gone


def test_a_mine_that_the_sweeper_misses_attacks_the_next_ship(dice):
    dice(2)
    ships = [ship("Next", 195, speed=20), ship("Variag", 200, design=SWEEPER, speed=20)]
    case = Case(position(ships, mines=[(210, 100)]), "Variag: sweep").step()
    assert [blast.ship for blast in case.events(MineExploded)] == [0]


def test_sweeping_takes_an_order():
    assert passing([(210, 100)], design=SWEEPER).step().events(MineSwept) == []


def test_a_ship_that_sweeps_does_not_fire():
    case = passing([], "sweep; fire at Asama", [ship("Asama", 225)], design=SWEEPER).step()
    assert (case.events(BeamFired), case.events(OrderRefused)[0].reason) == ([], Refusal.SWEEPING)


def test_with_no_working_sweeper_the_ship_is_told_and_fires(dice):
    case = passing([(210, 100)], "sweep", [ship("Asama", 225)], design=SWEEPER, lost=["minesweeper"]).step()
    assert case.events(OrderRefused)[0].reason == Refusal.NO_SWEEPER
    assert (len(case.events(MineExploded)), len(case.events(BeamFired))) == (1, 1)
