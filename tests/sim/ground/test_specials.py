"""The special rules, other than honour and withdrawal."""

import icepool
import pytest

from render.text.post.dispatch import dispatch_for
from render.text.post.letter import as_letter
from sim import Battle
from sim.battle.positions import adviser_for
from sim.battle.seen import as_seen
from sim.ground.events import Balk, InitiativeRolled, WithdrawalRolled
from sim.ground.profiles.strike.events import AttackRolled
from tests.groundkit import CLAN, FIGHTER, HIT, IS, NO_CRITICAL, PROTO, SQUAD, Fight, card, column, ground, unit
from tests.kit import every_throw, same_odds

HIDING = {"rule": "hidden units", "side": CLAN}


def ambush(rule=HIDING, design=None, order="-"):
    orders = "all: hold fire", f"X: {order}"
    return Fight([unit("A", 1, 1, design)], [unit("X", 1, 5, hidden=True)], column(*"." * 9), [rule], orders=orders)


def test_a_hidden_unit_cannot_be_attacked_until_it_moves_or_attacks():
    assert ambush(order="hold fire").step(A="attack X").balks == [Balk.TARGET_GONE]
    for order, is_hidden in (("hold fire", True), ("move to 1,6; hold fire", False), ("attack A", False)):
        assert ambush(order=order).step().state("X").is_hidden == is_hidden


@pytest.mark.parametrize("order", ["move to 1,4", "move to 1,5", "move to 1,9", "jump to 1,5"])
def test_an_enemy_that_comes_beside_it_or_tries_its_hex_is_shot_at_bare_skill(dice, order):
    fight = ambush(design=card(move="12j")).step(A=f"{order}; attack X")
    assert (fight.at("A"), fight.attacks) == ((1, 4), [("X", "A"), ("A", "X")])
    assert fight.last(AttackRolled)[0].modifiers == (("skill", 4),)


def test_point_blank_damage_counts_at_once(dice):
    dice(*HIT)
    fight = ambush(design=card(armour=1, structure=1)).step(A="move to 1,4; attack X")
    assert (fight.attacks, fight["A"]["status"]) == ([("X", "A")], "destroyed")


def test_a_free_round_is_an_ordinary_attack_that_cannot_be_answered_until_the_next_turn(dice):
    fight = ambush(HIDING | {"point_blank": "free round"}).step(A="move to 1,4; attack X")
    assert (fight.attacks, fight.balks) == ([("X", "A")], [Balk.TAKEN_BY_SURPRISE])
    assert dict(fight.last(AttackRolled)[0].modifiers) == {"skill": 4, "stood still": -1, "target's move": 1}
    assert fight.step(A="attack X").attacks == [("A", "X"), ("X", "A")]


@pytest.mark.parametrize(
    ("probe", "gap", "jammer", "is_found"),
    [
        ("PRB", 9, "", True),
        ("PRB", 10, "", False),
        ("LPRB", 6, "", True),
        ("LPRB", 7, "", False),
        ("PRB", 9, "ECM", False),
    ],
)
def test_probes(probe, gap, jammer, is_found):
    hidden = unit("X", 5, 1 + gap, card(specials=jammer), hidden=True)
    assert (
        Fight([unit("A", 5, 1, card(specials=probe))], [hidden], rules=[HIDING]).step().state("X").is_hidden != is_found
    )


def test_nothing_that_a_side_sees_or_does_depends_on_where_an_enemy_hides():
    def known(x, y):
        scenario = ground([unit("A", 5, 1)], [unit("X", x, y, hidden=True), unit("Y", 25, 25)], rules=[HIDING])
        battle = Battle(scenario, seed=3, bots={CLAN: "drift"})
        advice = adviser_for(battle.record, 0, (), {})
        forecast, moves, letters = advice.forecast({}), advice.moves(0, advice.forecast({})[0].order), []
        for _ in range(2):
            letters.append(as_letter(dispatch_for(battle.record, 0)))
            battle.step()
        return letters, as_seen(battle.record, 0).turns, battle.view(IS), forecast, moves

    assert known(2, 3) == known(28, 3)


def test_a_die_picks_a_hiding_place_near_its_spot():
    hidden = {"name": "X", "design": card(), "hidden": True, "near": [20, 20]}
    places = {Fight([unit("A", 1, 1)], [hidden], rules=[HIDING], seed=seed).at("X") for seed in range(40)}
    assert 8 < len(places) <= 12
    assert all(abs(x - 20) <= 2 and abs(y - 20) <= 2 for x, y in places)


def modifiers(fight, turns, side):
    return [fight.step().last(InitiativeRolled)[0].modifiers[side] for _ in range(turns)]


def test_an_initiative_modifier_lasts_its_turns():
    rule = {"rule": "initiative", "side": CLAN, "modifier": -2, "turns": 4}
    assert modifiers(Fight([unit("A", 1, 1)], rules=[rule]), 5, 1) == [-2, -2, -2, -2, 0]


def test_surprise_lasts_the_four_turns_after_the_first_sighting():
    rule = {"rule": "surprise", "side": IS, "sight_of": {"kind": "protomech"}, "modifier": -2, "turns": 4}
    fight = Fight(
        [unit("A", 1, 1)], [unit("X", 1, 3), unit("P", 1, 5, PROTO)], column(".", ".", ".", ".1", "."), [rule]
    )
    assert modifiers(fight, 2, 0) == [0, 0]
    assert fight.step(P="move to 1,4; hold fire").last(InitiativeRolled)[0].modifiers == (0, 0)
    assert modifiers(fight, 5, 0) == [-2, -2, -2, -2, 0]


def test_a_to_hit_modifier_is_for_its_units_turns_and_attacks():
    fight = Fight(
        [unit("A", 5, 4)], [unit("X", 5, 5)], rules=[{"rule": "to hit", "side": CLAN, "modifier": -1, "turns": 2}]
    )
    assert [fight.step(**{name: "-"}).need for name in "AXX"] == [3, 2, 3]
    berserk = {"rule": "to hit", "kind": "'Mech", "modifier": -2, "attacks": "physical"}
    fight = Fight([unit("A", 5, 4)], [unit("X", 5, 5)], rules=[berserk])
    assert [fight.step(X=order).need for order in ("attack A", "melee A")] == [3, 1]


def test_the_withdrawal_roll_gets_easier_until_it_is_certain(dice):
    rule = {"rule": "withdrawal roll", "side": CLAN, "edge": "east", "from_turn": 2}
    dice(2, 3, 4, 5, 6)
    fight = Fight([unit("A", 1, 1)], [unit("X", 30, 5)], rules=[rule]).step(6, X="exit; hold fire")
    assert fight.balks == [Balk.NO_WAY_OUT]
    assert fight.step(X="exit")["X"]["exited"]
    assert [(each.need, each.is_allowed) for each in fight.events(WithdrawalRolled)] == [
        (n, n == 6) for n in range(1, 7)
    ]
    dice(2, 2)
    assert Fight([unit("A", 1, 1)], [unit("X", 30, 5)], rules=[rule]).step(3, X="exit; hold fire")["X"]["exited"]


@pytest.mark.parametrize(
    ("row", "order", "has_left"), [(4, "exit", True), (5, "exit", False), (6, "exit; sprint", True)]
)
def test_stepping_off_the_map_costs_a_point(row, order, has_left):
    fight = Fight([unit("A", 5, row)], rules=[{"rule": "exit", "side": IS, "edge": "north"}])
    assert fight.step(A=order)["A"]["exited"] == has_left


@pytest.mark.parametrize(("toughness", "classic", "sides"), [(3, 15, 30), (1, 10, 30), (3, 10, 30)])
def test_prior_damage_is_thirty_classic_points_to_a_printed_one_and_a_die_rounds_it(dice, toughness, classic, sides):
    rule = {"rule": "prior damage", "side": IS, "points": classic}

    def damage():
        return Fight([unit("A", 1, 1)], rules=[rule], options={"toughness": toughness})["A"]["damage"]

    assert every_throw(dice, 1, sides, damage).mean() * 30 == classic * toughness


def test_prior_damage_rolls_its_dice_and_destroys_nothing(dice):
    rule = {"rule": "prior damage", "side": IS, "points": "2d6-1", "times": 10}

    def damage():
        return Fight([unit("A", 1, 1, PROTO)], rules=[rule], options={"toughness": 3})["A"]["damage"]

    assert same_odds(every_throw(dice, 2, 6, damage), (2 @ icepool.d6 - 1).map(lambda points: min(points, 8)))


@pytest.mark.parametrize(("specials", "damage"), [("", [3, 6, 8]), ("ENE", [3, 6, 9])])
def test_ammunition_runs_short(dice, specials, damage):
    dice(*([] if specials else [4]), then=HIT)
    rule = {"rule": "ammunition", "side": IS, "attacks": "6 - 1D6"}
    fight = Fight([unit("A", 5, 4, card(specials=specials))], [unit("X", 5, 6)], rules=[rule])
    assert [fight.step(A="attack X")["X"]["damage"] for _ in range(3)] == damage


def test_a_faulty_arm_needs_more_for_its_share(dice):
    rule = {"rule": "faulty weapons", "unit": "A", "percent": 50, "modifier": 2}

    def fight():
        return Fight([unit("A", 5, 4, card(damage="5/5/0"), skills=6)], [unit("X", 5, 6, SQUAD)], rules=[rule])

    exact = (2 @ icepool.d6).map(lambda total: 5 if total >= 8 else 3 if total >= 6 else 0)
    assert same_odds(every_throw(dice, 2, 6, lambda: fight().step(A="attack X")["X"]["damage"]), exact)


def test_at_night_only_a_searchlight_cancels_the_dark(dice):
    def needs(lit, **orders):
        first = [unit(name, n, 4, searchlight=name in lit) for n, name in enumerate("AB", 4)]
        fight = Fight(first, [unit("X", 5, 6, searchlight="X" in lit)], rules=[{"rule": "night"}]).step(**orders)
        return [sum(dict(each.modifiers).values()) for each in fight.last(AttackRolled)]

    assert [needs(lit, B="-") for lit in ("", "A", "B", "X")] == [[5], [5], [3], [3]]
    assert needs("A", A="-", B="-") == [3, 3]


CONSOLES = {"rule": "consoles", "side": CLAN, "hexes": {"A": [5, 5]}}


def test_a_console_takes_a_whole_turn_beside_it():
    fight = Fight(
        [unit("A", 5, 2, SQUAD)], [unit("X", 5, 6)], rules=[CONSOLES], endings=[{"when": [{"destroyed": "console"}]}]
    )
    order = "move to 5,4; attack 5,5"
    assert (fight.step(A=order, X="attack 5,5").balks, fight.outcome) in [
        ([Balk.NOT_AT_THE_CONSOLE, Balk.STRUCTURE_SPARED], None),
        ([Balk.STRUCTURE_SPARED, Balk.NOT_AT_THE_CONSOLE], None),
    ]
    assert (fight.step(A=order).attacks, fight.outcome.reason) == ([], "every console is destroyed")


def test_a_statue_is_woods_that_cannot_be_entered_until_it_is_shot_to_rubble(dice):
    rule = {"rule": "statues", "side": CLAN, "classic_points": 20, "hexes": [[1, 3]]}
    gunner = card(damage="1/1/1")
    fight = Fight([unit("A", 1, 1, gunner)], [unit("X", 1, 4)], column(*"...."), [rule], options={"toughness": 3})
    assert fight.step(A="attack X").need == 4
    assert fight.step(X="attack 1,3").balks == [Balk.STRUCTURE_SPARED]
    fight.step(A="attack 0103")
    assert fight.step(A="attack X").need == 4
    fight.step(A="attack 1,3")
    assert fight.step(A="attack X").need == 3
    assert fight.step(A="move to 1,3; hold fire").at("A") == (1, 3)


def town(kind, height=2):
    return [{"rule": "buildings", "buildings": [{"class": kind, "height": height, "position": [1, 3]}]}]


def test_a_building_blocks_sight_and_costs_more_to_enter():
    rows = column(*"." * 9)
    assert Fight([unit("A", 1, 1)], [unit("X", 1, 5)], rows, town("light")).step(A="attack X").need is Balk.OUT_OF_SIGHT
    for kind, row in (("light", 5), ("medium", 4), ("heavy", 3)):
        assert (
            Fight([unit("A", 1, 2)], [unit("X", 1, 9)], rows, town(kind)).step(A="move to 1,8; hold fire").at("A")[1]
            == row
        )


def test_a_building_takes_part_of_each_hit_until_it_falls_on_its_tenant(dice):
    dice(then=HIT)
    fight = Fight([unit("A", 1, 1)], [unit("X", 1, 3)], column(*"..."), town("medium", height=4))
    assert [fight.step(A="attack X")["X"]["damage"] for _ in range(3)] == [2, 2 + 2 + 4, 11]


def test_in_a_separate_air_battle_neither_kind_attacks_the_other(dice):
    dice(then=NO_CRITICAL)
    fight = Fight([unit("A", 5, 4)], [unit("F", 5, 6, FIGHTER)], rules=[{"rule": "separate air battle"}])
    assert (fight.step(A="attack F", F="move to 5,1").attacks, fight.balks) == ([], [Balk.SEPARATE_BATTLE])
