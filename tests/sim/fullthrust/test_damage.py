from collections import Counter

import pytest

from sim.fullthrust.events import RepairTried, SystemTested, ThresholdChecked
from sim.fullthrust.rules.systems import Kind
from sim.space.events import ColoursTested
from tests.kit import Case, armed, every_throw, position, ship

BURNS = {1: 110, 2: 90, 4: 70, 8: 50, 16: 30}


def burnt(points, damage, **more):
    """Hull 20, in rows of 5."""
    design = armed("C battery F", "2 x screen", mass=40)
    return Case(position([ship("Variag", BURNS[points], design=design, damage=damage, **more)])).step()


@pytest.mark.parametrize(
    ("damage", "points", "checks"),
    [
        (3, 1, []),
        (4, 1, [(1, 6)]),
        (5, 4, []),
        (9, 1, [(2, 5)]),
        (14, 1, [(3, 4)]),
        (2, 8, [(2, 4)]),  # one check, for the deepest row, and only one easier
        (0, 16, [(3, 2)]),
        (19, 1, []),
    ],
)
def test_threshold_checks(dice, damage, points, checks):
    case = burnt(points, damage)
    assert [(check.row, check.need) for check in case.events(ThresholdChecked)] == checks
    assert [test.need for test in case.events(ColoursTested)] == [need for _, need in checks]


@pytest.mark.parametrize(("damage", "lost_in_six"), [(4, 1), (9, 2), (14, 3)])
def test_the_odds_of_losing_a_system(dice, damage, lost_in_six):
    assert every_throw(dice, 1, 6, lambda: len(burnt(1, damage).lost("Variag"))).quantity(1) == lost_in_six


def test_each_working_system_rolls_once(dice):
    tested = Counter(test.system for test in burnt(1, 4, lost=["C battery F", "drive"]).events(SystemTested))
    assert tested == {Kind.DRIVE: 1, Kind.FTL_DRIVE: 1, Kind.SCREEN: 2, Kind.FIRE_CONTROL: 3, Kind.DAMAGE_CONTROL: 3}


def test_the_last_box_destroys_the_ship_and_no_more_is_taken(dice):
    variag = burnt(8, 15)["Variag"]
    assert (variag["status"], variag["damage"]) == ("destroyed", 20)


EVERYTHING = ["screen", "A battery F", "B battery F", "C battery F", "pulse torpedo F", "ADAF", "PDAF", "minesweeper"]


def repairs(lost, parties=1, status="struck"):
    lost = [*lost, *["damage control party"] * (3 - parties)]
    variag = ship("Variag", 300, design=armed(*EVERYTHING), lost=lost, status=status)
    return Case(position([variag, ship("Stay", 900)], [ship("Asama", 320)])).step()


def jobs(*arguments, **keywords):
    return [event.system for event in repairs(*arguments, **keywords).events(RepairTried)]


def test_the_referees_order(dice):
    order = ["drive", *EVERYTHING]
    kinds = [Kind.DRIVE, Kind.SCREEN, Kind.A_BATTERY, Kind.B_BATTERY, Kind.C_BATTERY, Kind.PULSE_TORPEDO]
    assert [jobs(order[n:])[0] for n in range(len(order))] == [*kinds, Kind.ADAF, Kind.PDAF, Kind.MINESWEEPER]
    assert jobs(["FTL drive", "screen"]) == [Kind.FTL_DRIVE]


def test_among_equals_the_job_is_random(dice):
    chosen = every_throw(dice, 1, 2, lambda: jobs(["minesweeper", "fire control"])[0])
    assert dict(chosen.items()) == {Kind.FIRE_CONTROL: 1, Kind.MINESWEEPER: 1}


def test_on_a_struck_ship_each_party_takes_a_different_system(dice):
    assert jobs(["drive", "drive", "PDAF"], parties=3) == [Kind.DRIVE, Kind.PDAF]


def test_a_fighting_crew_doubles_up_and_minds_its_last_fire_control(dice):
    assert jobs(["drive", "PDAF"], parties=3, status="active") == [Kind.DRIVE, Kind.DRIVE, Kind.PDAF]
    assert jobs(["screen", "3 x fire control"], status="active") == [Kind.FIRE_CONTROL]
    assert jobs(["screen", "2 x fire control"], status="active") == [Kind.SCREEN]


def test_a_six_repairs(dice):
    assert every_throw(dice, 1, 6, lambda: "screen" in repairs(["screen"]).lost("Variag")).quantity(False) == 1


@pytest.mark.parametrize(("lost", "mended"), [(["screen"], [True, False]), (["drive", "drive"], [True, True])])
def test_a_second_six_on_one_job_is_wasted_unless_on_a_dead_drive(dice, lost, mended):
    dice(6, 6)
    case = repairs(lost, parties=2, status="active")
    assert [event.mended for event in case.events(RepairTried)] == mended
    assert case.lost("Variag") == ["damage control party"]


def test_one_success_restores_half_a_dead_drive(dice):
    dice(6)
    assert repairs(["drive", "drive"], status="active").battle.view("Tsarist").own[0].thrust == 2
