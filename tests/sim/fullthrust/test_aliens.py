"""Fleet Book 2: the Kra'Vak and the Phalons."""

import icepool
import pytest

from render.text.report import battle_report
from sim import InputError, load_record, save_record
from sim.battle.verify import first_difference
from sim.fullthrust.events import BeamFired, BoltBurst, DefenceFired, FriendHit, SalvoLaunched, Shrouded, TorpedoFired
from sim.space.events import Refusal
from tests.kit import Case, every_throw, fleet_book, in_open_space, same_odds, ship

HOLD = "all: hold fire"
BEAM_DIE = icepool.Die([0, 0, 0, 1, 1, 2])


def duel(design, inches, target=None, options=None, **more):
    theirs = ship("Asama", inches, 0, target or fleet_book(), course=9)
    return in_open_space([ship("Variag", 0, 0, design, **more)], [theirs], **options or {})


def damage(scenario, first="", second=HOLD):
    return Case(scenario, first, second).step()["Asama"]["damage"]


def test_the_books_ships_cost_what_it_prints():
    guns = ["fire control", "K-1", "2 x K-3 F", "4 x scattergun"]
    vobok = fleet_book(*guns, mass=60, hull=18, thrust=6, advanced_drive=True)
    pulsers = ["2 x pulser all", "2 x pulser FP F FS", "pulser F", "class 3 plasma bolt launcher"]
    keraph = fleet_book("ADFC", "2 x fire control", "vapour shroud", *pulsers, mass=104, hull=20, armour=[8, 4])
    assert [unit.points for unit in duel(vobok, 9, keraph).units] == [238, 398]


@pytest.mark.parametrize(("is_advanced", "course"), [(True, 7), (False, 3)])
def test_an_advanced_drive_turns_with_all_its_thrust(is_advanced, course):
    case = Case(duel(fleet_book(advanced_drive=is_advanced), 99, speed=4), "Variag: S4").step()
    assert (case["Variag"]["course"], bool(case.refusals())) == (course, not is_advanced)


def test_under_vector_movement_it_thrusts_any_way_without_turning():
    case = Case(duel(fleet_book(advanced_drive=True), 99, options={"movement": "vector"}, course=12), "Variag: AD4/3")
    state = case.step().state("Variag")
    assert (state.x, state.y, state.course) == (pytest.approx(4), pytest.approx(0), 12)
    plain = Case(duel(fleet_book(), 99, options={"movement": "vector"}), "Variag: AD1/2").step()
    assert plain.refusals() == [Refusal.NO_ADVANCED_DRIVE]


@pytest.mark.parametrize(("inches", "need"), [(6, 2), (6.1, 3), (18, 4), (24, 5), (30, 6), (30.1, 7)])
@pytest.mark.parametrize("size", [1, 3, 6])
def test_k_gun_odds_whatever_the_screens(dice, size, inches, need):
    scenario = duel(fleet_book(f"class {size} K-gun"), inches, fleet_book("2 x screen"))
    hit = (icepool.d6 <= min(size, 5)).if_else(2 * size, size)
    assert same_odds(every_throw(dice, 2, 6, lambda: damage(scenario)), (icepool.d6 >= need).if_else(hit, 0))


def test_ten_piercing_points_against_two_layers_put_eight_on_the_hull(dice):
    dice(6, 1)
    state = Case(duel(fleet_book("K-5 F"), 3, fleet_book(armour=[8, 4])), "").step().state("Asama")
    assert (state.damage, state.armour_lost) == (8, 2)


@pytest.mark.parametrize(
    ("weapon", "faces", "layers", "hull"),
    [
        ("class 2 beam F", (6, 5, 1), [8, 4], 0),
        ("class 2 beam F", (6, 5, 1), [1, 1], 1),  # the outer layer, the inner and the hull
        ("class 1 beam", (6, 6, 4), [8, 4], 1),  # each reroll begins a layer deeper
        ("pulse torpedo F", (6, 5), [1, 8], 1),  # 3 on the outer layer, and 2 on the next
    ],
)
def test_layers_of_armour(dice, weapon, faces, layers, hull):
    dice(*faces)
    assert damage(duel(fleet_book(weapon), 3, fleet_book(armour=layers))) == hull


def test_an_mkp_fires_once_for_four_a_hit(dice):
    scenario = duel(fleet_book("MKP F"), 12, fleet_book("2 x screen", "K-1"))
    assert same_odds(every_throw(dice, 1, 6, lambda: damage(scenario)), 4 * BEAM_DIE)
    assert len(Case(scenario, "", HOLD).step(2).events(BeamFired)) == 1


def test_a_scattergun_fires_at_a_ship_only_by_order_and_needs_no_fire_control(dice):
    scenario = duel(fleet_book("scattergun"), 6, lost=["fire control"])
    assert same_odds(every_throw(dice, 1, 6, lambda: damage(scenario, "Variag: fire scatterguns at Asama")), BEAM_DIE)
    dice(then=(6,))
    assert damage(scenario) == 0


def salvo_at(target, *friends):
    theirs = [ship("Asama", 20, 0, target, course=9), *friends]
    scenario = in_open_space([ship("Variag", 0, 0, fleet_book("salvo rack"))], theirs)
    return Case(scenario, "Variag: fire salvos at Asama").step()


def test_a_scattergun_kills_its_face_in_missiles(dice):
    kills = every_throw(dice, 1, 6, lambda: salvo_at(fleet_book("scattergun")).events(DefenceFired)[0].kills)
    assert same_odds(kills, icepool.d6)


def test_it_guards_a_friend_without_an_adfc_and_hits_her_on_a_1(dice):
    dice()
    case = salvo_at(fleet_book(), ship("Guard", 25, 0, fleet_book("scattergun")))
    assert [(each.target, each.damage) for each in case.events(FriendHit)] == [(case.number("Asama"), 1)]


@pytest.mark.parametrize(
    ("setting", "counts"),
    [("close", [6, 0, 0, 0]), ("medium", [2, 2, 0, 0]), ("long", [1, 1, 1, 0]), (None, [2, 2, 0, 0])],
)
def test_a_pulser_is_set_before_the_battle(dice, setting, counts):
    dice()
    more = {"pulsers": setting} if setting else {}
    cases = [Case(duel(fleet_book("pulser F"), inches, **more), "").step() for inches in (12, 24, 36, 36.1)]
    assert [sum(len(shot.dice) for shot in case.events(BeamFired)) for case in cases] == counts


def test_each_pulser_may_have_its_own_setting_and_the_record_keeps_them(dice, tmp_path):
    dice()
    case = Case(duel(fleet_book("2 x pulser F"), 9, pulsers=["close", "long"]), "").step()
    assert sorted(len(shot.dice) for shot in case.events(BeamFired)) == [1, 6]
    save_record(case.battle.record, tmp_path / "r.json")
    assert first_difference(load_record(tmp_path / "r.json")) is None
    with pytest.raises(InputError, match="the design has 2"):
        duel(fleet_book("2 x pulser F"), 9, pulsers=["close", "long", "long"])


def test_a_pulser_that_defends_does_not_also_attack(dice):
    dice()
    scenario = in_open_space(
        [ship("Variag", 0, 0, fleet_book("salvo rack"))], [ship("Asama", 20, 0, fleet_book("pulser all"), course=9)]
    )
    case = Case(scenario, "Variag: fire salvos at Asama", "").step()
    assert (len(case.events(DefenceFired)), case.events(BeamFired)) == (1, [])


BOMBARD, BOLT = fleet_book("class 2 plasma bolt launcher"), "Variag: fire plasma bolts at Asama"


@pytest.mark.parametrize(
    ("systems", "order", "highest"),
    [([], HOLD, 6), (["screen"], HOLD, 5), (["2 x screen"], HOLD, 4), (["shroud"], "Asama: shroud", 4)],
)
def test_a_plasma_bolt_does_a_die_a_point_and_screens_cancel_the_high_faces(dice, systems, order, highest):
    scenario, die = duel(BOMBARD, 30, fleet_book(*systems)), icepool.d6.map(lambda face: face * (face <= highest))
    assert same_odds(every_throw(dice, 2, 6, lambda: damage(scenario, BOLT, order)), 2 @ die)


def test_it_fires_every_other_turn():
    case = Case(duel(BOMBARD, 20), BOLT).step(5)
    assert [any(isinstance(each, SalvoLaunched) for each in turn.events) for turn in case.battle.record.turns[1:]] == [
        *(True, False, True, False, True)
    ]


def test_it_bursts_on_friend_and_enemy_within_6(dice):
    dice(then=(3,))
    ours = [ship("Variag", 0, 0, BOMBARD), ship("Near", 20, 6, fleet_book()), ship("Clear", 20, -6.1, fleet_book())]
    case = Case(in_open_space(ours, [ship("Asama", 20, 0, fleet_book())]), BOLT).step()
    assert [case[name]["damage"] for name in ("Asama", "Near", "Clear")] == [6, 6, 0]


@pytest.mark.parametrize(("gun", "face", "left"), [("PDS", 6, 1), ("PDS", 5, 2), ("scattergun", 4, 1), ("K-1", 6, 2)])
def test_what_weakens_a_bolt(dice, gun, face, left):
    dice(face)
    assert Case(duel(BOMBARD, 20, fleet_book(gun)), BOLT).step().events(BoltBurst)[0].strength == left


@pytest.mark.parametrize(("weapon", "faces", "points"), [("class 2 beam F", (4, 5), 1), ("K-2 F", (6, 6), 2)])
def test_a_shroud_is_two_screens_against_beams_alone_and_its_ship_fires_nothing(dice, weapon, faces, points):
    dice(*faces)
    case = Case(duel(fleet_book(weapon), 3, fleet_book("shroud", "pulser all")), "", "Asama: shroud").step()
    assert (case["Asama"]["damage"], len(case.events(Shrouded))) == (points, 1)
    assert {shot.ship for shot in case.events(BeamFired | TorpedoFired)} == {0}


def test_only_a_ship_with_a_shroud_can_raise_one():
    assert Case(duel(fleet_book(), 9), "Variag: shroud").step().refusals() == [Refusal.NO_SHROUD]


def test_the_report_names_the_weapons():
    case = Case(duel(fleet_book("K-3 F", "PBL-2"), 20, fleet_book("pulser F")), "all: auto", "all: auto").step()
    text = "\n".join(line.plain for line in battle_report(case.battle.record, dice=True))
    assert all(words in text for words in ("class 3 K-gun", "plasma bolt", "pulser"))
