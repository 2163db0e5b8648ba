"""Carrying, the countdown and boarding ask nothing of a ship but that it is a Craft, so Full Thrust's will do."""

import pytest

from sim.core.status import Status
from sim.fullthrust.state.build import new_battle
from sim.space.boarding import send_troops, take_by_storm, why_cannot_board
from sim.space.carrying import matches, release, share_fates, stow, why_cannot_leave
from sim.space.charging import run_countdown
from tests.kit import position, ship


@pytest.fixture
def battle():
    scenario = position([ship("Dock", 200, design="jumper", speed=4), ship("Boat", 203, speed=4)], [ship("Asama", 300)])
    return new_battle(scenario)


def test_coming_alongside_docking_and_leaving(battle):
    dock, boat, _ = battle.ships
    assert (matches(boat, dock, 3.0), matches(boat, dock, 2.9)) == (True, False)
    boat.course = 4
    assert not matches(boat, dock, 3.0)
    stow(boat, dock)
    dock.x = 250
    assert (boat.status, why_cannot_leave(dock, boat, 1)[0]) == (Status.CARRIED, False)
    release(boat, dock)
    assert (boat.status, boat.x, boat.course) == (Status.ACTIVE, 250, 3)


def test_a_charged_drive_takes_what_is_docked_with_it(battle):
    dock, boat, _ = battle.ships
    stow(boat, dock)
    dock.charges_from = 1
    for turn in (6, 7):
        run_countdown(battle, dock, turn)
    share_fates(battle)
    assert (dock.status, boat.status) == (Status.JUMPED, Status.JUMPED)


def test_boarding_ends_in_a_prize(battle):
    _, boat, asama = battle.ships
    assert why_cannot_board(battle, boat, asama)[0]
    boat.troops = 4
    assert not why_cannot_board(battle, boat, asama)[0]
    send_troops(battle, boat, asama)
    take_by_storm(battle, asama)
    assert (asama.status, asama.controller, boat.troops) == (Status.CAPTURED, 0, 0)
