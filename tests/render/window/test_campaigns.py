"""Watching and commanding counters, linked battles and a planetary assault."""

import json

import pytest

from render.window import paint
from sim import Battle, load_record, load_scenario
from sim.ground.state.grid import centre_of, hex_at
from tests.kit import SAMPLES
from tests.windowkit import User

RAID = SAMPLES / "landing-record-1.json"


@pytest.mark.parametrize("side", [None, 1])
@pytest.mark.parametrize("name", ["landing", "push"])
def test_every_moment_can_be_drawn_with_any_unit_picked(name, side):
    record = load_record(SAMPLES / f"{name}-record-1.json")
    user = User(record.until(len(record.turns) - 2), side)
    for step in range(5 * user.timeline.turns + 1):
        user.timeline.go_to(step / 5)
        user.map_view.selection = (step % len(record.units),)
        user.wait(0.1)
    assert user.window.notice == ""


def test_a_settlement_has_its_holders_colour():
    user, (x, y) = User(load_record(RAID)), centre_of(hex_at(5, 2))
    for key, side in (("home", 1), ("end", 0)):
        user.press(key, *["escape"] * (key == "end"))
        user.wait(9)
        assert user.colour_at(x + 0.3, y + 0.38) == paint.dimmed(paint.SIDES[side], 0.3)


def test_a_clash_opens_from_the_campaign_and_escape_goes_back():
    user = User(load_record(RAID))
    user.press("c")
    user.choose("Open clash 1")
    assert (user.playback.record.scenario.title, user.playback.record.scenario.heading.rules) == (
        "The clash at Port, fought again under today's rules",
        "battleforce",
    )
    user.press("escape")
    assert (user.playback.record.scenario.title, user.window.is_open) == ("The landing", True)


def test_a_click_lands_a_formation():
    battle = Battle(load_scenario(SAMPLES / "landing-1.toml"), seed=1)
    battle.run(1)
    user = User(battle.record, 0)
    user.choose("First")
    user.wait(9)
    user.click(user.spot(*centre_of(hex_at(4, 3))))
    assert list(user.commander.drafts.values()) == [("move to C04",)]
    user.press("return")
    assert user.fixture.record.turns[-1].snapshot.units[2].place == "C04"


def test_the_clash_command(jumppoint, tmp_path):
    first = json.loads(jumppoint("clash", RAID, "--json")[1])[0]
    assert (first["number"], first["place"], first["winner"]) == (1, "Port", "Raiders")
    assert jumppoint("clash", RAID, 1, "--record", "one.json")[1].startswith("The clash at Port")
    assert jumppoint("replay", "one.json", "--verify")[0] == 0
    status, _, message = jumppoint("clash", RAID, 9)
    assert (status, "no such clash" in message) == (2, True)


def test_a_clash_that_would_not_end_as_recorded_is_refused(jumppoint, tmp_path):
    jumppoint("run", SAMPLES / "landing-1.toml", "--seed", 1, "--record", "today.json")
    status, report, _ = jumppoint("clash", "today.json", 1)
    assert (status, "fought again" in report) == (0, False)
    content = json.loads((tmp_path / "today.json").read_text())
    next(event for turn in content["turns"] for event in turn["events"] if event["event"] == "ClashFought")[
        "turns"
    ] += 1
    (tmp_path / "edited.json").write_text(json.dumps(content))
    assert "no longer ends as recorded" in jumppoint("clash", "edited.json", 1)[2]
