"""Attacks, damage, criticals, heat and fighters."""

import icepool
import pytest

from sim.ground.events import Balk, InitiativeRolled, Moved
from sim.ground.profile import Blow
from sim.ground.profiles.strike.cards import points_at
from sim.ground.profiles.strike.events import AttackRolled, Critical, CriticalRolled, Engaged
from tests.groundkit import (
    FIGHTER,
    HIT,
    MISS,
    NO_CRITICAL,
    PLATOON,
    PROTO,
    SQUAD,
    TANK,
    Fight,
    card,
    column,
    rider,
    unit,
)
from tests.kit import every_throw, same_odds

JUMPER = card(move="12j")  # TMM 2


def duel(a=None, b=None, gap=3, own=None, its=None, **keys):
    return Fight([unit("A", 5, 2, a, **own or {})], [unit("B", 5, 2 + gap, b, **its or {})], **keys)


@pytest.mark.parametrize(("gap", "need", "damage"), [(3, 3, 3), (4, 5, 2), (12, 5, 2), (13, 7, 1), (21, 7, 1)])
def test_range(dice, gap, need, damage):
    dice(*HIT)
    fight = duel(gap=gap).step(A="attack B")
    assert (fight.need, fight["B"]["damage"]) == (need, damage)


@pytest.mark.parametrize(
    ("fight", "a", "b", "need"),
    [
        (lambda: duel(gap=22), "", "", Balk.OUT_OF_RANGE),
        (lambda: duel(card(damage="3/0/0"), gap=4), "", "", Balk.OUT_OF_RANGE),
        (duel, "move to 5,3", "", 4),
        (lambda: duel(JUMPER), "jump to 5,3", "", 6),
        (lambda: duel(SQUAD), "jump to 5,3", "", 4),
        (lambda: duel(SQUAD), "", "", 4),
        (lambda: duel(b=JUMPER), "", "move to 5,4", 5),
        (lambda: duel(b=JUMPER), "", "jump to 5,4", 6),
        (lambda: duel(b=JUMPER | {"specials": "JMPW1"}), "", "jump to 5,4", 5),
        (lambda: duel(b=JUMPER | {"specials": "JMPS1"}), "", "jump to 5,4", 7),
        (lambda: duel(b=JUMPER, its={"heat": 2}), "", "move to 5,4", 4),
        (lambda: duel(its={"heat": 4}), "", "", -1),
        (lambda: duel(its={"criticals": ["immobilised"]}), "", "", -1),
        (lambda: duel(b=PROTO), "", "", 4),
        (lambda: duel(b=SQUAD), "", "", 4),
        (lambda: duel(b=SQUAD | {"specials": "STL"}), "", "", 5),
        (lambda: duel(b=card(specials="STL")), "", "", 3),
        (lambda: duel(b=card(specials="STL"), gap=13), "", "", 9),
        (lambda: duel(own={"heat": 2}), "", "", 5),
        (lambda: duel(own={"criticals": ["fire control"] * 2}), "", "", 7),
        (lambda: duel(own={"criticals": ["fire control"] * 5}), "", "", Balk.CANNOT_HIT),
        (lambda: duel(own={"skills": "3/2"}), "", "", 1),
        (duel, "face north", "", Balk.OUT_OF_ARC),
        (duel, "face north-east", "", 3),
        (lambda: duel(card(specials="QUAD")), "face south-east", "", Balk.OUT_OF_ARC),
        (lambda: duel(card(specials="REAR1/1/-")), "face north", "", 4),
        (lambda: duel(TANK | {"specials": "TUR(2/2/0,IF1)"}), "face north", "", 3),
        (lambda: duel(PLATOON), "face north", "", 4),
    ],
)
def test_the_number_needed(fight, a, b, need):
    result = fight().step(A=f"{a}; attack B", B=f"{b}; hold fire").need
    assert (result, type(result)) == (need, type(need))


@pytest.mark.parametrize(("hexes", "need"), [(". . w w", 4), (". w . .", 3), (". . .1 .", 4), (". . .1 w", 5)])
def test_woods_count_once_and_cover_once(hexes, need):
    assert Fight([unit("A", 1, 1)], [unit("B", 1, 4)], column(*hexes.split())).step(A="attack B").need == need


@pytest.mark.parametrize(
    ("inches", "tmm"), [(4, 0), (6, 1), (8, 1), (10, 2), (12, 2), (14, 3), (18, 3), (20, 4), (36, 5)]
)
def test_the_target_modifier_follows_the_cards_move(inches, tmm):
    assert duel(b=card(move=str(inches))).step(A="attack B", B="move to 5,4; hold fire").need == 3 + tmm


def test_points_follow_skill():
    assert [
        points_at(7, 3),
        points_at(8, 3),
        points_at(13, 2),
        points_at(14, 5),
        points_at(15, 6),
        points_at(1, 8),
    ] == [*(8, 10, 19, 13, 11, 1)]


def test_minimal_damage_has_its_exact_odds(dice):
    def damage():
        return duel(card(damage="0*/0/0"), SQUAD, own={"skills": 7}).step(A="attack B")["B"]["damage"]

    exact = icepool.map(lambda total, die: int(total >= 7 and die >= 4), 2 @ icepool.d6, icepool.d6)
    assert same_odds(every_throw(dice, 3, 6, damage), exact)


@pytest.mark.parametrize(
    ("a", "b", "order", "damage"),
    [
        (card(), card(), "face south", 4),
        (card(), card(), "face south-east", 3),
        (card(), SQUAD, "face south", 3),
        (card(specials="SRM1/1"), card(specials="AMS"), "-", 2),
        (card(specials="SRM1/1"), card(specials="AMS"), "face south", 4),
        (card(specials="IF1", damage="1/1/1"), card(specials="AMS"), "-", 1),
        (card(), card(specials="AMS"), "-", 3),
        (card(specials="HT1/-/-"), SQUAD, "-", 4),
    ],
)
def test_damage(dice, a, b, order, damage):
    dice(*HIT)
    assert duel(a, b).step(A="attack B", B=f"{order}; hold fire")["B"]["damage"] == damage


def test_a_unit_killed_this_turn_still_fires_and_if_both_fall_it_is_a_draw(dice):
    dice(*HIT, *HIT)
    fight = duel(own={"damage": 29}, its={"damage": 29}).step(A="attack B", B="attack A")
    assert (fight["A"]["status"], fight["B"]["status"], fight.outcome.winner) == ("destroyed", "destroyed", None)


def test_the_loser_of_the_initiative_moves_and_fires_first():
    for seed in range(6):
        fight = duel(seed=seed).step(A="move to 5,3; attack B", B="move to 5,6; attack A")
        (initiative,) = fight.last(InitiativeRolled)
        assert initiative.totals == (sum(initiative.dice[-4:-2]), sum(initiative.dice[-2:]))
        assert initiative.totals[initiative.side] > initiative.totals[1 - initiative.side]
        assert fight.last(Moved)[0].unit == fight.last(AttackRolled)[0].unit == 1 - initiative.side


def test_with_no_order_it_fires_at_what_it_can_hurt_most_and_not_at_the_doomed(dice):
    dice(*HIT)
    enemies = [unit("Whole", 5, 4), unit("Weak", 6, 4, damage=27)]
    fight = Fight([unit("A", 5, 2), unit("B", 6, 2)], enemies).step(A="-", B="-")
    assert fight.attacks == [("A", "Weak"), ("B", "Whole")]


def test_a_list_of_targets_falls_through_and_an_impossible_one_is_reported():
    fight = Fight([unit("A", 5, 2)], [unit("Near", 5, 4), unit("Proto", 6, 6, PROTO), unit("Far", 30, 30)])
    assert (fight.step(A="attack Far or any protomech").attacks, fight.balks) == ([("A", "Proto")], [])
    assert (fight.step(A="attack nearest").attacks, fight.balks) == ([("A", "Near")], [])
    assert (len(fight.step(A="attack Far").attacks), fight.balks) == (1, [Balk.OUT_OF_RANGE])


TABLES = {
    "mech": "ammunition, engine, fire control, -, weapon, movement, weapon, -, fire control, engine, destroyed",
    "protomech": "weapon, weapon, fire control, movement, -, movement, -, movement, destroyed, weapon, weapon",
    "vehicle": "ammunition, crew stunned, fire control, fire control, -, -, -, weapon, weapon, crew killed, engine",
}


def pierced(dice, design, total, *then, **its):
    """After a hit for 3 on a unit with no armour, and a critical roll."""
    dice(*HIT, total // 2, total - total // 2, *then)
    return duel(b=design | {"armour": 0, "structure": 20}, its=its).step(A="attack B")


@pytest.mark.parametrize("kind", TABLES)
def test_the_critical_tables(dice, kind):
    results = [pierced(dice, card(kind), total).last(CriticalRolled)[0].result.word for total in range(2, 13)]
    assert ", ".join(results).replace("no effect", "-") == TABLES[kind]


@pytest.mark.parametrize(
    ("specials", "total", "had", "status", "damage"),
    [
        ("", 2, [], "destroyed", 3),
        ("CASE", 2, [], "active", 4),
        ("ENE", 2, [], "active", 3),
        ("", 3, [], "active", 3),
        ("", 3, ["engine"], "destroyed", 3),
        ("", 6, ["weapon"] * 4, "active", 4),  # it can have no effect
        ("", 7, ["movement"] * 3, "active", 4),
    ],
)
def test_what_a_critical_does(dice, specials, total, had, status, damage):
    fight = pierced(dice, card(specials=specials), total, *NO_CRITICAL, criticals=had)
    assert (fight["B"]["status"], fight["B"]["damage"]) == (status, damage)


def test_armour_stops_criticals_but_a_natural_12_rolls_one_and_troops_take_none(dice):
    for faces, design, rolls in ((HIT, card(), 0), ((6, 6), card(), 1), ((6, 6), SQUAD | {"armour": 0}, 0)):
        dice(*faces, *NO_CRITICAL)
        assert len(duel(b=design).step(A="attack B").last(CriticalRolled)) == rolls


def test_a_critical_waits_for_the_end_phase_and_then_lowers_damage_and_move(dice):
    dice(*HIT, 3, 3, *HIT)
    fight = duel(b=card(armour=0, move="10")).step(A="attack B", B="attack A")
    assert fight["A"]["damage"] == 3
    dice(*HIT, 3, 4, *HIT)
    assert fight.step(A="attack B", B="attack A")["A"]["damage"] == 5
    assert fight.step(B="move to 5,20; hold fire").at("B") == (5, 7)


@pytest.mark.parametrize(
    ("drive", "faces", "far"),
    [("t", (4, 4), 6), ("t", (4, 5), 5), ("w", (4, 4), 5), ("t", (5, 6), 3), ("t", (6, 6), 0)],
)
def test_a_hit_on_a_vehicle_rolls_for_its_drive(dice, drive, faces, far):
    dice(*HIT, *faces)
    fight = duel(b=card("vehicle", move=f"12{drive}")).step(A="attack B")
    assert fight.step(B="move to 5,20; hold fire").at("B") == (5, 5 + far)


def test_a_stunned_crew_loses_one_turn(dice):
    fight = pierced(dice, TANK, 3)
    dice(*HIT, 3, 4)
    assert (fight.step(A="attack B", B="move to 5,9").at("B"), fight.attacks) == ((5, 5), [("A", "B")])
    assert fight.step(B="move to 5,9").at("B") == (5, 9)


def test_overheating_adds_damage_and_heat_which_only_rest_clears(dice):
    dice(*HIT)
    fight = duel(card(overheat=2)).step(A="attack B; overheat 3")
    assert (fight["B"]["damage"], fight["A"]["heat"]) == (5, 2)
    assert (fight.step(A="move to 9,2; attack B").at("A")[0], fight["A"]["heat"]) == (7, 2)
    assert fight.step(A="attack B; overheat 2")["A"]["heat"] == 4
    assert (fight.step(A="move to 5,2; attack B").attacks, fight.at("A")[0], fight["A"]["heat"]) == ([], 7, 0)


@pytest.mark.parametrize(("specials", "damage"), [("", 1), ("OVL", 3)])
def test_overheating_at_long_range_needs_ovl(dice, specials, damage):
    dice(*HIT)
    assert duel(card(overheat=2, specials=specials), gap=13).step(A="attack B; heat 2")["B"]["damage"] == damage


def test_water_cools_and_engine_hits_and_flamers_heat(dice):
    wading = Fight([unit("A", 1, 1, heat=2)], [unit("B", 1, 3)], column("s", ".", "."))
    assert wading.step(A="attack B")["A"]["heat"] == 1
    assert duel(own={"criticals": "engine"}).step(2, A="attack B")["A"]["heat"] == 2
    dice(then=HIT)
    flamers = [unit(f"F{n}", n, 2, SQUAD | {"specials": "HT1/-/-"}) for n in (4, 5, 6)]
    assert Fight(flamers, [unit("B", 5, 4)], orders=("all: attack B", "all: hold fire")).step()["B"]["heat"] == 2


def test_indirect_fire_needs_a_spotter(dice):
    rows, launcher = [". .", ".3 .3", ". .", ". ."], card(specials="IF2")
    assert Fight([unit("A", 1, 1, launcher)], [unit("B", 1, 4)], rows).step(A="attack B").need is Balk.OUT_OF_SIGHT
    for order, need in (("hold fire", 4), ("attack B", 5)):
        dice(*(MISS if need == 5 else ()), *HIT)
        fight = Fight([unit("S", 2, 4), unit("A", 1, 1, launcher)], [unit("B", 1, 4)], rows).step(A="attack B", S=order)
        assert (fight.need, fight["B"]["damage"], fight.last(AttackRolled)[-1].blow) == (need, 2, Blow.INDIRECT)


@pytest.mark.parametrize(("specials", "damage"), [("", 4), ("ECM", 3)])
def test_a_narc_beacon_guides_later_missiles_unless_it_is_jammed(dice, specials, damage):
    dice(*MISS, *HIT, *HIT)
    fight = duel(card(specials="SNARC, SRM1/1"), card(specials=specials)).step(2, A="attack B")
    assert fight["B"]["damage"] == damage


@pytest.mark.parametrize(
    ("design", "own", "order", "faces", "need", "dealt", "taken"),
    [
        (card(), {}, "move to 5,4; melee B", HIT, 4, 2, 0),
        (card(specials="MEL"), {"criticals": "fire control"}, "move to 5,4; melee B", HIT, 4, 3, 0),
        (card(specials="TSM"), {"heat": 1}, "move to 5,4; melee B", HIT, 4, 3, 0),
        (JUMPER, {}, "charge B", HIT, 5, 3, 2),
        (JUMPER, {}, "charge B", MISS, 5, 0, 0),
        (JUMPER, {}, "death from above B", HIT + NO_CRITICAL, 7, 4, 2),
        (JUMPER, {}, "death from above B", MISS, 7, 0, 3),
        (SQUAD, {}, "move to 5,4; melee B", HIT + NO_CRITICAL, 5, 2, 0),
        (PLATOON, {}, "move to 5,4; melee B", HIT + NO_CRITICAL, 8, 1, 0),
    ],
)
def test_physical_attacks(dice, design, own, order, faces, need, dealt, taken):
    dice(*faces)
    fight = Fight([unit("B", 5, 5, card(size=3))], [unit("A", 5, 2, design, **own)])
    assert (fight.step(A=order).need, fight["B"]["damage"], fight["A"]["damage"]) == (need, dealt, taken)
    assert len(fight.last(CriticalRolled)) == (len(faces) == 4)


def test_what_stops_a_physical_attack():
    assert duel().step(A="melee B").balks == [Balk.NOT_ADJACENT]
    assert duel(TANK, gap=1).step(A="melee B").balks == [Balk.NO_PHYSICAL_ATTACK]
    carrier = [unit("B", 5, 3, card(specials="OMNI")), rider("R", "B")]
    assert Fight([unit("A", 5, 2, SQUAD)], carrier).step(A="melee B").need == 8


def test_a_charge_is_only_on_a_unit_that_has_moved_and_one_to_a_target(dice):
    assert duel().step(A="charge B").balks == [Balk.TARGET_YET_TO_MOVE]
    chargers = [unit("B", 5, 5), unit("C", 6, 5)]
    assert Fight([unit("A", 5, 2)], chargers).step(B="charge A", C="charge A").balks == [Balk.ALREADY_CHARGED]


@pytest.mark.parametrize(
    ("rolls", "needs", "damage"),
    [((3, 3, 3, 3), [6, 6], (4, 4)), ((3, 3, 3, 2), [4, 7], (1, 5)), ((3, 2, 3, 2), [], (0, 0))],
)
def test_two_fighters_roll_for_the_tail(dice, rolls, needs, damage):
    dice(*rolls, then=HIT)
    fight = duel(FIGHTER, FIGHTER).step(A="attack B", B="attack A")
    assert [sum(dict(each.modifiers).values()) for each in fight.last(AttackRolled)] == needs
    assert ((fight["A"]["damage"], fight["B"]["damage"]), len(fight.last(Engaged))) == (damage, 1)


def test_air_range_is_the_gap_between_tracks_and_a_band_for_each_step_of_altitude(dice):
    dice(then=HIT)
    assert duel(FIGHTER, FIGHTER, gap=10).step(A="attack B").need == 8
    assert duel(FIGHTER, FIGHTER, gap=10).step(A="move to 5,14; attack B").need == 6
    assert duel(FIGHTER, FIGHTER).step(A="climb; attack B").need == 8


def test_a_fighter_strikes_and_bombs_only_along_its_track(dice):
    assert duel(FIGHTER).step(A="move to 9,2; attack B").need is Balk.OUT_OF_RANGE
    dice(*HIT)
    fight = duel(FIGHTER).step(A="move to 5,9; attack B")
    assert (fight.need, fight["B"]["damage"]) == (7, 3)  # at middle altitude, which is medium range
    dice(*HIT)
    fight = duel(FIGHTER, own={"bombs": 1}).step(A="move to 5,9; attack B")
    assert (fight.need, fight["B"]["damage"]) == (4, 2)
    assert fight.step(A="move to 5,1; attack B").need == 7


@pytest.mark.parametrize(("faces", "damage"), [((3, 2), 1), ((2, 2), 0)])
def test_flak_tells_on_a_near_miss(dice, faces, damage):
    dice(*faces, *HIT)
    fight = duel(card(specials="FLK1/1/1"), FIGHTER).step(A="attack B")
    assert (fight.need, fight["B"]["damage"]) == (7, damage)


def test_a_hit_past_its_threshold_rolls_a_critical_and_a_fighter_that_loses_control_low_crashes(dice):
    dice(*HIT, 3, 4, *MISS)
    fight = duel(b=FIGHTER | {"armour": 3}, its={"altitude": "low"}, options={"toughness": 3}).step(A="attack B")
    assert [each.result for each in fight.last(CriticalRolled)] == [Critical.NO_EFFECT]
    assert fight["B"]["status"] == "destroyed"


@pytest.mark.parametrize(("criticals", "damage"), [([], 4), (["engine"], 2), (["engine", "weapon"], 1)])
def test_an_engine_hit_halves_a_vehicles_rear_fire_too(dice, criticals, damage):
    tank = card("vehicle", move="8t", damage="4/4/4", specials="REAR4/4/-")
    dice(*HIT)
    fight = Fight([unit("A", 5, 5, tank, facing="north", criticals=criticals)], [unit("B", 5, 7)])
    assert fight.step(A="hold; face north; attack B")["B"]["damage"] == damage
