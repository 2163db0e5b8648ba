import json
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from render.window.window import open_display
from tests.kit import SAMPLES
from tools.benchmark.commands import COMMAND

PICKET, ORDERS = SAMPLES / "picket-1.toml", SAMPLES / "picket-orders-1.txt"


@pytest.fixture
def as_json(jumppoint):
    def run(*arguments):
        status, out, _ = jumppoint(*arguments, "--json")
        assert status == 0
        return json.loads(out)

    return run


def test_list(as_json, jumppoint):
    assert {"name": "age-of-iridium", "title": "Age of Iridium", "rules": "full-thrust"} in as_json("list")
    assert "iridium-duel" in jumppoint("list")[1]


def test_show(as_json):
    shown = as_json("show", PICKET, "--set", "fire=alternating")
    assert (shown["sides"], shown["options"]["fire"]) == (["Tsarist", "Nipponese"], "alternating")
    assert shown["units"][0] == {
        "name": "Variag",
        "side": "Tsarist",
        "design": "picket",
        "kind": "cruiser",
        "points": 168,
    }


def test_run_stopped_early(as_json):
    result = as_json("run", PICKET, "--seed", 1, "--turns", 1, "--orders", ORDERS, "--bot", "nipponese=drift")
    variag, asama = result.pop("units")
    assert result == {"scenario": "picket-1", "seed": 1, "turns": 1, "finished": False, "outcome": None}
    assert variag["position"] == pytest.approx([114.33, 97.5], abs=0.01)
    assert asama == {
        "name": "Asama",
        "side": "Nipponese",
        "controller": "Nipponese",
        "status": "active",
        "on_field": True,
        "position": [186, 100],
        "damage": 2,
        "course": 9,
        "speed": 4,
        "hull": 11,
        "points": 168,
    }


def test_a_battle_that_ends_on_the_last_turn_asked_for_has_its_outcome(as_json):
    whole = as_json("run", "iridium-duel")
    assert set(whole["outcome"]) == {"winner", "level", "score", "reason"}
    assert as_json("run", "Iridium-Duel", "--seed", whole["seed"], "--turns", whole["turns"]) == whole


def test_replay_prints_what_run_did(jumppoint, as_json):
    assert jumppoint("run", "iridium-duel", "--record", "a.json", "--dice") == jumppoint("replay", "a.json", "--dice")
    assert as_json("run", "iridium-duel", "--record", "a.json") == as_json("replay", "a.json", "--verify")


def test_a_tampered_record_fails_with_status_1(jumppoint):
    jumppoint("run", "iridium-duel", "--seed", 1, "--record", "a.json")
    content = json.loads(Path("a.json").read_text())
    content["turns"][0]["snapshot"]["units"][0]["speed"] = 9
    Path("a.json").write_text(json.dumps(content))
    status, _, error = jumppoint("replay", "a.json", "--verify")
    assert (status, "set-up, Bayan, speed: the record has 9" in error) == (1, True)
    assert jumppoint("replay", "a.json")[0] == 0


def test_batch(as_json, jumppoint):
    result = as_json("batch", "iridium-duel", "--battles", 4, "--seed", 9, "--jobs", 1, "--out", "rows.csv")
    assert {"scenario", "battles", "seed", "engine", "seconds", "winners", "levels", "units"} <= set(result)
    assert set(result["winners"]) == {"Tsarist", "Nipponese", "both", "draw", "unfinished"}
    assert len(Path("rows.csv").read_text().splitlines()) == 5
    _, out, error = jumppoint("batch", "iridium-duel", "--battles", 4, "--jobs", 1, "--bot", "Tsarist=drift")
    assert ("51.0% to 100.0%" in out, "Fought 4 of 4" in error) == (True, True)


@pytest.mark.parametrize("source", ["iridium-duel", "age-of-iridium", SAMPLES / "everything-1.toml"])
def test_what_new_writes_fights_the_same_battle(jumppoint, as_json, source):
    assert jumppoint("new", "mine", "--from", source)[0] == 0
    templates = sorted(set(Path().glob("mine-*.txt")) - set(Path().glob("*-plan.txt")))
    assert (len(templates), jumppoint("check", "mine.toml", "--orders", *templates)[0]) == (2, 0)
    mine = as_json("run", "mine.toml", "--seed", 1, "--turns", 4, "--orders", templates[0], "--orders", templates[1])
    assert mine["units"] == as_json("run", source, "--seed", 1, "--turns", 4)["units"]


def test_new_overwrites_nothing(jumppoint):
    Path("mine-tsarist.txt").write_text("precious")
    assert jumppoint("new", "mine")[0] == 2
    assert [path.read_text() for path in Path().iterdir()] == ["precious"]


@pytest.mark.parametrize(("command", "flag"), [("run", "--record"), ("batch", "--out")])
def test_bad_orders_give_every_problem_and_write_nothing(jumppoint, command, flag):
    Path("a.txt").write_text("side Tsarist\nturn 1\nVaraig: -\nVariag: dance")
    Path("b.txt").write_text("side Klingon")
    status, out, error = jumppoint(command, PICKET, "--orders", "a.txt", "b.txt", flag, "result", "--json")
    assert (status, out, [line[:7] for line in error.splitlines()]) == (2, "", ["a.txt:3", "a.txt:4", "b.txt:1"])
    assert not Path("result").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run nowhere", "neither a file nor a shipped name"),
        ("run .", "neither a file nor a shipped name"),
        ("run iridium-duel --seed x", "--seed"),
        ("run iridium-duel --turns -1", "--turns"),
        ("run iridium-duel --bot drift", "Tsarist=drift"),
        ("run iridium-duel --set fire", "fire=alternating"),
        ("run iridium-duel --set fire=rapid", "simultaneous or alternating"),
        ("run iridium-duel --orders missing.txt", "missing.txt: cannot read"),
        ("run iridium-duel --record no/such/folder", "cannot write"),
        ("run iridium-duel --record .", "cannot write"),
        ("run iridium-duel --orders a.txt --record a.txt", "being read"),
        ("batch iridium-duel --battles 0", "expected 1 to"),
        ("batch iridium-duel --jobs 0", "expected 1 to"),
        ("batch iridium-duel --engine warp", "compiled"),
        ("replay missing.json", "cannot read"),
        ("new .", "no name"),
        ("fly", "fly"),
        ("run iridium-duel --seed 1.5", "expected a whole number"),
        ("batch iridium-duel --battles 1.000", "expected a whole number"),
        ("run iridium-duel --orders", "--orders"),
        ("run --orders a.txt iridium-duel", "SCENARIO is missing; put it before --orders"),
        ("run iridium-duel a.txt", "order files follow --orders"),
        ("run iridium-duel --set fire=alternating striking=false", "needs its own --set"),
        ("run iridium-duel \u2013seed 3", "two plain hyphens"),
        ("run a.json vs b.txt", "vs takes a fleet on each side"),
        ("export iridium-duel a.png", "this is a scenario; expected a record"),
    ],
)
def test_bad_input_is_status_2_with_a_message(jumppoint, arguments, message):
    status, out, error = jumppoint(*arguments.split())
    assert (status, out, message in error) == (2, "", True), error


def test_a_name_stays_text(jumppoint, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    Path("odd.toml").write_text(PICKET.read_text().replace("Variag", "[bold]x[/y]:smile:"))
    for command in ("show", "run"):
        assert "[bold]x[/y]:smile:" in jumppoint(command, "odd.toml")[1]


def test_watch_shows_the_battle_that_run_fights(as_json):
    def watched(*arguments):
        open_display()
        pygame.event.post(pygame.Event(pygame.QUIT))
        return as_json("watch", *arguments)

    fought = as_json("run", "iridium-duel", "--seed", 4)
    assert watched("iridium-duel", "--seed", 4, "--record", "a.json") == watched("a.json") == fought
    assert watched("a.json", "--command", "nipponese", "--turns", 2) == as_json(
        "run", "iridium-duel", "--seed", 4, "--turns", 2
    )
    assert watched("--command", "Tsarist")["turns"] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["iridium-duel", "--command", "Czarist", "--record", "a.json"], "did you mean Tsarist?"),
        ([SAMPLES / "raid-record-1.json", "--command", "Raiders"], "the battle is over; expected --turns N"),
        ([SAMPLES / "raid-record-1.json", "--command", "Raiders", "--turns", 99], "the record has no turn 99"),
        ([SAMPLES / "raid-record-1.json", "--seed", 1], "a record is shown as it was fought"),
    ],
)
def test_watch_refuses_before_it_opens(jumppoint, tmp_path, arguments, message):
    status, _, errors = jumppoint("watch", *arguments)
    assert (status, message in errors, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_watch_with_no_display_points_to_run(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    environment |= {"XDG_RUNTIME_DIR": str(tmp_path)}
    done = subprocess.run([*COMMAND, "watch"], env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, "jumppoint run" in done.stderr) == (2, "", True)


def test_a_record_has_the_same_bytes_however_python_orders_its_sets(tmp_path):
    for hashing in "0123":
        command = [*COMMAND, "run", "huntress-2", "--seed", "1", "--turns", "1", "--record", tmp_path / hashing]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": hashing}, check=True, capture_output=True)
    assert len({(tmp_path / hashing).read_bytes() for hashing in "0123"}) == 1


def test_a_number_may_have_its_thousands_marked(as_json):
    assert as_json("run", PICKET, "--turns", 0, "--seed", "12,345")["seed"] == 12345


@pytest.mark.parametrize(
    ("name", "text", "what"),
    [
        ("other.toml", PICKET.read_text(), "a scenario"),
        ("fleet.json", '{"mass": 10, "hull": 2, "systems": []}', "an ftLibShip ship"),
        ("game.json", (SAMPLES / "post-record-1.json").read_text(), "a game by email"),
    ],
    ids=["scenario", "fleet", "game"],
)
@pytest.mark.parametrize("command", ["run --record", "batch --out", "batch --report"])
def test_no_output_replaces_what_cannot_be_made_again(jumppoint, command, name, text, what):
    Path(name).write_text(text)
    verb, flag = command.split()
    status, _, error = jumppoint(verb, PICKET, flag, name)
    assert (status, f"this is {what}" in error, Path(name).read_text()) == (2, True, text)


def test_a_file_of_another_kind_is_named_for_what_it_is(jumppoint):
    Path("fleet.json").write_text('{"mass": 10, "hull": 2, "systems": []}')
    assert "this is a battle's record, not a scenario" in jumppoint("run", SAMPLES / "raid-record-1.json")[2]
    for command in (["check"], ["watch"], ["new", "mine", "--from"]):
        assert "A.json vs B.json" in jumppoint(*command, "fleet.json")[2]


def test_a_warning_is_given_once_though_its_file_is_opened_twice(jumppoint):
    Path("fast.toml").write_text(PICKET.read_text().replace("position = [105, 100]", "position = [50, 100]"))
    warning = jumppoint("check", "fast.toml")[2]
    assert (warning.count("warning: "), jumppoint("start", "fast.toml", "game.json")[2]) == (1, warning)


@pytest.mark.parametrize(
    "paste",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: f"```toml\n{text}```\n",
    ],
    ids=["old line ends", "hard spaces", "fenced"],
)
def test_files_pasted_from_a_forum_fight_the_same_battle(as_json, paste):
    for path in (PICKET, ORDERS):
        Path(path.name).write_bytes(paste(path.read_text()).encode())
    how = ["--seed", 1, "--turns", 2, "--orders"]
    assert as_json("run", PICKET.name, *how, ORDERS.name) == as_json("run", PICKET, *how, ORDERS)


def test_a_saved_email_may_keep_its_headers_and_its_greeting(jumppoint):
    headers = "From: Anna <anna@example.org>\nSent: 3 May 2026 10:15\nSubject: Re: turn 1\n\n"
    Path("a.txt").write_text(headers + "side Tsarist\nturn 1\nVariag: +2")
    assert "Variag: speed up by 2" in jumppoint("check", PICKET, "--orders", "a.txt")[1]
    Path("a.txt").write_text(headers + "Dear referee,\nside Tsarist")
    assert 'Line 5: set aside, as prose: "Dear referee,"' in jumppoint("check", PICKET, "--orders", "a.txt")[1]
    assert 'a.txt:5: set aside, as prose: "Dear referee,"' in jumppoint("run", PICKET, "--orders", "a.txt")[2]


@pytest.mark.parametrize(
    ("lines", "is_idle"),
    [
        ("all: +2\nVariag: P1", True),
        ("Variag: P1\nall: +2", False),
        ("others: +2\nVariag: P1", False),
        ("all: +2\nVariag: hold fire", False),
        ("all: +2\nVariag when turn = 1: P1", False),
        ("all: +2\nturn 1-2\nVariag: P1", False),
    ],
)
def test_an_order_that_all_overrules_is_warned_of(jumppoint, lines, is_idle):
    Path("a.txt").write_text(f"side Tsarist\nturn 1\n{lines}")
    status, _, error = jumppoint("check", PICKET, "--orders", "a.txt")
    assert (status, 'a.txt:4: this move never counts, since "all" on line 3' in error) == (0, is_idle)
    assert ("never counts" in error) == is_idle
