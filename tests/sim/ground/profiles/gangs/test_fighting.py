"""Activations, shooting, close combat, injuries and nerve."""

import icepool
import pytest

from sim.core.status import Status
from sim.ground.events import Balk, Moved
from sim.ground.profiles.gangs import events
from sim.ground.profiles.gangs.events import Trial
from sim.ground.profiles.gangs.odds import chance_to_hit
from tests.gangkit import FIRM, FLESH, OUT, SERIOUS, Brawl, fighter
from tests.groundkit import column
from tests.kit import same_odds

pytestmark = pytest.mark.usefixtures("dice")
SPARES = [fighter(f"Spare {n}", 42, 36 - n) for n in range(4)]  # too many for one loss to make the gang bottle out
STAYS_DOWN = 3


def facing(distance=10, weapon="lasgun", own=(), its=(), friends=(), **more):
    dogs = [fighter("B", 10, 5 + distance, stats=its, **more), *friends, *SPARES]
    return Brawl([fighter("A", 10, 5, [weapon] if isinstance(weapon, str | dict) else weapon, stats=own)], dogs)


def trials(fight, trial):
    return [(each.need, each.is_passed) for each in fight.last(events.Tested) if each.trial == trial]


def order_of_moves(fight):
    return "".join(fight.scenario.units[each.unit].name for each in fight.last(Moved))


def test_priority_is_rolled_and_changes_hands_on_a_tie(dice):
    fight, sides = facing(), []
    for faces in ((1, 1, 1, 2), (3, 3, 3, 3), (3, 3, 3, 3), (6, 6, 1, 1)):
        dice(*faces)
        sides.append(fight.step().ledger.priority)
    assert sides == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("kind", "rules", "order"),
    [
        ("ganger", [], "AXBYCDE"),
        ("champion", [], "ABXCYDE"),
        ("leader", [], "ABCXDYE"),
        ("leader", ["surprise attack"], "ABCDXEY"),
        ("ganger", ["surprise attack"], "AXBYCDE"),
    ],
)
def test_fighters_alternate_but_leaders_bring_a_group(dice, kind, rules, order):
    rats = [
        fighter("A", 10, 10, kind=kind),
        fighter("B", 10, 11),
        fighter("C", 10, 12),
        fighter("D", 10, 13),
        fighter("E", 10, 14),
    ]
    fight = Brawl(
        rats, [fighter("X", 30, 30), fighter("Y", 32, 30)], rules=rules, orders="all: move to 20,1; hold fire"
    )
    assert order_of_moves(fight.play(dice)) == order


@pytest.mark.parametrize(
    ("order", "row", "need"),
    [("hold", 5, 4 - 1 - 1), ("move to 10,30", 10, 4 - 1), ("sprint to 10,30", 15, Balk.SPRINTED)],
)
def test_two_actions_aim_and_shoot_or_move_and_shoot_or_move_twice(dice, order, row, need):
    fight = facing(16).play(dice, 1, A=f"{order}; attack B")
    assert (fight.at("A")[1], fight.need) == (row, need)


@pytest.mark.parametrize(
    ("weapon", "short", "long", "needs"),
    [
        ("autogun", 8, 24, (2, 3)),
        ("lasgun", 18, 24, (2, 3)),
        ("boltgun", 12, 24, (2, 3)),
        ("shotgun", 8, 16, (2, 3)),
        ("stub gun", 6, 12, (1, 3)),
        ("heavy stubber", 20, 30, (4, 5)),
    ],
)
def test_each_weapons_ranges_and_accuracy(dice, weapon, short, long, needs):
    found = [facing(distance, weapon).play(dice, 1, A="attack B").need for distance in (short, short + 1, long)]
    assert found == [*needs, needs[1]]
    assert weapon == "heavy stubber" or facing(long + 1, weapon).play(dice, A="attack B").need == Balk.OUT_OF_RANGE


def test_an_unwieldy_weapon_takes_both_actions(dice):
    assert facing(10, "heavy stubber").play(dice, A="move to 10,6; attack B").need == Balk.NO_ACTION_LEFT


@pytest.mark.parametrize(
    ("between", "need"),
    [
        ("....", 2),
        ("...r", 3),
        ("..rr", 4),
        ("r...", 2),
        (".#..", Balk.OUT_OF_SIGHT),
        ([".", ".3", ".", "."], Balk.OUT_OF_SIGHT),
    ],
)
def test_cover(dice, between, need):
    assert (
        Brawl([fighter("A", 1, 1)], [fighter("B", 1, 6)], rows=column(".", *between, "."))
        .play(dice, 1, A="attack B")
        .need
        == need
    )


def test_a_prone_target_is_harder_at_long_range_and_hidden_in_cover(dice):
    assert [facing(n).set("B", is_prone=True).play(dice, 1, A="attack B").need for n in (18, 19)] == [2, 4]
    fight = Brawl([fighter("A", 1, 1)], [fighter("B", 1, 5)], rows=column(*"...r.")).set("B", is_prone=True)
    assert fight.play(dice, A="attack B").need == Balk.LYING_LOW


def test_a_target_in_melee_is_harder_to_hit_and_is_not_pinned(dice):
    fight = Brawl([fighter("A", 10, 5), fighter("C", 11, 15)], [fighter("B", 10, 15)]).play(
        dice, 6, FIRM, 1, A="attack B"
    )
    assert (fight.need, fight.word("B")) == (3, "active")


@pytest.mark.parametrize(("skill", "accuracy"), [(4, 0), (3, 2), (5, -2), (5, -3)])
def test_the_exact_odds_of_a_hit(dice, skill, accuracy):
    gun, need = (
        {"name": "Gun", "credits": 0, "range": [20, 20], "accuracy": [accuracy, 0], "strength": 3},
        skill - accuracy - 1,
    )
    ours = icepool.map(
        lambda a, b: facing(10, gun, {"BS": skill}).play(dice, a, b, A="attack B").last(events.HitRolled)[0].hits,
        icepool.d6,
        icepool.d6,
    )
    exact = icepool.map(
        lambda a, b: int(a >= max(2, need) if need <= 6 else a == 6 and b >= skill), icepool.d6, icepool.d6
    )
    assert same_odds(ours, exact)
    assert chance_to_hit(skill, accuracy + 1) == pytest.approx(float(exact.mean()))


def test_the_firepower_die_gives_hits_and_calls_for_an_ammo_test(dice):
    fights = [facing(5, "autogun").play(dice, 6, face, then=(1,), A="attack B") for face in range(1, 7)]
    assert [fight.last(events.HitRolled)[0].hits for fight in fights] == [1, 1, 1, 2, 2, 3]
    assert [trials(fight, Trial.AMMO) for fight in fights] == [[(4, False)], [], [], [], [], []]
    assert facing(5, "heavy stubber").play(dice, 6, 4, 6, then=(1,), A="attack B").last(events.HitRolled)[0].hits == 5


@pytest.mark.parametrize(("weapon", "face", "empty"), [("autogun", 3, (0,)), ("autogun", 4, ()), ("lasgun", 1, ())])
def test_reloading(dice, weapon, face, empty):
    assert facing(5, weapon).set("A", empty=(0,)).play(dice, face, A="hold fire").state("A").empty == empty


def test_any_hit_pins_and_standing_up_takes_an_action(dice):
    fight = facing(10).play(dice, 6, FIRM, 1, A="attack B")
    assert fight.word("B") == "pinned"
    assert (fight.play(dice, 1, B="hold; attack A").need, fight.word("B")) == (4 - 1, "active")
    assert fight.set("B", is_prone=True).play(dice, B="sprint to 10,30; hold fire").at("B") == (10, 20)


@pytest.mark.parametrize(("strength", "toughness", "need"), [(6, 3, 2), (5, 3, 3), (3, 3, 4), (3, 5, 5), (3, 6, 6)])
def test_the_wound_table(dice, strength, toughness, need):
    gun = {"name": "Gun", "credits": 0, "range": [20, 20], "strength": strength}
    assert (
        facing(10, gun, its={"T": toughness}).play(dice, 6, FIRM, 1, A="attack B").last(events.WoundRolled)[0].need
        == need
    )


@pytest.mark.parametrize(
    ("armour", "weapon", "needs"),
    [("flak", "lasgun", [6]), ("mesh", "lasgun", [5]), ("carapace", "boltgun", [5]), ("flak", "boltgun", [])],
)
def test_saves(dice, armour, weapon, needs):
    fight = facing(10, weapon, its={"W": 5}, armour=armour).play(dice, 6, 2, 6, 6, A="attack B")
    assert (trials(fight, Trial.SAVE), bool(fight["B"]["damage"])) == ([(need, True) for need in needs], not needs)


def test_the_exact_odds_of_a_whole_shot(dice):
    """An aimed lasgun at long range: 3+ to hit, 4+ to wound, and then the injury die."""

    def result(hit, wound, injury):
        fight = (
            facing(20).play(dice, hit, FIRM, wound, injury, then=(STAYS_DOWN,), A="attack B")
            if hit > 2 and wound > 3
            else facing(20).play(dice, hit, FIRM, wound, A="attack B")
        )
        return fight.word("B") + " and hurt" * (fight.state("B").damage == 2)

    injury = icepool.Die({"pinned and hurt": 2, "seriously injured": 3, "out of action": 1})
    exact = icepool.Die([icepool.Die([injury, "pinned"])] * 2 + ["active"])
    assert same_odds(icepool.map(result, *[icepool.d6] * 3), exact)


@pytest.mark.parametrize(("wounds", "rolls"), [(3, 0), (2, 1), (1, 2)])
def test_an_injury_die_for_the_last_wound_and_each_point_beyond(dice, wounds, rolls):
    fight = facing(10, "boltgun", its={"W": wounds}).play(dice, 6, 2, 6, then=(FLESH,), A="attack B")
    assert (len(fight.last(events.InjuryRolled)), fight["B"]["damage"]) == (rolls, min(2, wounds) + rolls)


def test_flesh_wounds_lower_toughness_and_the_last_takes_a_fighter_out(dice):
    fight = facing(10, damage=3).play(dice, 6, FIRM, 2, FLESH, A="attack B")
    assert (fight.last(events.WoundRolled)[0].need, fight.word("B")) == (2, "out of action")


def test_knockback(dice):
    assert [facing(5, "shotgun").play(dice, face, FIRM, 1, A="attack B").at("B") for face in (2, 3)] == [
        (10, 10),
        (10, 11),
    ]


@pytest.mark.parametrize(("faces", "target"), [((3, 3), "N"), ((3, 4), "B")])
def test_passing_over_the_nearest_enemy_takes_a_cool_test(dice, faces, target):
    fight = facing(10, friends=[fighter("N", 14, 5)]).play(dice, *faces, 1, A="attack B")
    assert fight.last(events.HitRolled)[0].target == fight.number(target)


@pytest.mark.parametrize(("distance", "face", "fights"), [(7, 1, True), (8, 1, False), (9, 6, True), (10, 6, False)])
def test_a_charge_goes_move_plus_d3_and_then_fights(dice, distance, face, fights):
    fight = facing(distance).play(dice, face, then=(1,), A="charge B")
    assert [each.is_melee for each in fight.last(events.HitRolled)] == [True, True] * fights


@pytest.mark.parametrize(
    ("order", "distance", "weapons", "count"),
    [("melee B", 1, ["lasgun"], 2), ("charge B", 3, ["lasgun"], 3), ("melee B", 1, ["fighting knife", "stub gun"], 3)],
)
def test_the_dice_in_melee_and_striking_back(dice, order, distance, weapons, count):
    fight = facing(distance, weapons, {"A": 2}, {"T": 9}).play(dice, A=order)
    assert [(each.unit, each.hits) for each in fight.last(events.HitRolled)] == [(0, count), (1, 1)]


@pytest.mark.parametrize(("way", "need"), [("north", 4), ("south", 3)])
def test_a_knife_in_the_back_is_stronger(dice, way, need):
    assert (
        facing(1, "fighting knife", facing=way).play(dice, 6, then=(1,), A="melee B").last(events.WoundRolled)[0].need
        == need
    )


def test_the_seriously_injured_only_crawl_and_can_be_finished_off(dice):
    fight = facing(1).set("B", is_down=True, is_prone=True, damage=1)
    assert fight.play(dice, then=(STAYS_DOWN,), B="sprint to 10,30; fire at will").at("B") == (10, 8)
    assert fight.play(dice, A="move to 10,7; melee B").word("B") == "out of action"


def test_an_enemy_may_strike_at_one_that_leaves_a_melee(dice):
    assert [
        len(facing(1).play(dice, face, then=(1,), A="move to 10,1; hold fire").last(events.HitRolled))
        for face in (3, 4)
    ] == [0, 1]


@pytest.mark.parametrize(
    ("faces", "helpers", "word"),
    [
        ((FLESH,), [], "pinned"),
        ((SERIOUS,), [], "seriously injured"),
        ((OUT,), [], "out of action"),
        ((OUT, FLESH), [fighter("H", 10, 16)], "pinned"),
    ],
)
def test_recovery(dice, faces, helpers, word):
    fight = facing(10, friends=[*helpers, *(fighter(f"F{n}", 30, n) for n in range(1, 6))]).set(
        "B", is_down=True, is_prone=True, damage=1
    )
    assert fight.play(dice, 1, *faces).word("B") == word


@pytest.mark.parametrize(("rows", "needs"), [([18], [7]), ([19], []), ([18, 21], [6]), ([17, 18], [6, 6])])
def test_friends_within_3_inches_test_their_nerve(dice, rows, needs):
    fight = facing(10, friends=[fighter(f"F{row}", 10, row) for row in rows]).play(dice, 6, FIRM, 6, OUT, A="attack B")
    assert [need for need, _ in trials(fight, Trial.NERVE)] == needs


def test_a_broken_fighter_runs_at_once_and_on_each_activation_until_it_rallies(dice):
    fight = facing(10, friends=[fighter("F", 10, 16)]).play(
        dice, 6, FIRM, 6, OUT, 1, 1, 1, 2, then=(1,), A="attack B", F="attack A"
    )
    assert (
        [each.inches for each in fight.last(events.RunRolled)],
        fight.word("F"),
        len(fight.last(events.HitRolled)),
    ) == ([3, 2], "broken", 1)
    assert fight.state("F").range_to(fight.state("A")) == 11 + 3 + 2
    assert fight.play(dice, 1, 1, 1, 3, 4).word("F") == "active"


def test_a_broken_fighter_that_can_reach_an_edge_is_lost(dice):
    for faces, word, score in (((2, 2), "broken", 0), ((2, 3), "fled", 1)):
        fight = (
            Brawl([fighter("A", 20, 20)], [fighter("B", 5, 20), *SPARES])
            .set("B", is_broken=True)
            .play(dice, *faces, then=(1,))
        )
        assert (fight.word("B"), fight.points[0]) == (word, score)


def bottling(**keys):
    dogs = [
        fighter("L", 10, 10, kind="leader"),
        fighter("C", 30, 10, kind="champion"),
        fighter("X", 1, 1),
        fighter("Y", 3, 1),
    ]
    dogs += [fighter(name, x, y) for name, x, y in (("L12", 10, 22), ("L13", 10, 23), ("C6", 30, 16), ("C7", 30, 17))]
    fight = Brawl([fighter("A", 20, 35)], dogs, **keys)
    for name in ("X", "Y"):
        fight.set(name, status=Status.DESTROYED, on_field=False)
    return fight.set("C7", is_down=True, is_prone=True, damage=1)


@pytest.mark.parametrize(("face", "has_bottled"), [(5, False), (6, True)])
def test_a_bottle_test_fails_above_the_size_of_the_crew(dice, face, has_bottled):
    assert bottling().play(dice, face).ledger.sides[1].has_bottled == has_bottled


def test_a_bottled_gang_flees_unless_its_leaders_hold_it(dice):
    fight = bottling().play(dice, 6, 6, 6, 6, 6, then=(1,))
    assert [name for name in ("L", "C", "L12", "L13", "C6", "C7") if fight.word(name) == "fled"] == ["L13", "C7"]


def test_bottle_tests_can_be_put_off_and_a_pass_then_draws_a_card(dice):
    fight = bottling(
        rules=["tactics cards", {"rule": "late bottle tests", "after_round": 3}],
        camps=({}, {"set_aside": ["quick off the mark"] * 2}),
    )
    assert [len(fight.play(dice, then=(3,)).last(events.BottleRolled)) for _ in range(4)] == [0, 0, 0, 1]
    assert len(fight.ledger.sides[1].hand) == 3


def test_a_fighter_told_to_charge_its_opponent_just_fights(dice):
    fight = facing(1).play(dice, then=(1,), A="charge B")
    assert (fight.at("A"), fight.last(events.Tested), [len(each.dice) for each in fight.last(events.HitRolled)]) == (
        (10, 5),
        [],
        [1, 1],
    )
