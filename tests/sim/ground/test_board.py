"""Hexes, movement and sight."""

import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.ground.events import Balk, Gait, Moved
from sim.ground.rules.sight import Eyes, Optics
from sim.ground.state.grid import STEPS, centre_of, hex_at, length, lines_along, place_of, within
from tests.groundkit import IS, PLATOON, PROTO, SQUAD, TANK, Fight, card, column, ground, rider, unit

places = st.tuples(st.integers(1, 60), st.integers(1, 60))


def test_even_columns_sit_half_a_hex_lower():
    assert [place_of(hex_at(3, 5) + step) for step in STEPS] == [(3, 4), (4, 4), (4, 5), (3, 6), (2, 5), (2, 4)]
    assert [place_of(hex_at(4, 5) + step) for step in STEPS] == [(4, 4), (5, 5), (5, 6), (4, 6), (3, 6), (3, 5)]
    assert [len(within(radius)) for radius in (1, 2, 3)] == [6, 18, 36]


@given(places, places)
def test_a_line_has_every_hex_that_it_passes_through(a, b):
    start, end = hex_at(*a), hex_at(*b)
    lines = [{start, end, *(start + step for step in line)} for line in lines_along(end - start)]
    (x, y), (to_x, to_y), here = centre_of(start), centre_of(end), start
    for part in range(400):
        point = x + (to_x - x) * part / 400, y + (to_y - y) * part / 400
        near = sorted((math.dist(point, centre_of(spot)), spot) for spot in (here, *(here + step for step in STEPS)))
        here = near[0][1]
        assert near[1][0] - near[0][0] < 1e-9 or all(here in line for line in lines)
    assert all(length(end - start) < len(line) <= 2 * length(end - start) + 1 for line in lines)


def reached(design, *hexes, order="move to 1,{last}"):
    """The row to which it gets down a corridor, from row 1."""
    rows = [f"{each} # ." for each in (".", *hexes)]
    fight = Fight([unit("A", 1, 1, design)], [unit("Far", 3, len(rows))], rows)
    return fight.step(A=order.format(last=len(rows))).at("A")[1] - 1


@pytest.mark.parametrize(
    ("design", "hexes", "far"),
    [
        (card(), ". . . . . .", 4),
        (card(), "w h . . .", 2),
        (card(), "r x . . .", 2),
        (card(), "s . . .", 1),  # 1, 1 for the water and 1 down to its bed; then 2 to climb out
        (card(move="20"), "s d . .", 2),  # 3, and 5
        (card(), ".1 .1 .1 .1", 3),
        (card(), ".2 .2 .2", 2),
        (card(), ".3 .3", 0),
        (card(move="2"), "w w", 1),  # the least move
        (PROTO, ".2 .2", 0),
        (PROTO, ".1 .1 .1 .1", 3),
        (PLATOON, "w h w w", 3),
        (PLATOON, ".1 .1", 1),
        (PLATOON, "s .", 0),
        (TANK, "w w .", 2),
        (TANK, "s .", 0),
        (card("vehicle", move="8w"), "w .", 0),
        (card("vehicle", move="8w"), "r .", 0),
        (card("vehicle", move="8h"), "s d s . .", 4),
        (card("vehicle", move="8h"), "w .", 0),
        (card(), "# .", 0),
    ],
)
def test_the_cost_of_terrain(design, hexes, far):
    assert reached(design, *hexes.split()) == far


@pytest.mark.parametrize(("design", "far"), [(TANK, 6), (card("vehicle", move="8h"), 5), (card(), 5)])
def test_tracks_and_wheels_gain_a_hex_on_a_road(design, far):
    assert Fight([unit("A", 1, 1, design)], [unit("B", 1, 9)], column(*"=" * 9)).step(A="move to 1,8").at("A") == (
        1,
        far,
    )


def test_a_sprint_is_half_as_far_again_rounded_up_and_has_no_attack():
    fight = Fight([unit("A", 1, 1, card(move="10"))], [unit("B", 1, 12)]).step(A="sprint to 1,11; attack B")
    assert (fight.at("A"), fight.balks, fight.attacks) == ((1, 9), [Balk.SPRINTED], [])


@pytest.mark.parametrize(("hexes", "far"), [("d h .4 . .", 4), ("d .5 . . .", 0), (". # . . .", 1), (". . . d .", 3)])
def test_a_jump_clears_as_many_levels_as_it_is_long(hexes, far):
    jumper = card("battle armour", move="8j")
    assert reached(jumper, *hexes.split(), order="jump to 1,5") == far


def test_no_unit_jumps_out_of_water():
    fight = Fight([unit("A", 1, 1, card(move="8j"))], [unit("B", 1, 7)], column("s", *"." * 6)).step(A="jump to 1,5")
    assert (fight.balks, fight.last(Moved)[0].gait) == ([Balk.CANNOT_JUMP], Gait.WALK)


def test_friends_are_passed_through_but_enemies_are_not_and_no_two_share_a_hex():
    rows = column(*"." * 8)
    assert Fight([unit("A", 1, 1), unit("F", 1, 2)], [unit("B", 1, 8)], rows).step(A="move to 1,4").at("A") == (1, 4)
    assert Fight([unit("A", 1, 1), unit("F", 1, 5)], [unit("B", 1, 8)], rows).step(A="move to 1,5").at("A") == (1, 4)
    assert Fight([unit("A", 1, 1)], [unit("B", 1, 3)], rows).step(A="move to 1,5").at("A") == (1, 2)


def test_a_far_goal_is_reached_the_long_way_round():
    rows = [". . . . .", ". # # # .", ". # . # .", ". # . # .", ". . . # .", "# # # # ."]
    fight = Fight([unit("A", 3, 3)], [unit("B", 5, 6)], rows, orders=("A: move to 3,1; hold fire", "all: hold fire"))
    assert fight.step(3).at("A") == (3, 1)


def test_a_side_with_twice_as_many_moves_two_at_a_time(dice):
    first, second = [unit(f"A{n}", n, 1) for n in range(1, 6)], [unit(f"B{n}", n, 20) for n in (1, 2)]
    fight = Fight(first, second, orders=("all: move to 15,10; hold fire",) * 2).step()
    assert [fight.scenario.units[each.unit].side for each in fight.last(Moved)] == [0, 0, 1, 0, 0, 0, 1]


def test_a_unit_enters_on_its_turn_and_pays_for_the_first_hex():
    late = unit("A", 5, 1, arrival_turn=2)
    fight = Fight([late], deployments=({"enter": True, "edge": "north"}, {}), orders=("all: move to 9,20", "all: hold"))
    assert fight.step()["A"]["status"] == "waiting"
    assert fight.step().at("A")[1] == 4


def look(*hexes, heights=(2, 2)):
    """From the first to the last."""
    board = ground([unit("A", 3, 1)], [unit("B", 3, 2)], [f"{each} . ." for each in hexes]).stages[0].board
    return Eyes(board, Optics(3)).look(hex_at(1, 1), heights[0], hex_at(1, len(hexes)), heights[1])


@pytest.mark.parametrize(
    ("hexes", "heights", "sight"),
    [
        (". . .", (2, 2), (0, False)),
        (". . .2 . .", (2, 2), None),
        (". . .1 . .", (2, 2), (0, False)),
        (". . .1 . .", (1, 1), None),
        (".1 . .2 . .", (2, 2), (0, False)),  # it is not as high as both
        (".1 . . .2 .", (2, 2), None),  # but here it is beside the lower
        (". . . .1 .", (2, 2), (0, True)),
        (".1 . . .1 .", (2, 2), (0, False)),  # the attacker is higher
        (". . . .1 .", (2, 1), None),
        (". . w w .", (2, 2), (2, False)),
        (". w . . .", (2, 2), (0, False)),  # beside the attacker
        (". w w w .", (2, 2), None),
        (". . w w w", (2, 2), (3, False)),  # the target's own hex does not block
        (".3 . w w w . .3", (2, 2), (0, False)),
        (". . s", (2, 2), (0, True)),
        (". . d", (2, 2), None),
        ("d d d", (2, 2), (0, False)),
        (". # .", (2, 2), None),
    ],
)
def test_sight(hexes, heights, sight):
    assert look(*hexes.split(), heights=heights) == sight


@pytest.mark.parametrize("rows", [[". .2 .", ". . ."], [". . .", ". .2 ."]])
def test_along_a_hexside_the_target_picks_the_side(rows):
    board = ground([unit("A", 1, 1)], [unit("B", 3, 1)], rows).stages[0].board
    assert Eyes(board, Optics(3)).look(hex_at(1, 2), 2, hex_at(3, 2), 2) is None


@given(st.lists(st.sampled_from([".", ".", ".1", ".2", "w", "h1", "s", "d"]), min_size=25, max_size=25))
def test_if_one_sees_the_other_the_other_sees_it(hexes):
    rows = [" ".join([*hexes[start : start + 5], "."]) for start in range(0, 25, 5)]
    eyes = Eyes(ground([unit("A", 6, 1)], [unit("B", 6, 2)], rows).stages[0].board, Optics(3))
    for a, b in itertools.product([hex_at(1, 1), hex_at(2, 4)], eyes.board.cells):
        assert (eyes.look(a, 2, b, 1) is None) == (eyes.look(b, 1, a, 2) is None)


OMNI = card(specials="OMNI")


def test_a_squad_mounts_rides_and_gets_off_with_half_its_move():
    fight = Fight([unit("Omni", 5, 5, OMNI), unit("Squad", 5, 2, SQUAD)]).step(Squad="mount Omni", Omni="move to 5,9")
    assert (fight["Squad"]["status"], fight.at("Squad")) == ("carried", (5, 9))
    assert fight.step(Squad="move to 5,20").balks == [Balk.IS_RIDING]
    fight.step(Squad="dismount; move to 5,20", Omni="move to 5,13")
    assert (fight["Squad"]["status"], fight.at("Squad")) == ("active", (5, 14))


def test_mounting_costs_a_point_and_needs_an_omni_with_no_rider():
    fight = Fight([unit("Omni", 5, 5, OMNI), unit("Squad", 5, 1, SQUAD)]).step(Squad="mount Omni")
    assert (fight["Squad"]["status"], fight.at("Squad")) == ("active", (5, 4))
    for others in ([unit("Omni", 5, 5)], [unit("Omni", 5, 5, OMNI), rider("First", "Omni")]):
        assert Fight([*others, unit("Squad", 5, 4, SQUAD)]).step(Squad="mount Omni").balks == [Balk.CANNOT_RIDE]


@pytest.mark.parametrize(("face", "damage"), [(4, (3, 0)), (5, (0, 3))])
def test_a_hit_on_the_carrier_strikes_its_rider_on_a_5(dice, face, damage):
    fight = Fight([unit("A", 5, 3)], [unit("Omni", 5, 5, OMNI), rider("Squad", "Omni")])
    dice(6, 5, face)
    assert fight.step(A="attack Omni", Squad="attack A").attacks == [("A", "Omni")]
    assert (fight["Omni"]["damage"], fight["Squad"]["damage"]) == damage


def test_a_rider_gets_off_a_wreck_and_leaves_with_its_carrier(dice):
    fight = Fight([unit("A", 5, 3)], [unit("Omni", 5, 5, OMNI, damage=29), rider("Squad", "Omni")])
    dice(6, 5, 1)
    assert [fight.step(A="attack Omni")[name]["status"] for name in ("Omni", "Squad")] == ["destroyed", "active"]
    fight = Fight(
        [unit("Omni", 5, 2, OMNI), rider("Squad", "Omni")], rules=[{"rule": "exit", "side": IS, "edge": "north"}]
    )
    assert fight.step(Omni="exit")["Squad"]["exited"]
