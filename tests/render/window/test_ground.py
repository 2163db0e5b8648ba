"""Watching and commanding on the ground."""

import pygame
import pytest

from render.window import paint
from render.window.export import Studio
from sim import Battle, load_scenario
from sim.ground.state.grid import centre_of, hex_at
from tests.groundkit import CLAN, ground, unit
from tests.kit import SAMPLES
from tests.windowkit import User


def fought(source, turns=None):
    battle = Battle(load_scenario(source), seed=1)
    battle.run(turns)
    return battle.record


def hex_spot(user, column, row):
    return user.spot(*centre_of(hex_at(column, row)))


@pytest.mark.parametrize("side", [None, 0])
def test_every_moment_can_be_drawn_with_any_unit_picked(side):
    record = fought(SAMPLES / "ford-1.toml")
    user = User(record.until(len(record.turns) - 2), side)
    for step in range(5 * user.timeline.turns):
        user.timeline.go_to(step / 5)
        user.map_view.selection = (step % len(record.units),)
        user.wait(0.1)
    assert user.window.notice == ""


def test_terrain_heights_and_sides_can_be_told_apart():
    rows = [" ".join(["."] * 4 + [each] * 2 + ["."] * 4) for each in (".", ".", "s", "s", ".3", ".3", ".", ".")]
    user = User(Battle(ground([unit("A", 1, 1)], [unit("B", 10, 8)], rows), seed=1).record)
    user.wait(9)
    (x, y), (hill_x, hill_y) = centre_of(hex_at(2, 5)), centre_of(hex_at(5, 5))
    low, high, water = (
        user.colour_at(x, y),
        user.colour_at(hill_x, hill_y + 0.2),
        user.colour_at(*centre_of(hex_at(5, 3))),
    )
    assert sum(high) > sum(low) + 100
    assert water[2] > water[0] + 40
    for side, (x, y) in enumerate([centre_of(hex_at(1, 1)), centre_of(hex_at(10, 8))]):
        assert user.colour_at(x + 0.25, y - 0.12) == pytest.approx(paint.SIDES[side], abs=25)


def test_a_click_moves_a_unit_and_a_right_click_aims_it():
    user = User(Battle(ground([unit("A", 5, 5)], [unit("B", 5, 12)]), seed=1, bots={CLAN: "drift"}).record, 0)
    user.pick("A")
    user.click(hex_spot(user, 5, 8))
    user.wait(9)
    user.click(user.ship("B"), pygame.BUTTON_RIGHT)
    user.press("r")
    assert user.commander.drafts == {0: ("attack B", "move to 5,8; face south-west")}
    assert "B B 30/30 4 58% 1.2" in user.read()  # 2 damage, needing 4 + 2 for range + 1 for its move: 21 in 36
    user.press("return")
    state = user.fixture.record.turns[1].snapshot.units[0]
    assert (state.x, state.y, state.facing) == (5, 8, 4)


def test_a_commander_is_not_shown_hidden_units():
    record = fought("twilight-2", 0)
    for side, shown in ((0, False), (1, True)):
        user = User(record, side)
        assert (6 in user.playback.scene.symbols) == shown


def test_the_card_shows_what_damage_has_left():
    user = User(fought(SAMPLES / "ford-1.toml", 1))
    user.press("end")
    user.pick("Lindqvist")
    assert "Damage 4/5/1 5/6/2" in user.read()


def test_a_series_shows_each_battles_own_map():
    record = fought("great-refusal", 30)
    turn = next(number for number, each in enumerate(record.turns) if each.snapshot.stage)
    studio = Studio(record, None, (640, 360))
    pictures = [studio.shoot(time).resize((1, 1)).getpixel((0, 0)) for time in (turn - 1, turn - 0.1, turn)]
    assert pictures[0] == pytest.approx(pictures[1], abs=3)
    assert pictures[1] != pytest.approx(pictures[2], abs=3)
