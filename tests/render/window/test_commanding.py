import shutil

import pygame
import pytest

from render.window.command.saves import KeptRecord, recent_saves, saves_folder
from sim import Battle, load_orders, load_record, load_scenario, save_record
from sim.battle.verify import first_difference
from sim.core.status import Status
from sim.orders.reader import read_plan
from tests.hexkit import TRAFALGAR, craft, hexes
from tests.kit import SAMPLES, armed, position, ship
from tests.windowkit import User

DUEL = load_scenario("iridium-duel")
PAIR = position(
    [ship("Variag", 130, design=armed("B battery F P S"), speed=10), ship("Boyarin", 130, 90, speed=2)],
    [ship("Asama", 150, 108, design=armed("screen"))],
    mines=[(146, 100)],
)


def commanding(scenario, side=0, turns=0, bots=None, **fixture):
    battle = Battle(scenario, seed=3, bots=bots)
    battle.run(turns)
    return User(battle.record, side, **fixture)


def last_orders(user):
    return user.fixture.record.turns[-1].orders


def test_select_plot_aim_undo_and_commit():
    user = commanding(PAIR, bots={"Nipponese": "drift"})
    user.pick("Variag")
    assert len(user.map_view.moves) == 9 + 2 * 7 + 2 * 5  # thrust 4: straight on, one point either way, or two
    user.click(user.spot(144, 100))
    assert 'She passes within 3" of 1 mine.' in user.read()
    user.click(user.spot(138, 100))
    assert 'Asama Asama 50/50 14.4" 33% 0.5' in user.read()  # one die through a screen, which hits on 5 or 6
    user.choose("Asama")
    user.choose("Hold fire")
    assert user.commander.drafts == {0: ("-2", "hold fire")}
    user.press("z")
    assert user.commander.drafts == {0: ("-2", "fire at Asama")}
    user.push("Undo")
    user.push("Undo")
    assert user.commander.drafts == {0: ("+4",)}
    user.click(user.spot(137, 100))
    user.press("-", "-")
    user.click(user.ship("Asama"), pygame.BUTTON_RIGHT)
    user.push("Commit")
    assert last_orders(user)["Variag"] == "-3; fire at Asama"
    assert "fire at will" in last_orders(user)["Boyarin"]  # from the bot
    assert (user.commander.drafts, user.timeline.is_playing, user.playback.record.turns[1].snapshot.units[0].x) == (
        {0: ("fire at Asama",)},
        True,
        137,
    )


def test_typing_an_order_and_handing_a_ship_back():
    user = commanding(PAIR)
    user.press("tab", "o")
    user.type("s1 +1; fire at asma")
    user.press("q", "return")
    assert (user.window.notice, user.window.is_open) == ('unknown ship "asma"; did you mean Asama?', True)
    user.press("backspace", "backspace")
    user.type("ama")
    user.press("return")
    assert (user.commander.drafts, user.timeline.turns) == ({0: ("S1 +1", "fire at Asama")}, 0)
    user.press("delete")
    assert user.commander.drafts == {}


def test_a_held_key_commits_one_turn():
    user = commanding(DUEL)
    for _ in range(5):
        user.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")
        user.wait(99)
    assert user.timeline.turns == 1


@pytest.mark.parametrize(("faster", "seconds"), [(0, 0.7), (3, 0.011), (3, 5)])
def test_a_battle_watched_at_any_speed_is_the_one_fought_headless(faster, seconds):
    user, headless = commanding(DUEL, side=1), Battle(DUEL, seed=3)
    user.press(*["up"] * faster)
    for _ in range(4):
        user.press("return")
        while user.timeline.is_playing:
            user.wait(seconds)
    headless.run(4)
    assert user.fixture.record.turns == headless.record.turns


def test_rewind_take_over_quit_and_resume(tmp_path):
    battle = Battle(DUEL, seed=3)
    battle.run()
    save_record(battle.record, tmp_path / "duel.json")
    user = User(battle.record, source=tmp_path / "duel.json")
    user.press("end", "escape", "home", "right", "right", "right")
    user.wait(99)
    user.press("left", "t")
    user.choose("The Nipponese side")
    user.press("tab")
    user.choose("Hold fire")
    user.commit()
    user.press("tab", "tab")
    user.choose("Hold course")
    played, drafts = user.fixture.record, user.commander.drafts
    assert (played.turns[:3], len(played.turns)) == (battle.record.turns[:3], 4)
    assert "hold fire" in played.turns[3].orders["Asama"]
    user.press("q")
    assert (user.window.is_open, load_record(tmp_path / "duel.json")) == (False, battle.record)

    user = User()
    user.choose("iridium-duel-nipponese", user.page)
    user.press("return")
    assert (user.commander.side, user.fixture.record, set(user.commander.drafts[5])) == (1, played, set(drafts[5]))
    user.commit()
    assert [len(load_record(path).turns) for path in recent_saves()] == [5]

    user.press("home", "t")  # another branch takes another file
    user.choose("The Nipponese side")
    user.commit()
    assert sorted(len(load_record(path).turns) for path in recent_saves()) == [2, 5]
    assert [first_difference(load_record(path)) for path in recent_saves()] == [None, None]


def test_a_resumed_battle_is_against_the_same_orders():
    plan = read_plan("side Nipponese\nalways\nall: -; hold fire", DUEL)
    user = User(Battle(DUEL, seed=3, orders=[plan]).record, 0)
    user.commit()
    user.press("q")
    user = User()
    user.choose("iridium-duel-tsarist", user.page)
    user.press("return")
    user.commit()
    assert (user.timeline.turns, last_orders(user)["Asama"]) == (2, "-; hold fire")


def test_a_save_that_another_window_has_written_is_left_to_it():
    user = commanding(DUEL)
    user.commit()
    (save,) = recent_saves()
    elsewhere = Battle.resume(load_record(save))
    elsewhere.run(3)
    save_record(elsewhere.record, save)
    user.commit()
    assert load_record(save).turns == elsewhere.record.turns
    assert [load_record(path) for path in recent_saves() if path != save] == [user.fixture.record]


def test_no_order_can_be_given_in_the_past():
    user = commanding(DUEL, turns=2)
    user.press("left", "tab", "return", "delete")
    assert (user.map_view.moves, user.timeline.turns, user.commander.drafts) == ((), 2, {})


def test_saved_orders_fight_the_same_battle_from_a_file(tmp_path):
    user = commanding(DUEL, turns=2, keep_in=KeptRecord(tmp_path / "kept.json"))
    for words in ("Hold fire", "Make for the way out", "Hold course"):
        user.press("tab", "tab")
        user.choose(words)
        if words != "Hold course":
            user.commit()
    user.press("s", mod=pygame.KMOD_CTRL)
    for _ in range(3):
        user.commit()
    again = Battle(DUEL, seed=3, orders=[load_orders("iridium-duel-tsarist-orders.txt", DUEL)])
    again.run(7)
    assert again.record.turns == user.fixture.record.turns == load_record("kept.json").turns
    user.push("Save orders")
    assert user.window.notice.endswith("iridium-duel-tsarist-orders-2.txt")


def test_a_turn_stands_if_it_cannot_be_saved():
    saves_folder().parent.mkdir(parents=True)
    saves_folder().write_text("in the way")
    user = commanding(DUEL)
    user.commit()
    assert (user.timeline.time, "cannot make this folder" in user.window.notice) == (1, True)


def test_jumping_out_and_the_end_screen():
    user = commanding(position([ship("Variag", 104, design="jumper", speed=2)]))
    user.pick("Variag")
    user.choose("Jump out")
    user.click(user.spot(106, 100))
    assert "She takes 1 from the corona." in user.read()
    user.commit()
    assert user.read().startswith("Marginal Nipponese victory after 1 turn")
    assert "jumped on turn 1" in user.read()


def test_launching_docking_boarding_and_turning_on_the_spot(dice):
    dice(then=(6,))
    serpent = [
        craft("Haruna", "Kyushu"),
        craft("Wing", ["Sabre SB-27"] * 2, aboard="Haruna"),
        craft("Dojo", "Avenger", at=(1, 0)),
        craft("Taxi", "NL-42 Battle Taxi", at=(8, 0), troops=500),
    ]
    user = commanding(hexes(serpent, [craft("Prize", "Union-C", at=(10, 0))]), bots={"Ghost Bear": "drift"})
    for name, words in [("Haruna", "Launch Wing"), ("Dojo", "Dock with or land on Haruna"), ("Taxi", "Board Prize")]:
        user.choose(name)
        user.choose(words)
        user.choose("Hold fire")
        user.press("escape")
    user.pick("Haruna")
    user.click(user.spot(0, 0))
    user.press("r")
    assert user.commander.drafts[0] == ("launch Wing", "hold fire", "S1")
    user.choose("Hold course")
    user.commit()
    told = user.playback.record.turns[-1].snapshot.units
    assert [last_orders(user)[name] for name in ("Dojo", "Taxi")] == [
        "dock with Haruna; hold fire",
        'board "Prize"; hold fire',
    ]
    assert (told[1].status, told[4].status) == (Status.ACTIVE, Status.CAPTURED)


def test_only_the_sides_own_view_is_shown():
    user = commanding(TRAFALGAR, side=1, turns=1)
    listed = user.read()
    assert ("Haruna" in listed, "Ice Dart" in listed, "Taxi One" in listed) == (True, True, False)
    user.choose("Haruna")
    assert "Aboard" not in user.read()
    user.press("l")
    assert "Order:" not in user.read()
    assert (user.playback.record.seed, user.playback.record.turns[-1].snapshot.dice) == (0, (0, 0, 0, 0))


def test_an_o_in_a_typed_order_is_only_a_letter():
    user = commanding(DUEL)
    user.press("tab", "o")
    for letter in "hold fire":
        user.post(pygame.KEYDOWN, key=ord(letter), mod=0, unicode=letter)
        user.type(letter)
        user.post(pygame.KEYUP, key=ord(letter), mod=0)
    user.press("return")
    assert list(user.commander.drafts.values()) == [("hold fire",)]


def test_an_autosave_of_format_1_resumes_with_its_orders():
    saves_folder().mkdir(parents=True)
    for suffix in (".json", ".txt"):
        shutil.copy(SAMPLES / f"autosave-1{suffix}", saves_folder())
    user = User()
    assert user.read(user.menu).startswith("Saved battles 1")
    user.choose("autosave-1", user.page)
    user.press("return")
    assert (user.commander.side, user.timeline.turns, user.commander.drafts) == (1, 1, {1: ("P1 +2", "fire at Heron")})
