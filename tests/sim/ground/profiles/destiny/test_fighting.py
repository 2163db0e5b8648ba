"""Moving, seeing, hitting and hurting under MechWarrior: Destiny."""

import icepool
import pytest

from sim import Battle
from sim.ground.events import Balk, Moved
from sim.ground.profiles.destiny import events
from sim.ground.profiles.destiny.events import Check
from sim.ground.profiles.destiny.hardware import Location
from sim.ground.profiles.destiny.odds import chance_to_win
from tests.destinykit import (
    CRITICAL,
    HEAD,
    HIT,
    MISS,
    NO_CRITICAL,
    RIGHT_ARM,
    RIGHT_LEG,
    TORSO,
    Skirmish,
    gun,
    machine,
    mech,
    tank,
)
from tests.groundkit import column
from tests.kit import every_throw, same_odds

pytestmark = pytest.mark.usefixtures("dice")
TWO_DICE = 2 @ icepool.d6


def duel(own=None, its=None, between="..", terrain=".", facing=None, pilots=("green", "green"), **keys):
    """A stands at the south end of a column, and B north of it."""
    rows, last = column(".", terrain, *between, "."), len(between) + 3
    return Skirmish(
        [machine("A", 1, last, own, pilot=pilots[0])],
        [machine("B", 1, 2, its, facing, pilot=pilots[1])],
        rows=rows,
        **keys,
    )


def hit(dice, *faces, damage=3, weapon=None, **keys):
    fight = duel(mech(weapon or gun(damage)), **keys)
    dice(*HIT, *faces)
    return fight.step(A="attack B")


def left(fight, location):
    number = [each.location for each in fight.scenario.cards[1].sections].index(location)
    section, (armour, structure) = fight.scenario.cards[1].sections[number], fight.state("B").lost[number]
    return section.armour - armour, section.structure - structure


@pytest.mark.parametrize(
    ("design", "path", "hexes"),
    [
        (mech(), "." * 9, 6),
        (mech(movement=1), "." * 9, 3),
        (mech(), "w" * 9, 3),
        (mech(), "h" * 9, 2),
        (mech(), "rs" + "." * 7, 4),
        (mech(), [".1", ".2", ".3", ".2", ".1", *"...."], 6),
        (mech(), [".2"] * 9, 4),
        (mech(), [".", ".3", *"......."], 1),
        (tank(), [".", ".2", *"......."], 1),
        (mech(jump=True), ["h", ".9", *"hhhhhhh"], 6),
    ],
)
def test_movement_points_are_three_times_movement(design, path, hexes):
    fight = Skirmish([machine("A", 1, 11, design)], [machine("B", 1, 1)], rows=column(".", *path[::-1], "."))
    assert 11 - fight.step(A="move to 1,2; hold fire").at("A")[1] == hexes


@pytest.mark.parametrize(
    ("distance", "modifier"), [(1, 3), (2, 2), (4, 2), (5, 1), (11, 1), (12, 0), (22, 0), (23, None)]
)
def test_the_four_range_bands(distance, modifier):
    fight = duel(mech(gun(range="3/2/1/0")), between="." * (distance - 1)).step(A="attack B")
    assert fight.modifier == (Balk.OUT_OF_RANGE if modifier is None else 4 + modifier)


@pytest.mark.parametrize(
    ("case", "modifier"),
    [
        ({"pilots": ("regular", "green")}, 1),
        ({"own": mech(movement=4)}, 2),
        ({"its": mech(movement=3)}, -1),
        ({"facing": 0}, 1),
        ({"facing": 1}, 1),
        ({"facing": 2}, 0),
        ({"terrain": "w"}, -1),
        ({"terrain": "h", "between": "w."}, -3),
    ],
)
def test_modifiers_to_hit(case, modifier):
    assert duel(**case).step(A="attack B").modifier == 4 + modifier


def test_heat_a_jump_and_a_helpless_target_count():
    assert duel().set("A", heat=2).step(A="attack B").modifier == 4 - 1 - 1  # and it is slower
    assert duel().suffer("B", is_shut_down=True).step(A="attack B").modifier == 4 + 2 + 2
    fight = duel(its=mech(jump=True, dissipation=1)).step(B="jump to 1,1; hold fire")
    assert [fight.step(A="attack B").modifier for _ in range(2)] == [4 - 1, 4]


@pytest.mark.parametrize(
    ("between", "its", "is_seen"),
    [
        ("w.", mech(), True),
        ("wh", mech(), False),
        ("w.", tank(), False),
        ([".1", "."], mech(), True),
        ([".2", "."], mech(), False),
        ([".1", "."], tank(), False),
        ("l.", mech(), False),
    ],
)
def test_what_blocks_sight(between, its, is_seen):
    assert duel(its=its, between=between).step(A="attack B").balks == [Balk.OUT_OF_SIGHT] * (not is_seen)


@pytest.mark.parametrize(("spot", "is_seen"), [((12, 9), True), ((12, 10), True), ((11, 11), False), ((10, 12), False)])
def test_a_unit_sees_only_in_its_front_half(spot, is_seen):
    fight = Skirmish([machine("A", 10, 10)], [machine("B", *spot)]).step(A="face north; attack B")
    assert fight.balks == [Balk.OUT_OF_ARC] * (not is_seen)


@pytest.mark.parametrize("is_static", [False, True])
def test_the_opposed_roll_has_exact_odds_and_the_attacker_wins_a_tie(dice, is_static):
    fight = duel(pilots=("green", "regular"), options={"static_defence": is_static})
    start, exact = fight.battle.record, (7 if is_static else TWO_DICE) + 5 <= TWO_DICE + 4

    def is_hit():
        battle = Battle.resume(start, orders=fight.plans)
        return next(event.is_hit for event in battle.step({"A": "attack B"}) if isinstance(event, events.RollOpposed))

    assert same_odds(every_throw(dice, 2 if is_static else 4, 6, is_hit), exact)
    assert chance_to_win(-1, is_static) == pytest.approx(float(exact.probability(True)))


def test_missile_dice_add_a_face_of_three_or_less_up_to_the_most(dice):
    def damage(a, b):
        return hit(dice, a, b, *TORSO * 3, weapon=gun(1, missile_dice=2, most=5))["B"]["damage"]

    missile = icepool.d6.map(lambda face: face if face <= 3 else 0)
    assert same_odds(icepool.map(damage, icepool.d6, icepool.d6), (1 + 2 @ missile).clip(0, 5))
    assert [
        e.location for e in hit(dice, 2, *RIGHT_ARM, *RIGHT_LEG, weapon=gun(1, missile_dice=1)).last(events.LocationHit)
    ] == [Location.RIGHT_ARM, Location.RIGHT_LEG]


@pytest.mark.parametrize(
    ("its", "rows", "critical"),
    [
        (
            mech(),
            "torso, right arm, right arm, right leg, torso, torso, torso, left leg, left arm, left arm, head",
            [2],
        ),
        (
            tank(),
            "front, rear, front, right side, right side, front, left side, left side, turret, turret, turret",
            [2, 12],
        ),
        (
            tank(structure="2/2/2/0"),
            "front, rear, front, right side, right side, front, left side, left side, front, front, front",
            [2, 12],
        ),
    ],
)
def test_hit_locations(dice, its, rows, critical):
    fights = {total: hit(dice, total // 2, total - total // 2, damage=1, its=its) for total in range(2, 13)}
    assert ", ".join(fight.last(events.LocationHit)[0].location.word for fight in fights.values()) == rows
    assert [total for total, fight in fights.items() if fight.last(events.FaultRolled)] == critical


def test_damage_takes_armour_then_structure_and_then_goes_inward(dice):
    assert left(hit(dice, *RIGHT_ARM, *NO_CRITICAL, damage=5), Location.RIGHT_ARM) == (0, 2)
    fight = hit(dice, *RIGHT_ARM, damage=9)
    assert (left(fight, Location.RIGHT_ARM), left(fight, Location.TORSO), fight["B"]["damage"]) == ((0, 0), (8, 6), 9)
    assert [
        hit(dice, *where, damage=points)["B"]["status"] for where, points in ((TORSO, 15), (TORSO, 16), (HEAD, 4))
    ] == ["active", "destroyed", "destroyed"]


def test_a_lost_leg_cuts_movement_to_one_and_a_lost_arm_takes_its_guns(dice):
    its = mech(gun(7, at="RA, LA"), gun(2, at="RA"), movement=3)
    assert hit(dice, *RIGHT_LEG, damage=9, its=its).battle.view("North").own[0].speed == 3
    fight = hit(dice, *RIGHT_ARM, damage=7, its=its)
    dice(*HIT, *TORSO, *HIT)
    assert (fight.step(B="attack A")["A"]["damage"], len(fight.last(events.RollOpposed))) == (4, 1)


@pytest.mark.parametrize(("has_rear", "facing", "torso"), [(False, 0, (4, 6)), (True, 3, (4, 6)), (True, 0, (10, 4))])
def test_rear_armour_is_an_option(dice, has_rear, facing, torso):
    assert (
        left(
            hit(dice, *TORSO, *NO_CRITICAL, damage=6, facing=facing, options={"rear_armour": has_rear}), Location.TORSO
        )
        == torso
    )


@pytest.mark.parametrize(
    ("where", "damage", "has_ammunition", "faults"),
    [
        (TORSO, 11, True, "ammunition weapon gyro gyro engine engine"),
        (TORSO, 11, False, "weapon weapon gyro gyro engine engine"),
        (RIGHT_ARM, 5, True, "ammunition weapon weapon weapon weapon weapon"),
        (RIGHT_LEG, 6, True, "ammunition movement movement movement movement movement"),
    ],
)
def test_the_critical_tables(dice, where, damage, has_ammunition, faults):
    its = mech(*(gun(at=at, ammunition=has_ammunition) for at in ("T", "RA", "RL")))
    fights = [hit(dice, *where, *CRITICAL, face, damage=damage, its=its) for face in range(1, 7)]
    assert " ".join(fight.last(events.FaultRolled)[0].fault.word for fight in fights) == faults
    assert (fights[0]["B"]["status"] == "destroyed") == (has_ammunition and where == TORSO)
    assert bool(fights[0].last(events.LocationLost)) == (where != TORSO)
    assert hit(dice, *where, *NO_CRITICAL, damage=damage, its=its).last(events.FaultRolled)[0].fault.word == "nothing"


def test_gyro_engine_and_leg_hits(dice):
    fight = hit(dice, *TORSO, *CRITICAL, 3, damage=11)
    dice(*MISS)
    assert fight.step(A="attack B").last(events.RollOpposed)[0].against == 12 + 4 - 2
    assert fight.suffer("B", gyro_hits=2).step(B="move to 1,1").balks == [Balk.CANNOT_MOVE]
    assert hit(dice, *RIGHT_LEG, *CRITICAL, 2, damage=6).battle.view("North").own[0].speed == 3
    assert hit(dice, *TORSO, *CRITICAL, 5, damage=11)["B"]["heat"] == 1
    fight = duel(mech(gun(11))).suffer("B", engine_hits=1)
    dice(*HIT, *TORSO, *CRITICAL, 5)
    assert fight.step(A="attack B")["B"]["status"] == "destroyed"


@pytest.mark.parametrize(("earlier", "need"), [(0, 5), (1, 7), (2, 10), (3, None)])
def test_head_hits(dice, earlier, need):
    for total in (need - 1, need) if need else (12,):
        fight = duel(mech(gun(1))).suffer("B", head_hits=earlier)
        dice(*HIT, *HEAD, total // 2, total - total // 2)
        assert fight.step(A="attack B").state("B").word == (
            "destroyed" if not need else "active" if total == need else "unconscious"
        )


@pytest.mark.parametrize(("pilot", "checks"), [("green", 1), ("regular", 2)])
def test_edge_rolls_a_failed_check_again(dice, pilot, checks):
    fight = hit(dice, *HEAD, 1, 1, 6, 6, damage=1, pilots=("green", pilot))
    assert [each.is_passed for each in fight.last(events.CheckRolled)][:checks] == [False, True][:checks]
    assert len(fight.last(events.EdgeSpent)) == checks - 1


def test_a_veteran_has_two_points_of_edge_for_heavy_shots_that_miss(dice):
    fight = Skirmish(
        [machine("A", 5, 9, mech(gun(4)), pilot="veteran"), machine("G", 1, 30, pilot="green")], [machine("B", 5, 5)]
    )
    rolls = []
    for _ in range(3):
        dice(*MISS)
        rolls.append(len(fight.step(A="attack B").last(events.RollOpposed)))
    assert (rolls, fight.modifier) == ([2, 2, 1], 6)


@pytest.mark.parametrize(
    ("own", "lost", "damage"), [(mech(tons=50), {}, 4), (mech(tons=50), {"left leg": 9}, 2), (tank(tons=50), {}, 4)]
)
def test_a_kick_a_punch_and_a_ram(dice, own, lost, damage):
    fight = Skirmish([machine("A", 5, 6, own, **({"damage": lost} if lost else {}))], [machine("B", 5, 5)])
    dice(*HIT, *TORSO)
    assert fight.step(A="melee B")["B"]["damage"] == damage


@pytest.mark.parametrize(
    ("order", "groups", "heat"), [("overheat 0", 1, 0), ("fire at will", 2, 1), ("overheat 2", 3, 2)]
)
def test_it_fires_as_much_as_the_heat_allowed(dice, order, groups, heat):
    fight = duel(mech(gun(heat=2), gun(2, heat=1), gun(1, heat=1), dissipation=2))
    dice(then=MISS)
    assert (len(fight.step(A=order).last(events.RollOpposed)), fight["A"]["heat"]) == (groups, heat)


def test_a_jump_builds_heat_and_heat_slows():
    fight = Skirmish([machine("A", 5, 20, mech(jump=True))], [machine("B", 1, 1)]).step(A="jump to 5,18; hold fire")
    assert (fight["A"]["heat"], fight.battle.view("South").own[0].speed) == (1, 3)


@pytest.mark.parametrize(
    ("heat", "is_off", "faces", "word"),
    [
        (2, False, (), "active"),
        (3, False, (4, 4), "active"),
        (3, False, (4, 3), "shut down"),
        (4, False, (4, 4, 4, 4), "active"),
        (4, False, (4, 4, 4, 3), "destroyed"),
        (5, False, (6, 6), "shut down"),
        (2, True, (), "active"),
        (3, True, (4, 4), "active"),
        (3, True, (4, 3), "shut down"),
        (4, True, (6, 6), "shut down"),
    ],
)
def test_the_heat_scale(dice, heat, is_off, faces, word):
    fight = duel(mech(gun(ammunition=True))).set("A", heat=heat).suffer("A", is_shut_down=is_off)
    dice(*faces)
    assert fight.step().state("A").word == word


def test_heat_explodes_no_laser():
    assert [each.check for each in duel().set("A", heat=4).step().last(events.CheckRolled)] == [Check.SHUTDOWN]


def test_the_sides_alternate_clockwise_from_the_winner_of_the_initiative(dice):
    forces = [[machine(f"{side}{n}", 5 * (1 + "SNW".index(side)), 5 * n) for n in (1, 2)] for side in "SNW"]
    fight = Skirmish(*forces, special_rules=[], orders="all: move to 29,1; hold fire")
    dice(1, 1, 6, 6, 2, 2)
    assert [
        fight.scenario.units[each.unit].name for each in fight.step(S2="move to 29,1; hold fire; first").last(Moved)
    ] == [
        "N1",
        "S2",
        "W1",
        "N2",
        "S1",
        "W2",
    ]
