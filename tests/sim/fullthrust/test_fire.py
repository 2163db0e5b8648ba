import icepool
import pytest

from sim.core.dice import Dice
from sim.fullthrust.events import ArcSettled, BeamFired, TorpedoFired
from sim.fullthrust.rules.armoury import ARMOURY
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.hits import roll_beams
from sim.fullthrust.rules.rows import MEAN_SCALE
from sim.fullthrust.rules.systems import Kind
from sim.space.events import OrderRefused, Refusal
from tests.kit import CRUISER_SYSTEMS, Case, a_target, armed, every_throw, position, same_odds, ship

BEAM_DIE = [icepool.Die(faces) for faces in ([0, 0, 0, 1, 1, 2], [0, 0, 0, 0, 1, 2], [0, 0, 0, 0, 1, 1], [0] * 5 + [1])]


def range_of(weapons, *offsets, mass=100, screens=0, course=3, options=None, **more):
    """Variag, heading east, and targets T0, T1... at these offsets from her."""
    target = armed("C battery F", *["screen"] * screens)
    return position(
        [ship("Variag", 500, 0, armed(*weapons, mass=mass), course, **more)],
        [ship(f"T{n}", 500 + dx, dy, target) for n, (dx, dy) in enumerate(offsets)],
        options=options or {},
    )


def shots(scenario, order="fire at will"):
    return Case(scenario, f"Variag: {order}").step().events(BeamFired | TorpedoFired)


def targets(scenario, order="fire at will"):
    return [shot.target - 1 for shot in shots(scenario, order)]


@pytest.mark.parametrize(
    ("size", "dice_by_range"),
    [("A", [3, 3, 2, 2, 1, 1, 0]), ("B", [2, 2, 1, 1, 0, 0, 0]), ("C", [1, 1, 0, 0, 0, 0, 0])],
)
def test_beam_dice_by_range(size, dice_by_range):
    ranges = (0, 12, 12.01, 24, 24.01, 36, 36.01)
    fired = [shots(range_of([f"{size} battery F"], (inches, 0))) for inches in ranges]
    assert [sum(len(shot.dice) for shot in each) for each in fired] == dice_by_range


@pytest.mark.parametrize("screens", range(4))
def test_beam_odds(dice, screens):
    gun, target = ARMOURY[Edition.SECOND]["A battery"].gun, a_target()
    assert same_odds(
        every_throw(dice, 3, 6, lambda: roll_beams(Dice(), gun, target, 3, screens, 0)[0]), 3 @ BEAM_DIE[screens]
    )
    assert gun.weights[0] * gun.means[screens] == (3 @ BEAM_DIE[screens]).mean() * MEAN_SCALE
    scenario = range_of(["C battery F"], (5, 0), screens=screens)
    assert same_odds(every_throw(dice, 1, 6, lambda: Case(scenario, "").step()["T0"]["damage"]), BEAM_DIE[screens])


def test_the_rulebooks_example(dice):
    dice(1, 5, 6)
    assert Case(range_of(["A battery F", "B battery F"], (18, 0)), "").step()["T0"]["damage"] == 3


@pytest.mark.parametrize(
    ("ranges", "need"), [((0, 6), 3), ((6.01, 12), 4), ((12.01, 18), 5), ((18.01, 24), 6), ((24.01,), 7)]
)
def test_torpedo_odds_which_screens_do_not_change(dice, ranges, need):
    exact = (icepool.d6 >= need).if_else(icepool.d6, 0)
    for inches in ranges:
        scenario = range_of(["pulse torpedo F"], (inches, 0), screens=3)
        assert same_odds(every_throw(dice, 2, 6, lambda s=scenario: Case(s, "").step()["T0"]["damage"]), exact)
    gun = ARMOURY[Edition.SECOND]["pulse torpedo"].gun
    assert gun.weights[need - 3] * gun.means[0] == exact.mean() * MEAN_SCALE


@pytest.mark.parametrize(
    ("offsets", "arc"),
    [
        ([(5, 0), (5, 4.99), (5, -4.99)], "F"),
        ([(0, 5), (4.99, 5), (-4.99, 5)], "P"),
        ([(0, -5), (4.99, -5), (-4.99, -5)], "S"),
        ([(-5, 0), (-5, 4.99), (-5, -4.99)], "A"),
    ],
)
def test_a_target_lies_in_exactly_one_arc(offsets, arc):
    for offset in offsets:
        assert [each for each in "FPSA" if shots(range_of([f"C battery {each}"], offset))] == [arc]


def test_arcs_turn_with_the_ship():
    assert [course for course in range(1, 13) if shots(range_of(["C battery S"], (5, 0), course=course))] == [1, 11, 12]


def test_a_die_settles_a_boundary(dice):
    scenario = range_of(["C battery F", "B battery P"], (5, 5))
    weapons = every_throw(dice, 1, 6, lambda: tuple(shot.weapon for shot in shots(scenario)))
    assert dict(weapons.items()) == {(Kind.C_BATTERY,): 3, (Kind.B_BATTERY,): 3}
    assert len(Case(scenario, "").step().events(ArcSettled)) == 1


def test_aft_fire_can_be_banned_as_in_the_rulebook():
    assert shots(range_of(["C battery F A"], (-5, 0), options={"aft_fire": False})) == []


@pytest.mark.parametrize("lost", range(4))
def test_each_fire_control_allows_one_target(lost):
    weapons = [f"C battery {arc}" for arc in "FPSA"]
    scenario = range_of(weapons, (5, 0), (0, 5), (0, -5), (-5, 0), lost=["fire control"] * lost)
    assert len(set(targets(scenario))) == 3 - lost


@pytest.mark.parametrize(("lost", "beams"), [(2, 0), (1, 1)])
def test_two_tubes_share_a_fire_control_and_beams_need_another(lost, beams):
    fired = shots(range_of(["2 x pulse torpedo F", "C battery F"], (5, 0), lost=["fire control"] * lost))
    assert [type(shot) for shot in fired] == [TorpedoFired] * 2 + [BeamFired] * beams


def test_a_lost_weapon_does_not_fire():
    assert len(shots(range_of(["2 x C battery F"], (5, 0), lost=["C battery F"]))) == 1


def test_the_best_target_is_where_most_damage_is_expected_and_then_the_weakest():
    assert targets(range_of(["A battery F"], (30, 0), (10, 0), (20, 0))) == [1]
    scenario = position([ship("Variag", 500)], [ship("T0", 502), ship("T1", 510, damage=1), ship("T2", 503)])
    assert targets(scenario) == [1]


def test_a_named_target_gets_all_that_bears_and_the_rest_fire_at_will():
    assert targets(range_of(["A battery F", "C battery F"], (30, 0), (10, 0)), "fire at T0") == [0, 1]


@pytest.mark.parametrize(("inches", "target"), [(20, 0), (30, 1)])
def test_a_preferred_target_counts_double(inches, target):
    assert targets(range_of(["A battery F"], (inches, 0), (10, 0)), "prefer T0") == [target]


def test_an_impossible_target_is_reported_and_the_ship_fires_at_will():
    case = Case(range_of(["C battery F"], (-5, 0), (5, 0)), "Variag: fire at T0").step()
    assert [event.reason for event in case.events(OrderRefused)] == [Refusal.NOTHING_BEARS]
    assert [shot.target for shot in case.events(BeamFired)] == [2]


def test_holding_fire():
    assert shots(range_of(["C battery F"], (5, 0)), "hold fire") == []


def on_their_last_box(fire):
    variag, asama = ship("Variag", 500, damage=49), ship("Asama", 505, damage=49)
    return Case(position([variag], [asama], options={"fire": fire}), "", "")


def test_fire_is_simultaneous(dice):
    dice(6, 6)
    case = on_their_last_box("simultaneous").step()
    assert [(case[name]["status"], case[name]["damage"]) for name in ("Variag", "Asama")] == [("destroyed", 50)] * 2


@pytest.mark.parametrize(("initiative", "survivor"), [((5, 2), "Variag"), ((3, 3, 2, 5), "Asama")])
def test_under_alternating_fire_a_ship_can_die_before_it_shoots(dice, initiative, survivor):
    dice(*initiative, 6, 6)
    case = on_their_last_box("alternating").step()
    assert [name for name in ("Variag", "Asama") if case[name]["status"] == "active"] == [survivor]


def test_under_alternating_fire_the_sides_take_turns_and_checks_come_at_once(dice):
    dice(6, 1, 6, *[1] * CRUISER_SYSTEMS, 6)
    tsarist = [ship("First", 500), ship("Second", 500, 101)]
    nipponese = [ship("Strikes", 505, design="cruiser", damage=2), ship("Other", 506)]
    case = Case(position(tsarist, nipponese, options={"fire": "alternating"}), "", "").step()
    assert [(shot.ship, shot.target) for shot in case.events(BeamFired)] == [(0, 2), (3, 0), (1, 3)]
