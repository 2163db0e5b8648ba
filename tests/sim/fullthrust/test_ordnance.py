"""Needles, submunitions, missiles, salvos, point defence against them, and minelayers."""

import icepool
import pytest

from sim.fullthrust import events
from sim.fullthrust.rules.systems import Kind
from sim.space.events import Refusal
from tests.kit import Case, armed, every_throw, fleet_book, in_open_space, same_odds, ship

LAUNCHER = fleet_book("salvo launcher", "magazine 2")


def facing(first, inches, second=None, more=(), plan="all: hold fire", options=None, **keys):
    second = second or (fleet_book() if "hull" in first else armed())
    ships = [ship("A", 0, 0, first)], [ship("B", inches, 0, second, **{"course": 9} | keys), *more]
    return Case(in_open_space(*ships, **options or {}), first=plan)


@pytest.mark.parametrize(("inches", "face", "lost"), [(9, 6, ["screen"]), (9, 5, []), (9.1, 6, [])])
def test_a_needle_kills_the_named_system_on_a_six_and_for_good(dice, inches, face, lost):
    dice(face, then=(6,))
    case = facing(armed("needle beam"), inches, armed("screen")).step(A="fire at B; aim for screen").step(2)
    assert (case.lost("B"), case["B"]["damage"]) == (lost, 0)


@pytest.mark.parametrize(("face", "damage", "lost"), [(4, 0, []), (5, 1, []), (6, 1, ["drive"])])
def test_a_fleet_book_needle_also_pierces_armour(dice, face, damage, lost):
    dice(face)
    case = facing(fleet_book("needle beam"), 12, fleet_book(armour=4)).step(A="fire at B")
    assert (case["B"]["damage"], case.state("B").armour_lost, case.lost("B")) == (damage, 0, lost)


def test_a_needle_needs_a_fire_control_of_its_own():
    case = facing(fleet_book("needle beam", "class 2 beam F"), 5).step(A="fire at B")
    assert (len(case.events(events.BeamFired)), len(case.events(events.NeedleFired))) == (1, 0)


def test_a_needled_gun_still_fires_that_turn(dice):
    dice(6)
    case = facing(armed("needle beam"), 5, armed("C battery F")).step(A="fire at B; aim for beams", B="fire at A")
    assert (len(case.events(events.BeamFired)), case.lost("B")) == (1, ["C battery F"])


@pytest.mark.parametrize(("inches", "damage"), [(6, 3), (12, 2), (18, 1), (18.1, 0)])
def test_a_pack_fires_once_and_ignores_screens(dice, inches, damage):
    dice(then=(4,))
    case = facing(armed("submunition pack", "C battery A"), inches, armed("3 x screen")).step(
        2, A="fire submunitions at B"
    )
    assert case["B"]["damage"] == damage


def test_at_will_a_pack_waits_for_two_dice():
    shots = [
        facing(armed("submunition pack"), inches).step(A="fire at will").events(events.BeamFired) for inches in (12, 13)
    ]
    assert list(map(len, shots)) == [1, 0]


@pytest.mark.parametrize(("inches", "turn"), [(24, 1), (24.1, 2), (42, 2), (60, 3)])
def test_a_missile_flies_18_a_turn_and_strikes_within_6(dice, inches, turn):
    dice(3, 4)
    case = facing(armed("missile"), inches, armed("3 x screen")).step(A="fire missiles at B")
    while not case["B"]["damage"]:
        case.step()
    assert (case.battle.turn, case["B"]["damage"]) == (turn, 7)


def test_a_missile_runs_out_after_three_turns():
    case = facing(armed("missile", "A battery F"), 40, course=3, speed=10).step(A="fire missiles at B").step(2)
    assert (len(case.events(events.MissileFlown)), len(case.events(events.MissileLost))) == (3, 1)


def test_a_missile_leaves_on_the_ships_course_and_turns_two_points_at_most():
    first = [ship("A", 0, 0, armed("missile"), course=12)]
    flown = Case(in_open_space(first, [ship("B", 40, 12)])).step(A="fire missile at B").events(events.MissileFlown)[0]
    assert (flown.via_x, flown.via_y, flown.to_x, flown.to_y) == pytest.approx((0, 9, 7.794, 13.5), abs=1e-3)


def test_a_missile_cannot_attack_astern():
    case = facing(armed("missile"), -5).step(A="fire missiles at B")
    assert case.events(events.MissilesStruck) == []


@pytest.mark.parametrize(
    ("defence", "face", "hits"), [("PDAF", 5, 1), ("PDAF", 6, 0), ("ADAF", 6, 0), ("C battery F", 6, 0)]
)
def test_only_a_six_stops_a_missile(dice, defence, face, hits):
    dice(face)
    case = facing(armed("missile"), 20, armed(defence)).step(A="fire missiles at B")
    assert case.events(events.MissilesStruck)[0].hits == hits


def test_a_battery_that_fires_at_a_missile_gives_up_its_shot():
    case = facing(armed("missile"), 10, armed("C battery F")).step(A="fire missiles at B", B="fire at will")
    assert (len(case.events(events.DefenceFired)), len(case.events(events.BeamFired))) == (1, 0)


@pytest.mark.parametrize(
    ("face", "screens", "need"), [(2, 0, 0), (3, 0, 5), (4, 0, 5), (5, 0, 4), (5, 1, 5), (3, 1, 0)]
)
def test_an_emp_warhead(dice, face, screens, need):
    dice(face, 4)
    case = facing(armed("EMP missile"), 20, armed(*["screen"] * screens)).step(A="fire missiles at B")
    assert (case.events(events.PulseFelt)[0].need, case["B"]["damage"]) == (need, 0)
    assert case.lost("B") == ["drive"] * (need == 4)


@pytest.mark.parametrize(("face", "lost"), [(3, []), (4, ["FTL drive"])])
def test_a_needle_warhead(dice, face, lost):
    dice(2, face)
    case = facing(armed("needle missile"), 20).step(A="fire missiles at B; aim for FTL drive")
    assert (case["B"]["damage"], case.lost("B")) == (2, lost)


def test_the_books_example_of_a_salvo(dice):
    """Two class 1 beams roll 4 and 6, with a reroll of 2; five lock on, so four hit, for 3, 1, 3 and 6."""
    dice(4, 6, 2, 5, 3, 1, 3, 6)
    case = facing(LAUNCHER, 20, fleet_book("2 x class 1 beam", "screen", armour=4)).step(A="fire salvos at B")
    assert (case.events(events.MissilesStruck)[0].damage, case["B"]["armour_lost"], case["B"]["damage"]) == (13, 4, 9)


def test_the_odds_of_hits_through_one_pds(dice):
    def hits():
        return facing(LAUNCHER, 20, fleet_book("PDS")).step(A="fire salvos at B").events(events.MissilesStruck)[0].hits

    # After a 6 the second die is the reroll, and every later die shows 1.
    exact = icepool.map(lambda pds, second: 0 if pds == 6 else max(0, second - (pds >= 4)), icepool.d6, icepool.d6)
    assert same_odds(every_throw(dice, 2, 6, hits), exact)


@pytest.mark.parametrize(
    ("movement", "point", "targets"),
    [
        ("cinematic", "14,0", ["B"]),
        ("cinematic", "13.9,0", []),
        ("vector", "17,0", ["B"]),
        ("vector", "16.9,0", []),
        ("cinematic", "21,3", ["C"]),
    ],
)
def test_a_salvo_takes_the_nearest_within_its_radius(movement, point, targets):
    case = facing(LAUNCHER, 20, more=[ship("C", 22, 4, fleet_book())], options={"movement": movement})
    case.step(A=f"fire salvos at {point}")
    assert [case.scenario.units[each.target].name for each in case.events(events.MissilesStruck)] == targets


def test_a_salvo_is_laid_before_the_ships_move():
    case = facing(LAUNCHER, 20, fleet_book(thrust=8, hull=20), course=12, speed=4).step(A="fire salvos at B", B="+7")
    assert [(each.to_x, each.to_y) for each in case.events(events.SalvoLaunched)] == [(20, 4)]
    assert (len(case.events(events.MissileLost)), case["B"]["damage"]) == (1, 0)


@pytest.mark.parametrize(
    ("systems", "point", "lost", "fires"),
    [
        (["salvo rack"], "24,0", [], True),
        (["salvo rack"], "24.1,0", [], False),
        (["ER salvo rack"], "36,0", [], True),
        (["salvo launcher", "ER magazine 1"], "36,0", [], True),
        (["salvo launcher"], "10,0", [], False),
        (["salvo rack"], "-10,0", [], False),
        (["salvo rack"], "10,0", ["fire control"], False),
    ],
)
def test_what_a_salvo_needs(systems, point, lost, fires):
    ships = [ship("A", 0, 0, fleet_book(*systems), lost=lost)], [ship("B", 90, 0, fleet_book())]
    case = Case(in_open_space(*ships)).step(A=f"fire salvos at {point}")
    assert (len(case.events(events.SalvoLaunched)), case.refusals()) == (fires, [Refusal.NO_LAUNCHER] * (not fires))


def test_launchers_share_a_magazine_and_fire_once_a_turn():
    case = facing(fleet_book("2 x salvo launcher", "magazine 3", "class 1 beam"), 90, plan="A: fire salvos at 9,0")
    assert [len(case.step().events(events.SalvoLaunched)) for _ in range(3)] == [2, 3, 3]


def test_firing_at_will_spends_no_ordnance():
    case = facing(fleet_book("salvo rack", "missile"), 10).step(A="fire at B")
    assert case.state("A").loads == ()


@pytest.mark.parametrize(("systems", "gap", "guns"), [(["ADFC"], 6, 2), (["ADFC"], 6.1, 0), ([], 3, 0)])
def test_an_adfc_lets_pds_guard_a_friend(systems, gap, guns):
    escort = ship("C", 20 + gap, 0, fleet_book("2 x PDS", "class 1 beam", *systems))
    case = facing(LAUNCHER, 20, more=[escort]).step(A="fire salvos at B")
    assert [each.weapon for each in case.events(events.DefenceFired)] == [Kind.PDS] * guns


@pytest.mark.parametrize("controls", [1, 2])
def test_each_adfc_guards_one_friend(controls):
    friends = [ship("C", 20, 8, fleet_book()), ship("D", 22, 4, fleet_book("4 x PDS", f"{controls} x ADFC"))]
    first = [ship("A", 0, 0, LAUNCHER), ship("Z", 0, 8, LAUNCHER)]
    case = Case(in_open_space(first, [ship("B", 20, 0, fleet_book()), *friends]))
    case.step(A="fire salvos at B", Z="fire salvos at C")
    assert len({each.raider for each in case.events(events.DefenceFired)}) == controls


def test_a_layer_lays_one_a_turn_and_has_three():
    ships = [ship("A", 0, 0, armed("minelayer", "C battery F"), speed=4)], [ship("B", 0, 90)]
    case = Case(in_open_space(*ships), first="A: lay mines").step(4)
    assert [(mine.x, mine.y) for mine in case.battle.record.turns[-1].snapshot.mines_laid] == [(4, 0), (8, 0), (12, 0)]
    assert case.refusals() == [Refusal.NO_MINES]


def test_a_laid_mine_is_armed_from_the_next_turn():
    case = facing(armed("minelayer", "C battery F"), 2).step(A="lay mines")
    assert case.events(events.MineExploded) == []
    assert [each.ship for each in case.step().events(events.MineExploded)] == [case.number("B")]


@pytest.mark.parametrize("weapon", ["needle beam", "needle missile"])
def test_a_needle_goes_for_the_first_named_system_that_the_target_has(dice, weapon):
    dice(then=(6,))
    case = Case(in_open_space([ship("A", 0, 0, armed(weapon))], [ship("B", 8, 0, armed("minesweeper"))]))
    case.step(A="fire missiles at B; aim for screen then minesweeper then drive")
    assert case.lost("B") == ["minesweeper"]
