"""The front door: choosing a scenario, setting it up, quick battles, saves and settings."""

import json

import pygame
import pytest

from render.window.lobby.start import StartScreen
from render.window.settings import Settings, load_settings
from render.window.sound import Cue, Speaker, wave_of
from sim import Battle, load_record, load_scenario, save_record
from sim.files.pitting.quick import TERRAINS, quick_battle
from sim.files.scenarios import shipped
from tests.importkit import blk, save
from tests.kit import SAMPLES
from tests.windowkit import User

RAID = load_record(SAMPLES / "raid-record-1.json")


def into_battle(user):
    while not hasattr(user.window.screen, "playback"):
        user.wait(0)
    user.wait(0)


def test_every_scenario_is_on_a_shelf_of_its_game_and_campaign():
    user, titles = User(), []
    shelves = [n for n, row in enumerate(user.menu.rows) if row.note]
    assert "BattleForce\nThe Galtor Campaign 9\nThe Conquest of Huntress 8" in user.read(user.menu)
    for shelf in shelves:
        user.click(user.menu.boxes[shelf].center)
        titles += user.read(user.page).split("\n")
    assert sorted(titles) == sorted(each.title for each in shipped())


def test_commanders_and_options_are_chosen_on_one_screen():
    user = User()
    user.choose("Iridium duel", user.page)
    assert user.read(user.page).index("Victory") < user.read(user.page).index("Tsarist: 5 ships")
    for choice, row in [
        ("Cadet", "Tsarist"),
        ("Person", "Nipponese"),
        ("On", "Fog"),
        ("Vector", "Move"),
        ("-10", "Turn"),
    ]:
        user.choose(choice, user.menu, within=row)
    assert "Bayan" not in user.read(user.page)  # whom the fog hides
    user.press("return")
    into_battle(user)
    record = user.fixture.record
    assert (record.bots[0], user.commander.side, record.scenario.has_fog) == ("cadet", 1, True)
    assert (record.scenario.vocabulary.is_on_vectors, record.scenario.heading.turn_limit) == (True, 30)


def test_an_option_that_the_scenario_cannot_take_is_refused_and_changes_nothing():
    user = User()
    user.choose("Iridium duel", user.page)
    user.choose("Fleet book", user.menu)
    assert (user.window.notice != "", user.scenario) == (True, load_scenario("iridium-duel"))


def test_with_no_person_the_battle_is_fought_and_watched_and_fought_again():
    user = User()
    user.choose("Iridium duel", user.page)
    user.choose("Captain", user.menu, within="Tsarist")
    user.push("Begin")
    into_battle(user)
    first = user.playback.record
    assert first.outcome == Battle(load_scenario("iridium-duel"), seed=first.seed).run()
    user.press("end")
    user.choose("Rematch")
    into_battle(user)
    assert (user.playback.record.seed != first.seed, user.playback.record.scenario) == (True, first.scenario)
    user.press("escape")
    assert isinstance(user.window.screen, StartScreen)


def test_files_are_dropped_or_chosen(tmp_path):
    user = User()
    (tmp_path / "cut.json").write_text((SAMPLES / "raid-record-1.json").read_text()[:9000])
    user.post(pygame.DROPFILE, file=str(tmp_path / "cut.json"))
    assert "this is not a whole record" in user.window.notice
    save_record(RAID, tmp_path / "raid.json")
    user.push("Open a file")
    chooser = user.controls.chooser
    user.click(chooser.file_selection_list.item_list[-1]["button_element"].rect.center)
    user.click(chooser.ok_button.rect.center)
    user.wait(0)
    user.press("return")
    assert user.playback.record == RAID


def test_the_keys_go_round_the_list_and_keep_the_choice_in_view():
    user = User()
    user.press("up")
    last = len(user.page.rows) - 1
    assert (user.page.rows[last].is_chosen, user.page.area.contains(user.page.boxes[last])) == (True, True)


@pytest.mark.parametrize("terrain", TERRAINS)
@pytest.mark.parametrize("points", [500, 4000])
def test_quick_fleets_are_near_the_total_and_can_fight(points, terrain):
    scenario = quick_battle([(), ()], points, terrain, seed=points)
    totals = [sum(unit.points for unit in scenario.units if unit.side == side) for side in (0, 1)]
    assert all(0.97 * points <= total <= points for total in totals)
    assert scenario.has_obstacles == (terrain != "open space")
    Battle(scenario, seed=1).run(1)


def test_a_quick_battle_from_the_start_screen_with_dropped_files(tmp_path):
    save(tmp_path / "ours.toml", '[designs.gunboat]\nmass = 10\nthrust = 4\nsystems = ["B battery F"]\n')
    user = User()
    user.push("Quick battle")
    user.choose("500", user.menu)
    user.choose("Asteroids", user.menu)
    user.post(pygame.DROPFILE, file="ours.toml")
    user.press("return", "return")
    into_battle(user)
    scenario = user.fixture.record.scenario
    price = scenario.units[0].points
    assert ({unit.design for unit in scenario.units}, len(scenario.units)) == ({"gunboat"}, 2 * (500 // price))
    assert scenario.has_obstacles
    user.commit()
    assert user.timeline.turns == 1


def test_a_dropped_spacecraft_fights_under_its_own_rules(tmp_path):
    user = User()
    user.post(pygame.DROPFILE, file=str(save(tmp_path / "heron.blk", blk())))
    assert user.scenario.heading.rules == "battlespace"
    user.choose("Dropped files", user.menu)
    user.post(pygame.DROPFILE, file=str(SAMPLES / "raid-record-1.json"))
    assert (user.window.notice != "", len(user.scenario.units)) == (True, 2)


def test_a_save_under_fog_resumes_and_lifting_the_fog_asks_first():
    user = User(Battle(load_scenario("iridium-duel", {"fog_of_war": True}), seed=1).record, 1)
    user.commit()
    user = User()
    user.press("return")
    assert "Bayan" not in user.read(user.page)
    user.push("Watch")
    assert "Lift the fog" in user.read(user.menu)
    user.choose("Keep it", user.menu)
    user.press("return")
    assert (user.commander.side, user.playback.record.is_foggy) == (1, True)


def test_everything_is_on_a_small_screen(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1024, 600)])
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "x11")
    user = User()
    screen = pygame.Rect(0, 0, 1024, 600 - 50)  # less a title bar
    assert all(screen.contains(each.rect) for each in user.controls.buttons.values())


def test_settings_are_remembered(tmp_path, caplog):
    user = User(RAID)
    user.press("m", "up", "h")
    user.choose("Large")
    user.press("f11")
    assert load_settings() == Settings(is_muted=True, speed=2.0, text="Large", is_fullscreen=True)
    assert User(RAID).timeline.speed == 2
    path = next(tmp_path.rglob("settings.json"))
    path.write_bytes((SAMPLES / "settings-1.json").read_bytes())
    assert load_settings() == Settings((1600, 900), False, True, False, "Large", 2.0, "admiral")
    for text in ("{", "[]", json.dumps({"speed": 3}), json.dumps({"size": "big"}), "null"):
        path.write_text(text)
        caplog.clear()
        assert (load_settings(), "the usual settings are in force" in caplog.text) == (Settings(), True)


def test_fire_is_heard_unless_muted(monkeypatch):
    heard, user = [], User(RAID)
    monkeypatch.setattr(Speaker, "play", lambda self, cue: heard.append(cue))
    for _ in range(60):
        user.wait(0.1)
    assert Cue.BEAM in heard
    heard.clear()
    user.press("m", "home", "space")
    for _ in range(60):
        user.wait(0.1)
    assert heard == []


def test_sounds_are_quiet_and_no_audio_is_no_trouble(monkeypatch, capfd):
    assert all(0 < abs(wave_of(cue)).max() < 32767 / 8 for cue in Cue)
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    Speaker().play(Cue.BLAST)
    assert (pygame.mixer.get_init(), capfd.readouterr().err) == (None, "")
