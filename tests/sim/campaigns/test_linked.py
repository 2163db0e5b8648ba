"""Battles that are linked: survivors, lances set aside, purchases and totals."""

import pytest

from sim import InputError
from sim.battle.positions import adviser_for
from sim.core.orders import TaskKind
from sim.files.scenarios import scenario_from_data
from sim.ground.events import Balk
from tests.counterkit import DAVION, KURITA, NORTH_DOOR, Clash, battle_data, counter
from tests.kit import Case

pytestmark = pytest.mark.usefixtures("dice")
SMALL = "L2-GR-(5)"
OWN = [counter("A", 5, 1, "A2-EL-(25)"), counter("Hurt", 9, 1, damage=2), counter("Cheap", 12, 1, SMALL)]
SURVIVORS = {"side": DAVION, "survivors": {"formation": "Old"}}
ENTERING = {"side": DAVION, "survivors": {"formation": "Old", "deployment": NORTH_DOOR}}
RESERVE = {"rule": "reserve", "formation": "Old", "count": 1, "deployment": {"rows": [10, 12]}}
SHOP = [counter(name, formation="Shop", deployment=NORTH_DOOR, design="A2-GR-(25)") for name in "XYZ"]


class Linked(Clash):
    """Davion can end the first battle in a turn by destroying B, which is worth 21."""

    def __init__(self, changes, rules=(), orders=("all: hold fire",) * 2, **more):
        first = battle_data(
            OWN, [counter("B", 5, 3, damage=3)], rules=[{"rule": "exit", "side": DAVION, "edge": "north"}]
        )
        second = battle_data(
            [counter("New", 1, 20)], [counter("C", 30, 30, "A2-GR-(99)")], rules=rules, changes=changes, **more
        )
        Case.__init__(
            self,
            scenario_from_data("case", {"rules": "battleforce-linked", "battles": [first, second]}, "case"),
            *orders,
        )

    def win(self, dice, regrouping=None, **orders):
        dice(6, 6)
        return self.step(A="attack B", **orders).step(**regrouping or {})

    def statuses(self, *names):
        return [self[name]["status"] if self[name]["on_field"] else None for name in names]


def test_survivors_go_on_with_their_damage_and_the_dead_do_not(dice):
    fight = Linked([SURVIVORS, {"side": KURITA, "survivors": {}}]).win(dice)
    assert (fight.statuses("A", "Hurt", "B", "C"), fight["Hurt"]["damage"]) == (["active", "active", None, "active"], 2)
    assert (len(fight.scenario.units), fight.score) == (6, 21)  # B is not counted twice


def test_a_battle_may_take_only_those_that_exited(dice):
    fight = Linked([{"side": DAVION, "survivors": {"who": "exited"}}]).win(dice, Hurt="exit")
    assert fight.statuses("A", "Hurt") == [None, "active"]


def test_the_totals_decide(dice):
    fight = Linked([SURVIVORS], last_turn=1).win(dice).step()
    assert (fight.battle.turn, fight.outcome.winner, fight.outcome.score) == (3, DAVION, 21)


@pytest.mark.parametrize(("orders", "aside"), [({}, "Cheap"), ({"A": "reserve"}, "A")])
def test_lances_are_set_aside_by_order_or_by_price_until_they_are_called(dice, orders, aside):
    table = {"rule": "reinforcements", "side": DAVION, "dice": 1, "rows": [{"roll": 6, "formation": "Old"}]}
    fight = Linked([ENTERING], [RESERVE, table]).win(dice, orders)
    assert [name for name in ("A", "Hurt", "Cheap") if not 10 <= fight.at(name)[1] <= 12] == [aside]
    dice(6)
    assert fight.step().statuses(aside) == [None]
    assert (fight.step().statuses(aside), fight.at(aside)[1]) == (["active"], 1)


def test_between_battles_a_commander_is_offered_only_the_reserve(dice):
    record = Linked([ENTERING], [RESERVE]).win(dice).battle.record.until(1)
    adviser = adviser_for(record, 0, (), {})
    assert ([order.tasks[0].kind for order in adviser.offers(0)], adviser.moves(0, None)) == ([TaskKind.RESERVE], [])


def shopping(dice, credit, **keys):
    rule = {"rule": "purchases", "side": DAVION, "formations": "Shop", "credit": credit}
    return Linked([{"side": DAVION, "units": SHOP}], [rule], **keys).win(dice)


@pytest.mark.parametrize(("credit", "bought"), [(3, 0), (4, 1), (28, 1), (29, 2)])
def test_a_side_spends_its_points_and_its_credit_and_pays_for_both(dice, credit, bought):
    fight = shopping(dice, credit).step(X="move to 5,2", Y="move to 9,2")
    assert fight.statuses("X", "Y", "Z") == ["active"] * bought + [None] * (3 - bought)
    assert (fight.balks, fight.score) == ([Balk.CANNOT_AFFORD] * (2 - bought), 21 - 25 * bought)


def test_an_offer_lasts_one_turn(dice):
    with pytest.raises(InputError, match="not on the field"):
        shopping(dice, 100).step().step(X="move to 5,2")


def test_the_captain_buys_what_it_can_afford(dice):
    fight = shopping(dice, 29, orders=("all: auto", "all: hold fire")).step()
    assert (fight.statuses("X", "Y", "Z").count("active"), fight.balks) == (2, [])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ([{"side": "Liao"}], "unknown side"),
        ([{"side": DAVION, "leave_out": "Nobody"}], "unknown leave_out"),
        ([{"side": DAVION, "units": [counter("Hurt", 2, 2)]}], "fights in an earlier battle too"),
    ],
)
def test_a_bad_change_is_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        Linked(changes)
