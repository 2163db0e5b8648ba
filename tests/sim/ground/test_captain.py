"""What the ground captain does, in positions where one thing is plainly right."""

import pytest

from sim.ground.profiles.strike.events import AttackRolled
from tests.groundkit import CLAN, FIGHTER, IS, SQUAD, Fight, card, column, unit

pytestmark = pytest.mark.usefixtures("dice")
AUTO = "all: auto", "all: hold fire"


def test_it_takes_cover():
    rows = [". .", "w .", ". .", ". .", ". ."]
    assert Fight([unit("A", 1, 1)], [unit("B", 1, 5)], rows, orders=AUTO).step().at("A") == (1, 2)


@pytest.mark.parametrize(("own", "its", "ranges"), [("6/1/0", "2/2/2", range(1, 4)), ("3/3/3", "9/0/0", range(4, 13))])
def test_it_keeps_the_range_that_suits_it(own, its, ranges):
    fight = Fight(
        [unit("A", 1, 1, card(damage=own))], [unit("B", 1, 16, card(damage=its))], column(*"." * 16), orders=AUTO
    )
    assert 16 - fight.step(5).at("A")[1] in ranges


def test_it_cools_when_hot_and_overheats_only_for_a_kill():
    def overheat(**own):
        fight = Fight([unit("A", 5, 2, card(overheat=2), heat=own.pop("heat", 0))], [unit("B", 5, 4, **own)])
        return [each.overheat for each in fight.step(A="hold; auto").last(AttackRolled)]

    assert (overheat(), overheat(damage=26), overheat(heat=2)) == ([0], [1], [])


def test_it_goes_for_the_unit_that_a_claim_names():
    claims = [{"side": IS, "level": "Victory", "when": [{"unit": "General", "fate": "destroyed"}]}]
    enemies = [unit("Escort", 5, 4, damage=20), unit("General", 9, 9)]
    assert Fight([unit("A", 5, 2)], enemies, orders=AUTO, claims=claims).step().attacks == [("A", "General")]


def test_a_guard_fills_the_way_to_its_console():
    rules = [{"rule": "consoles", "side": CLAN, "hexes": {"A": [1, 9]}}]
    fight = Fight(
        [unit("A", 1, 1, SQUAD)], [unit("X", 1, 6, SQUAD)], column(*"." * 9), rules, orders=("all: auto",) * 2
    )
    assert (fight.step(4).at("X"), fight.battle.record.turns[-1].snapshot.structures) == ((1, 8), ())


def test_a_fighter_comes_down_to_strike():
    fight = Fight([unit("A", 5, 2, FIGHTER, altitude="extreme")], [unit("B", 9, 9)], orders=AUTO)
    assert (fight.step(3).state("A").climbed, fight.attacks) == (-2, [("A", "B")])
