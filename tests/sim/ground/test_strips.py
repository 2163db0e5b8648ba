"""The quick ways of finding pieces and moves give what a pass over the whole battle would."""

import ast
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sim.ground
from sim.battle.command import appoint
from sim.core.status import Status
from sim.games import game_of
from sim.ground.rules.paths import steps_on
from sim.ground.state.grid import hex_at, length, place_of
from sim.ground.state.strips import Strips
from tests.groundkit import HIT, Fight, ground, unit

SIDES, OWN = 3, 1
places = st.tuples(st.integers(1, 60), st.integers(1, 60))
ranges = st.integers(0, 60)
units = st.lists(
    st.tuples(places, places, st.integers(0, SIDES - 1), st.booleans(), st.booleans(), st.booleans()), max_size=20
)


def moved(units):
    """A cast and its strips, once each has gone from its first place to its second."""
    cast = [
        SimpleNamespace(
            id=-n,
            hex=hex_at(*start),
            side=side,
            is_hidden=is_hidden,
            status=Status.DESTROYED if is_lost else Status.ACTIVE,
            card=SimpleNamespace(is_flying=is_flying),
        )
        for n, (start, _, side, is_hidden, is_lost, is_flying) in enumerate(units)
    ]
    strips = Strips(cast, SIDES)
    for piece, (_, end, *_) in zip(cast, units, strict=True):
        strips.put(piece, hex_at(*end))
    return [piece for piece in cast if piece.status is Status.ACTIVE], strips


def standing(place, side=0):
    return place, place, side, False, False, False


def searched(pieces, are_friends):
    return [each for each in pieces if (each.side == OWN if are_friends else each.side != OWN and not each.is_hidden)]


def battle_of(scenario, snapshot=None):
    game, command = game_of(scenario), appoint(scenario, (), {}).command
    return (game.resume(scenario, command, snapshot) if snapshot else game.start(scenario, command, 1, False)).battle


@given(units, places, ranges)
def test_the_pieces_near_a_hex_are_found_in_order_wherever_they_have_moved(units, middle, columns):
    active, strips = moved(units)
    gaps = {piece.id: abs(place_of(piece.hex)[0] - middle[0]) for piece in active}
    found = [piece.id for piece in strips.near(hex_at(*middle), columns)]
    assert [n for n in found if gaps[n] <= columns] == [n for n, gap in gaps.items() if gap <= columns]
    assert all(gaps[n] <= columns + 1 for n in found)


@given(units, places, ranges, st.booleans())
def test_friends_and_known_enemies_come_nearest_first_wherever_they_have_moved(units, middle, columns, are_friends):
    (_, strips), here = moved(units), hex_at(*middle)
    expected = sorted(searched(strips.near(here, columns), are_friends), key=lambda each: length(each.hex - here))
    assert list(strips.by_range(here, columns, OWN, are_friends)) == expected


@pytest.mark.parametrize("rows", [(1, 30), (30, 1)])
def test_a_distant_line_comes_nearest_first_though_its_far_end_is_a_little_forward(rows):
    own, theirs = rows
    back = 1 if theirs > own else -1
    for column in range(1, 61):
        for depth in range(12):
            line = [standing((x, 20 + theirs + back * depth * (x == column))) for x in (column, *range(1, 61, 13))]
            (active, strips), here = moved(line), hex_at(column, 20 + own)
            assert list(strips.by_range(here, 60, OWN)) == sorted(active, key=lambda each: length(each.hex - here))


@given(units, places, ranges, st.booleans())
def test_hexes_are_held_by_the_others_on_the_ground_within_range(units, middle, distance, are_friends):
    (piece, *others), strips = moved([standing(middle, OWN), *units])
    on_the_ground = {each.hex for each in searched(others, are_friends) if not each.card.is_flying}
    assert strips.held(piece, distance, are_friends) == {s for s in on_the_ground if length(s - piece.hex) <= distance}


@pytest.mark.parametrize(
    ("enemies", "expected"),
    [
        ([(60, 1), (5, 40), (20, 1), (10, 1)], [(10, 1), (20, 1), (5, 40)]),
        ([(60, 1), (5, 45), (40, 1)], [(40, 1), (5, 45), (60, 1)]),
    ],
)
def test_enemies_far_along_a_wide_map_are_left_out_only_if_another_is_within_reach(enemies, expected):
    second = [unit(f"Enemy {n}", *place) for n, place in enumerate(enemies)]
    battle = battle_of(ground([unit("A", 1, 1)], second, field={"map": [60, 50]}))
    assert [place_of(each.hex) for each in battle.enemies_by_range(battle.cast[0])] == expected


def test_a_side_that_has_been_attacked_is_still_so_in_a_resumed_battle(dice):
    fight = Fight([unit("A", 5, 3)], [unit("B", 5, 5)])
    dice(*HIT)
    snapshots = [turn.snapshot for turn in fight.step(A="attack B").battle.record.turns]
    assert [battle_of(fight.scenario, each).attacked_sides for each in snapshots] == [set(), {1}]


def test_a_remembered_move_is_not_given_for_another_start_budget_or_obstacle():
    battle = battle_of(ground([unit("A", 5, 5)]))
    steps, here, there = steps_on(battle.board, battle.cast[0].card.locomotion), hex_at(9, 9), hex_at(9, 10)
    questions = [({here: 0}, 1, set()), ({here: 0}, 2, set()), ({here: 0}, 2, {there}), ({here: 1}, 2, {there})]
    # Rings of 6 and 12 hexes; an obstacle also puts the hex straight behind it out of reach.
    assert [len(steps.spread(*question)[0]) for question in questions] == [7, 19, 17, 6]


def test_only_the_strips_change_a_pieces_hex():
    changing = {
        path.name
        for path in Path(sim.ground.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "hex" and isinstance(node.ctx, ast.Store)
    }
    assert changing == {"strips.py"}
