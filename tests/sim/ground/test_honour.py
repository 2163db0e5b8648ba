"""Clan honour and forced withdrawal."""

import pytest

from sim.ground.events import Balk, Challenged, ChallengeRefused
from tests.groundkit import CLAN, FIGHTER, HIT, IS, NO_CRITICAL, PLATOON, PROTO, SQUAD, TANK, Fight, card, unit

pytestmark = pytest.mark.usefixtures("dice")


def honour(level, **more):
    return {"rule": "honour", "side": CLAN, "level": level, **more}


def lists(level, spheroids="AB", warriors="XY", **more):
    """A and X are in a duel."""
    first = [unit(name, 4 + n, 4) for n, name in enumerate(spheroids)]
    second = [unit(name, 4 + n, 6) for n, name in enumerate(warriors)]
    return Fight(first, second, rules=[honour(level, **more)]).step(X="attack A")


def duellists(fight):
    return "".join(each.name for each in fight.scenario.units if fight.state(each.name).repute.duel is not None)


@pytest.mark.parametrize(("level", "target"), [(1, "B"), (2, "B"), (3, "B"), (4, "A")])
def test_no_other_warrior_may_attack_a_duellist(level, target):
    fight = lists(level).step(Y="attack A")
    assert (fight.attacks, fight.balks) == ([("Y", target)], [Balk.ANOTHERS_DUEL] * (level < 4))


def test_at_level_1_only_the_duellist_may_answer_an_interloper():
    fight = lists(1, "ABC", "XYZ")
    assert fight.step(X="attack B").balks == [Balk.IN_A_DUEL]
    assert fight.step(B="attack X", X="attack B", Y="attack A").attacks == [("B", "X"), ("X", "B"), ("Y", "C")]


def test_at_level_2_the_violator_alone_is_fair_game():
    fight = lists(2, "ABC", "XYZ").step(Z="attack C", X="attack A", A="attack X")
    fight.step(B="attack X", X="attack B", Y="attack B", Z="attack B")
    assert (fight.attacks, fight.balks) == ([("B", "X"), ("X", "B"), ("Y", "B"), ("Z", "B")], [])
    assert fight.step(Y="attack C").balks == [Balk.ANOTHERS_DUEL]


def test_at_level_3_one_breach_voids_every_duel_for_good():
    fight = lists(3).step(B="attack X").step(X="attack A", Y="attack A")
    assert (fight.attacks, duellists(fight)) == ([("X", "A"), ("Y", "A")], "")


def test_firing_from_one_duel_into_another_is_a_breach():
    assert duellists(lists(3).step(Y="attack B").step(A="attack Y")) == ""


@pytest.mark.parametrize(("more", "attacks"), [({}, [("B", "X")]), ({"respected": True}, [])])
def test_left_to_itself_an_enemy_interferes_only_as_a_last_resort(more, attacks):
    assert lists(2, **more).step(B="-").attacks == [("B", "Y")]
    assert lists(2, warriors="X", **more).step(B="-").attacks == attacks


@pytest.mark.parametrize(
    ("spheroids", "warriors", "duelling"), [("AB", "X", "ABX"), ("ABC", "XY", "ABX"), ("AB", "XY", "AX")]
)
def test_an_outnumbered_mech_may_take_on_more_if_it_leaves_one_each(spheroids, warriors, duelling):
    fight = lists(1, spheroids, warriors).step(
        X="challenge B; challenge C; hold fire" if "C" in spheroids else "attack B"
    )
    assert duellists(fight) == duelling


def test_vehicles_and_infantry_are_outside_the_code_but_a_point_is_one_warrior():
    protos = [unit(name, n, 6, PROTO, formation="Point") for n, name in enumerate("PQ", 4)]
    second = [*protos, unit("Tank", 6, 6, TANK), unit("Squad", 7, 6, SQUAD), unit("X", 8, 6)]
    fight = Fight([unit("A", 4, 4), unit("Foot", 7, 4, PLATOON)], second, rules=[honour(1)])
    fight.step(P="attack A", Q="attack A", Tank="attack A", Squad="attack A", X="attack Foot")
    assert fight.attacks == [("P", "A"), ("Q", "A"), ("Tank", "A"), ("Squad", "Foot"), ("X", "Foot")]
    assert duellists(fight) == "APQ"


@pytest.mark.parametrize(("size", "others", "duelling"), [(1, "B", "BX"), (2, "B", "AX"), (1, "", "AX")])
def test_a_warrior_may_refuse_another_weight_class_by_challenging_another(size, others, duelling):
    first = [unit("A", 4, 4, card(size=size)), *(unit(name, 9, 4) for name in others)]
    fight = Fight(first, [unit("X", 4, 6)], rules=[honour(1, respected=True)])
    fight.step(A="attack X", X="refuse challenge; hold fire")
    assert (duellists(fight), len(fight.last(ChallengeRefused))) == (duelling, duelling == "BX")


@pytest.mark.parametrize(("level", "attacks"), [(1, [("X", "A")]), (2, [("X", "B")])])
def test_the_inner_sphere_may_refuse_at_levels_2_and_3_and_the_challenger_chooses_again(level, attacks):
    fight = Fight(
        [unit("A", 4, 4, card(size=1)), unit("B", 5, 4)], [unit("X", 4, 6), unit("Y", 5, 6)], rules=[honour(level)]
    )
    assert fight.step(A="refuse challenge; hold fire", X="attack A").attacks == attacks
    assert len(fight.last(Challenged)) == (1 if level == 1 else 3)


def test_three_dezgra_points_void_a_duel_and_the_last_is_never_lost():
    fight, points = lists(1), []
    for order in ("hold fire", "hold fire", "attack X", "attack X", "hold fire"):
        points.append(fight.step(A=order, X="attack A").state("A").repute.dezgra)
    assert (points, duellists(fight), fight.state("X").repute.dezgra) == ([1, 2, 1, 1, 2], "AX", 0)
    assert duellists(fight.step(X="attack A")) == ""
    assert fight.step(X="attack A", Y="attack A").attacks == [("X", "A"), ("Y", "A")]


def test_an_opponent_may_waive_a_point_and_the_turn_is_then_clean():
    fight, points = lists(1), []
    for answer in ("waive dezgra", "attack A", "attack A", "attack A; Waive Dezgra Point"):
        points.append(fight.step(A="hold fire", X=answer).state("A").repute.dezgra)
    assert (points, duellists(fight)) == ([0, 1, 2, 1], "AX")


def test_a_duellist_cannot_waive_its_own_point():
    assert lists(1).step(A="hold fire; waive dezgra", X="attack A").state("A").repute.dezgra == 1


@pytest.mark.parametrize(("second", "points"), [("waive dezgra", 0), ("attack X", 1)])
def test_several_opponents_must_all_waive(second, points):
    fight = lists(1, warriors="X").step(A="attack X", X="attack B")
    assert duellists(fight) == "ABX"
    before = fight.state("X").repute.dezgra
    assert fight.step(A="waive dezgra", B=second, X="hold fire").state("X").repute.dezgra - before == points


@pytest.mark.parametrize(
    ("design", "order", "points"),
    [(card(), "move to 1,2", 1), (card(), "move to 1,5", 0), (card(damage="3/0/0"), "move to 1,3", 1)],
)
def test_hiding_or_running_out_of_range_earns_a_point(design, order, points):
    rows = [".", ".", ".2", ".2", ".2", ".2", ".2"]
    fight = Fight([unit("A", 1, 4, design)], [unit("X", 1, 7)], rows, rules=[honour(1)]).step(
        A="attack X", X="attack A"
    )
    assert fight.step(A=order, X="attack A").state("A").repute.dezgra == points


def test_a_duel_ends_with_the_death_of_one(dice):
    fight = Fight([unit("A", 4, 4, damage=29), unit("B", 5, 4)], [unit("X", 4, 6), unit("Y", 5, 6)], rules=[honour(1)])
    dice(*HIT)
    assert duellists(fight.step(X="attack A")) == ""


@pytest.mark.parametrize(("level", "before", "after"), [(1, "", ""), (2, "", "A"), (3, "", "AB"), (4, "AB", "AB")])
def test_physical_attacks(level, before, after):
    def struck(**orders):
        fight.step(**orders, X="melee A", Y="melee B")
        rolled = [
            e for e in fight.battle.record.turns[-1].events if getattr(e, "blow", None) and e.blow.word == "melee"
        ]
        return "".join("ABXY"[each.target] for each in rolled if each.unit > 1)

    fight = Fight(
        [unit("A", 4, 4), unit("B", 8, 4)], [unit("X", 4, 5), unit("Y", 8, 5)], rules=[honour(4, physical=level)]
    )
    assert (struck(), struck(A="melee X")) == (before, after)


def home(side, edge, **more):
    return {"rule": "forced withdrawal", "side": side, "edge": edge, **more}


@pytest.mark.parametrize(
    ("enemy", "levels"), [(card(), [2, 3, 4]), (card(advanced=False), [3, 4]), (TANK, [4]), (PLATOON, [4])]
)
def test_retreat(enemy, levels):
    def retreats(level, order, damage):
        rules = [honour(4, retreat=level), home(CLAN, "south")]
        return (
            Fight([unit("A", 4, 4, enemy)], [unit("X", 4, 8, damage=damage)], rules=rules).step(2, X=order).at("X")[1]
            > 8
        )

    assert [level for level in (1, 2, 3, 4) if retreats(level, "withdraw", 0)] == levels
    assert [level for level in (1, 2, 3, 4) if retreats(level, "hold", 25)] == levels


@pytest.mark.parametrize(
    ("design", "harm", "is_crippled"),
    [
        (card(), {"damage": 24}, False),
        (card(), {"damage": 25}, True),
        (card(structure=3), {"damage": 21}, True),
        (card(armour=0, structure=1), {}, False),
        (card(), {"damage": 1, "criticals": ["weapon"] * 2}, False),
        (card(), {"damage": 1, "criticals": ["weapon"] * 3}, True),
        (card(damage="1/0/0"), {"damage": 1}, False),
        (card(), {"damage": 1, "criticals": ["movement"] * 3}, True),
        (FIGHTER, {"damage": 1, "criticals": ["fire control"]}, False),
        (FIGHTER, {"damage": 1, "criticals": ["engine"]}, True),
        (SQUAD, {"damage": 5}, False),
        (SQUAD, {"damage": 6}, True),
        (PLATOON, {"damage": 5}, False),
        (PLATOON, {"damage": 6}, True),
    ],
)
def test_crippling(design, harm, is_crippled):
    assert Fight([unit("A", 4, 4, design, **harm)])["A"]["crippled"] == is_crippled


@pytest.mark.parametrize(
    ("design", "weapons", "legs", "status"),
    [(card(), 4, 3, "destroyed"), (card(), 3, 3, "active"), (card(), 4, 2, "active"), (TANK, 4, 3, "active")],
)
def test_a_mech_that_can_neither_fire_nor_move_is_destroyed(design, weapons, legs, status):
    """Damage of 3 goes to 2, 1, 0* and 0; a move of 4 to 2, 1 and 0."""
    fight = Fight([unit("A", 4, 4, design, damage=1, criticals=["weapon"] * weapons + ["movement"] * legs)])
    assert fight["A"]["status"] == status


def test_a_crippled_unit_goes_home_whatever_its_orders(dice):
    fight = Fight([unit("A", 4, 6, damage=22)], [unit("X", 4, 8)], rules=[home(IS, "north")])
    dice(*HIT, *NO_CRITICAL)
    fight.step(X="attack A")
    assert (fight.step(A="move to 4,7; hold fire").at("A")[1], fight.balks) == (2, [Balk.MUST_WITHDRAW])
    assert (fight.step()["A"]["status"], fight["A"]["exited"], fight.outcome.winner) == ("withdrawn", False, CLAN)


@pytest.mark.parametrize(("crippled", "leaving"), [(2, 0), (3, 5)])
def test_a_point_withdraws_together_once_three_are_out(crippled, leaving):
    point = [unit(f"P{n}", n, 9, PROTO, formation="Point", damage=int(n <= crippled)) for n in range(1, 6)]
    fight = Fight([unit("A", 20, 20)], point, rules=[home(CLAN, "north")]).step()
    assert sum(fight.state(f"P{n}").is_withdrawing for n in range(1, 6)) == leaving


def test_it_fires_only_ahead_at_what_is_nearer_its_edge_and_never_strikes():
    def attacks(x, y, order="attack X"):
        fight = Fight([unit("A", 15, 20, damage=25)], [unit("X", x, y)], rules=[home(IS, "north")]).step().step(A=order)
        return [(each.blow.word) for each in fight.battle.record.turns[-1].events if hasattr(each, "blow")]

    assert (attacks(15, 10), attacks(15, 22), attacks(25, 14)) == (["weapons"], [], [])
    assert attacks(15, 15, "melee X") == ["weapons"]


def test_a_withdrawing_clan_unit_fires_only_if_fired_on():
    fight = Fight(
        [unit("A", 15, 2)], [unit("X", 15, 20, damage=25)], rules=[home(CLAN, "north", only_returns_fire=True)]
    )
    assert fight.step().step(X="attack A").attacks == []
    assert fight.step(A="attack X", X="attack A").attacks == [("A", "X"), ("X", "A")]


def test_one_that_can_never_leave_does_not_keep_the_battle_going():
    fight = Fight([unit("A", 4, 9, damage=25, criticals="immobilised")], rules=[home(IS, "north")]).step()
    assert fight.outcome.winner == CLAN


def test_no_unit_leaves_without_a_rule():
    fight = Fight([unit("A", 1, 1)])
    assert fight.step(A="withdraw").balks == fight.step(A="exit").balks == [Balk.NO_WAY_OUT]
