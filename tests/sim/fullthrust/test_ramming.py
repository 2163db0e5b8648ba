import icepool

from sim.fullthrust.events import Ram, RamTried
from sim.space.events import Refusal
from tests.kit import Case, every_throw, in_open_space, same_odds, ship


def rammed(x=6, order="-; ram Asama", plan="all: hold fire"):
    """A cruiser of thrust 6 with 2 boxes left, and a hulk of thrust 4 with 16."""
    fleets = [ship("Variag", 0, design="cruiser", speed=4, damage=9)], [ship("Asama", x, damage=34)]
    return Case(in_open_space(*fleets), plan).step(**({"Variag": f"{order}; hold fire"} if order else {}))


def test_it_takes_a_6_for_nerve_and_the_higher_roll_with_thrust(dice):
    odds = every_throw(dice, 3, 6, lambda: rammed().events(RamTried)[0].result == Ram.STRUCK)
    assert same_odds(odds, (icepool.d6 == 6) & (icepool.d6 + 6 > icepool.d6 + 4))


def test_2_boxes_rolling_4_deal_8_and_16_rolling_3_destroy(dice):
    dice(6, 6, 1, 4, 3)
    case = rammed()
    assert (case["Asama"]["damage"], case["Variag"]["status"]) == (34 + 8, "destroyed")


def test_she_must_end_within_2():
    assert rammed(6.1).refusals() == [Refusal.TOO_FAR_TO_RAM]


def test_the_helmsman_steers_to_ram():
    assert len(rammed(9, "ram Asama").events(RamTried)) == 1
