"""Where the Fleet Book differs from 2nd edition."""

import math

import icepool
import pytest

from sim import InputError
from sim.core.dice import Dice
from sim.fullthrust.events import BeamFired, RepairTried, TorpedoFired
from sim.fullthrust.rules.arcs import arc_letters, arcs_toward
from sim.fullthrust.rules.armoury import PLAIN_BEAMS
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.hits import roll_beams
from sim.fullthrust.rules.hull import boxes_in_row, crew_left
from sim.fullthrust.rules.rows import MEAN_SCALE
from sim.fullthrust.rules.systems import Kind
from sim.space.events import Refusal
from tests.kit import Case, a_target, armed, fleet_book, in_open_space, ship

FB = Edition.FLEET_BOOK


def duel(first, inches, second=None, **keys):
    ships = [ship("A", 0, 0, first)], [ship("B", inches, 0, second or fleet_book(), course=9, **keys)]
    return Case(in_open_space(*ships), first="all: fire at will")


def design_of(table):
    return duel(table, 50).scenario.ships[0].design


@pytest.mark.parametrize(
    ("degrees", "letters"),
    [(0, "F"), (29, "F"), (31, "FS"), (89, "FS"), (91, "AS"), (151, "A"), (209, "A"), (211, "AP"), (329, "FP")],
)
def test_six_arcs(degrees, letters):
    angle = math.radians(degrees + 90)
    assert [arc_letters(1 << arc) for arc in arcs_toward(FB, 3, math.sin(angle), math.cos(angle))] == [[letters]] * 2


@pytest.mark.parametrize(("dx", "dy", "letters"), [(1, math.sqrt(3), {"F", "FS"}), (-5, 0, {"FP", "AP"})])
def test_a_boundary_has_an_arc_on_either_side(dx, dy, letters):
    assert {arc_letters(1 << arc)[0] for arc in arcs_toward(FB, 12, dx, dy)} == letters


@pytest.mark.parametrize(("inches", "count"), [(12, 4), (12.1, 3), (36, 2), (48, 1), (48.1, 0)])
def test_a_class_4_beam_loses_a_die_every_12(dice, inches, count):
    dice()
    assert sum(len(shot.dice) for shot in duel(fleet_book("class 4 beam F"), inches).step().events(BeamFired)) == count


@pytest.mark.parametrize(
    ("count", "screens", "faces", "damage"), [(3, 0, (1, 5, 6, 4), (3, 1)), (6, 2, (2, 3, 3, 4, 6, 6, 4, 6, 3), (2, 3))]
)
def test_the_books_examples_of_rerolls(dice, count, screens, faces, damage):
    dice(*faces)
    target = a_target()
    target.layers, target.layer_count = [99], 1
    assert roll_beams(Dice(), PLAIN_BEAMS[FB], target, count, screens, 0)[0] == sum(damage)
    assert (target.stopped, target.incoming) == damage


@pytest.mark.parametrize(("screens", "mean"), [(0, 0.800), (1, 0.633), (2, 0.467)])
def test_the_mean_with_rerolls(screens, mean):
    assert PLAIN_BEAMS[FB].means[screens] / MEAN_SCALE == pytest.approx(mean, abs=5e-4)
    unscreened = icepool.Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=12)
    assert float(unscreened.mean()) == pytest.approx(0.8)


def test_armour_goes_first_but_does_not_stop_rerolls(dice):
    dice(6, 4, 5)
    case = duel(fleet_book("class 2 beam F"), 10, fleet_book(armour=5)).step()
    assert (case["B"]["armour_lost"], case["B"]["damage"]) == (3, 1)


def test_damage_runs_on_from_the_last_armour_box(dice):
    dice(5, 5)
    case = duel(fleet_book("class 2 beam F"), 10, fleet_book(armour=5), armour_lost=4).step()
    assert (case["B"]["armour_lost"], case["B"]["damage"]) == (5, 1)


@pytest.mark.parametrize(("inches", "need"), [(6, 2), (12, 3), (18, 4), (24, 5), (30, 6)])
def test_torpedoes_put_half_on_armour(dice, inches, need):
    dice(need, 5)
    case = duel(fleet_book("pulse torpedo"), inches, fleet_book("screen", armour=9)).step()
    assert (case.events(TorpedoFired)[0].need, case["B"]["armour_lost"], case["B"]["damage"]) == (need, 3, 2)


def test_one_fire_control_serves_beams_and_torpedoes():
    case = duel(fleet_book("pulse torpedo", "class 1 beam"), 5).step()
    assert (len(case.events(TorpedoFired)), len(case.events(BeamFired))) == (1, 1)


@pytest.mark.parametrize(("hull", "rows"), [(15, [4, 4, 4, 3]), (2, [1, 1, 0, 0]), (27, [7, 7, 7, 6])])
def test_spare_boxes_go_in_the_upper_rows(hull, rows):
    assert [boxes_in_row(FB, hull, 4, row) for row in range(4)] == rows


def test_parties_are_lost_along_the_hull():
    assert design_of(fleet_book(mass=90, hull=27)).crew == 5
    assert design_of(fleet_book(mass=90, hull=27, merchant=True)).crew == 2
    assert [box for box in range(1, 28) if crew_left(5, 27, box) < crew_left(5, 27, box - 1)] == [6, 12, 18, 24, 27]


@pytest.mark.parametrize(("faces", "still_lost"), [((3, 2), []), ((4, 3), ["screen", "PDS"]), ((4, 1), ["screen"])])
def test_up_to_three_parties_make_one_roll(dice, faces, still_lost):
    dice(*faces)
    case = duel(fleet_book(), 90, fleet_book("screen", "PDS", mass=100), lost=["screen", "PDS"]).step()
    assert [(each.system, each.parties) for each in case.events(RepairTried)] == [(Kind.SCREEN, 3), (Kind.PDS, 2)]
    assert case.lost("B") == still_lost


@pytest.mark.parametrize(("thrust", "order", "is_legal"), [(5, "S2", True), (5, "S3", False), (1, "S1", True)])
def test_the_turn_limit_rounds_down(thrust, order, is_legal):
    case = duel(fleet_book(), 90, fleet_book(thrust=thrust), speed=4).step(B=order)
    assert case.refusals() == [Refusal.TURN_TOO_TIGHT] * (not is_legal)


@pytest.mark.parametrize(
    ("system", "points"),
    [
        *[("fire control", 4), ("ADFC", 8), ("PDS", 3), ("submunition pack", 3), ("class 1 beam", 3)],
        *[("class 2 beam FP F FS", 6), ("class 2 beam all", 9), ("class 3 beam F", 12), ("class 3 beam FP F FS", 18)],
        *[("class 4 beam F FS", 30), ("pulse torpedo FP F FS", 18), ("needle beam", 6), ("missile", 6)],
        *[("salvo launcher", 9), ("salvo rack", 12), ("ER salvo rack", 15), ("magazine 3", 18), ("ER magazine 3", 27)],
        *[("hangar", 27), ("minesweeper", 15), ("minelayer 4", 14), ("cargo hold 20", 0), ("screen", 30)],
        *[("fighter group", 45), ("interceptor group", 45), ("fast fighter group", 51), ("heavy fighter group", 57)],
        *[("attack group", 51), ("Long Range fighter group", 51), ("torpedo fighter group", 63)],
    ],
)
def test_prices(system, points):
    assert design_of(fleet_book(system)).points - design_of(fleet_book()).points == points


def test_a_whole_design():
    """Mass 30, hull 9 x 2, drives (7.5 rounds to 8, and 3) x 2, a screen of the least mass 3 x 3, a fire control."""
    design = design_of(fleet_book("screen", mass=30, thrust=5, hull=9, armour=1))
    assert (design.points, design.load) == (30 + 18 + 2 + 22 + 9 + 4, 9 + 1 + 11 + 3 + 1)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (fleet_book("class 4 beam all", mass=30, hull=9), "mass 37, but its mass is 30"),
        (fleet_book(hull=19), "needs 20"),
        (fleet_book("3 x screen"), "the most is 2"),
        (fleet_book("class 3 beam F A"), "side by side"),
        (fleet_book("class 3 beam"), "needs its arcs"),
        (fleet_book("pulse torpedo AP FP F FS"), "is 1, 2 or 3"),
        (fleet_book("magazine"), "how much it holds"),
        (fleet_book("A battery F"), "is of 2nd edition"),
        (fleet_book("attack torpedo group"), "two roles"),
        (armed("class 1 beam"), "is of the Fleet Book"),
        (armed() | {"armour": 2}, "only a Fleet Book design has armour"),
        (armed(), "do not mix"),
    ],
)
def test_illegal_designs(table, words):
    with pytest.raises(InputError, match=words):
        duel(table, 50)


def test_a_scenario_cannot_pick_an_edition_that_its_ships_are_not():
    with pytest.raises(InputError, match="is a 2nd edition one, and this is a Fleet Book battle"):
        in_open_space([ship("A", 0)], [ship("B", 50)], edition="Fleet Book")
