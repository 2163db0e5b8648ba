"""What an output may replace, one writer at a time, and the secret seed."""

import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from PIL import Image

from render.window.export import Studio
from sim import Battle, InputError, load_record, load_scenario, run_batch, save_record
from sim.files.kinds import PLAYER
from tests.kit import SAMPLES

DUEL, SEED = load_scenario("iridium-duel"), 2**60 + 12345
QUICK = ["--battles", 1, "--seed", 1, "--turns", 1, "--engine", "plain", "--jobs", 1]
COMMAND = [sys.executable, "-c", "import sys; from tools.main import main; sys.exit(main())"]
OUTPUTS = {
    "record": ["run", "iridium-duel", "--seed", 1, "--turns", 1, "--record"],
    "rows": ["batch", "iridium-duel", *QUICK, "--out"],
    "page": ["batch", "iridium-duel", *QUICK, "--report"],
    "sweep": ["sweep", "iridium-duel", "Bayan.speed", "--from", 1, "--to", 2, *QUICK, "--report"],
    "picture": ["export", SAMPLES / "post-record-1.json", "--size", "640x360"],
}
FILE = Path("out.png")  # which suits every command, so that only its content can tell


def played(**changes):
    battle = Battle(DUEL, seed=1)
    battle.step({"Bayan": "+1"})
    save_record(attrs.evolve(battle.record, **changes), FILE)


PRECIOUS = {
    "orders": lambda: FILE.write_text("side Tsarist\nalways\nall: auto\n"),
    "photo": lambda: Image.new("RGB", (9, 9)).save(FILE),
    "game": lambda: shutil.copy(SAMPLES / "post-record-1.json", FILE),
    "truncated game": lambda: FILE.write_bytes((SAMPLES / "post-record-1.json").read_bytes()[:2000]),
    "old autosave": lambda: shutil.copy(SAMPLES / "autosave-1.json", FILE),
    "autosave": lambda: played(commanders=(PLAYER, "captain")),
    "scripted": played,
    "spreadsheet": lambda: FILE.write_text("seed,winner,level,score,turns,reason,notes\n1,a,b,2,3,c,look at this\n"),
    "web page": lambda: FILE.write_text("<!DOCTYPE html><title>Our club: 20 battles</title>"),
}


def is_refused(jumppoint, *arguments):
    before = FILE.read_bytes()
    status, _, errors = jumppoint(*arguments, FILE)
    return (status, "would be lost" in errors, FILE.read_bytes(), os.listdir()) == (2, True, before, [FILE.name])  # noqa: PTH208


@pytest.mark.parametrize("kind", PRECIOUS)
def test_no_output_replaces_what_no_command_can_make_again(jumppoint, kind):
    PRECIOUS[kind]()
    commands = [*OUTPUTS.values(), ["watch", "iridium-duel", "--command", "Tsarist", "--record"]]
    assert [command for command in commands if not is_refused(jumppoint, *command)] == []


@pytest.mark.parametrize("kind", OUTPUTS)
def test_an_output_replaces_only_its_own_kind(jumppoint, kind):
    FILE.touch()
    assert [jumppoint(*OUTPUTS[kind], FILE)[0] for _ in range(2)] == [0, 0]
    assert [other for other, command in OUTPUTS.items() if other != kind and not is_refused(jumppoint, *command)] == []


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [("record", "Bayan", "Boyan"), ("page", "<h1>", "<h1>Our "), ("rows", "\n1,", "\nmy note\n1,")],
)
def test_an_output_that_somebody_has_edited_is_theirs(jumppoint, kind, old, new):
    jumppoint(*OUTPUTS[kind], FILE)
    FILE.write_text(FILE.read_text().replace(old, new))
    assert is_refused(jumppoint, *OUTPUTS[kind])


def test_the_window_keeps_no_battle_over_turns_that_were_fought(jumppoint):
    jumppoint(*OUTPUTS["record"], FILE)
    assert is_refused(jumppoint, "watch", "iridium-duel", "--command", "Tsarist", "--record")


def test_a_batch_leaves_alone_a_file_with_the_name_of_one_that_it_keeps_meanwhile(jumppoint):
    shutil.copy(SAMPLES / "post-record-1.json", "rows.resume.json")
    assert (jumppoint(*OUTPUTS["rows"], "rows.csv")[0], load_record("rows.resume.json").post is None) == (2, False)


def test_python_keeps_to_the_same_rule(jumppoint):
    played()
    played()  # as a script that is run again does
    PRECIOUS["game"]()
    save_record(load_record(FILE), FILE)
    for write in (played, lambda: run_batch(DUEL, battles=1, out=FILE)):
        with pytest.raises(InputError, match="a game by email"):
            write()


@pytest.fixture
def game(jumppoint):
    jumppoint("start", "iridium-duel", "g.json", "--seed", SEED)
    return Path("g.json")


def test_commands_at_once_on_one_game_each_count(jumppoint):
    game = Path("g.json")
    jumppoint("start", "age-of-iridium", game, "--seed", SEED)  # where Kagero is out of range, whichever goes first
    commands = [["turn", game]] * 3 + [["correct", game, "Kagero", "--set", "speed=7"]]
    running = [subprocess.Popen([*COMMAND, *each], stdout=subprocess.DEVNULL) for each in commands]
    assert [each.wait() for each in running] == [0] * 4
    record = load_record(game)
    assert (len(record.turns), sum(len(turn.corrections) for turn in record.turns)) == (4, 1)
    assert list(Path().iterdir()) == [game]


@pytest.mark.skipif(os.name != "posix", reason="it needs modes")
def test_a_game_keeps_its_mode_and_the_next_write_tidies_up_after_a_kill(game, jumppoint):
    game.chmod(0o640)
    script = "import os; from tools.main import main; os.fsync = lambda _: os._exit(9); main()"
    subprocess.run([sys.executable, "-c", script, "turn", "g.json"])
    assert [stat.S_IMODE(each.stat().st_mode) for each in Path().glob(".*.tmp")] == [0o600]
    jumppoint("turn", game)
    assert (list(Path().iterdir()), stat.S_IMODE(game.stat().st_mode)) == ([game], 0o640)


@pytest.mark.skipif(os.name != "posix", reason="it needs ulimit")
def test_a_film_that_fails_leaves_the_old_one(game, jumppoint, monkeypatch):
    export = ["export", "g.json", "film.mp4", "--size", "640x360"]
    assert jumppoint(*export)[0] == jumppoint(*export)[0] == 0
    before = Path("film.mp4").read_bytes()
    done = subprocess.run(
        ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", *COMMAND, *export], capture_output=True, text=True
    )
    assert (done.returncode, "ffmpeg failed" in done.stderr) == (2, True)
    assert "must be even" in jumppoint(*export[:-1], "641x360")[2]
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", "no-such-program")
    assert "cannot find or start ffmpeg" in jumppoint(*export)[2]
    assert (Path("film.mp4").read_bytes(), len(list(Path().iterdir()))) == (before, 2)


def test_untouched_templates_are_written_again_and_an_edited_one_is_kept(game, jumppoint):
    def template(side):
        return jumppoint("report", game, "--side", side, "--template")[1]

    jumppoint("turn", game)
    jumppoint("report", game, "--out", "post")
    ours, theirs = (Path(f"post/g-{side}-orders-2.txt") for side in ("tsarist", "nipponese"))
    stale, edited = ours.read_text(), theirs.read_text() + "# Think about Kagero.\n"
    ours.write_bytes(stale.replace("\n", "\r\n").encode("utf-8-sig"))
    theirs.write_text(edited)
    jumppoint("undo", game)
    Path("o.txt").write_text("side Tsarist\nturn 1\nBayan: +4")
    jumppoint("turn", game, "--orders", "o.txt")
    status, _, errors = jumppoint("report", game, "--out", "post")
    assert (status, stale != ours.read_text() == template("Tsarist"), theirs.read_text()) == (0, True, edited)
    assert "g-nipponese-orders-2.txt has been edited, and is kept" in errors
    report = Path("post/g-tsarist-report-1.txt")
    report.write_text(report.read_text().replace("Bayan: ...", "Bayan: +1"))
    assert jumppoint("report", game, "--out", "post")[0] == 2


def test_a_record_goes_on_under_its_own_orders_and_bots(jumppoint):
    Path("o.txt").write_text("side Nipponese\nalways\n all: -; hold fire\n")
    terms = ["iridium-duel", "--seed", 1, "--orders", "o.txt", "--bot", "Tsarist=drift"]
    jumppoint("run", *terms, "--turns", 1, "--record", "start.json")
    jumppoint("run", *terms, "--turns", 4, "--record", "whole.json")
    Path("o.txt").unlink()
    battle = Battle.resume(load_record("start.json"))
    battle.run(4)
    assert battle.record == load_record("whole.json")

    def commanders(*more):
        odds = jumppoint("odds", "start.json", "--battles", 1, "--engine", "plain", "--jobs", 1, "--json", *more)
        return json.loads(odds[1])["commanders"]

    assert commanders() == {"Tsarist": "drift", "Nipponese": "o.txt"}
    assert commanders("--bot", "nipponese=captain") == {"Tsarist": "drift", "Nipponese": "captain"}


def test_a_record_that_lacks_its_order_files_says_so(jumppoint):
    errors = jumppoint("odds", SAMPLES / "everything-record-1.json", "--battles", 1, "--engine", "plain", "--jobs", 1)[
        2
    ]
    assert "side's orders, so its bot takes over" in errors


def test_no_output_shows_a_live_games_seed(game, jumppoint):
    commands = [["turn", "--json"], ["turn"], ["report"], ["replay"], ["replay", "--json"], ["check"], ["undo"]]
    commands.append(["odds", "--battles", 1, "--engine", "plain", "--jobs", 1])
    assert [each for each in commands if str(SEED) in str(jumppoint(each[0], game, *each[1:]))] == []
    record = load_record(game)
    branch = Battle.resume(record)
    branch.run()
    for shown in (record, branch.record):
        first, second = (Studio(each, None, (640, 360)).png(1) for each in (shown, attrs.evolve(shown, seed=7)))
        assert first == second


@pytest.mark.parametrize("battles", [1, 10])
def test_a_batch_too_small_to_tell_says_so(jumppoint, battles):
    out = jumppoint("batch", SAMPLES / "skirmish-1.toml", "--battles", battles, "--seed", 0, "--engine", "plain")[1]
    assert ("Too few to tell" in out, "400 would do" in out, "it is even" in out) == (True, True, False)


def test_new_writes_the_example_plans_that_fit(jumppoint):
    for name, source in (("big", "age-of-iridium"), ("small", "iridium-duel")):
        jumppoint("new", name, "--from", source)
    plans = sorted(path.name for path in Path().glob("*-plan.txt"))
    assert plans == ["big-nipponese-plan.txt", "big-tsarist-plan.txt"]
    assert jumppoint("check", "big.toml", "--orders", *plans)[::2] == (0, "")
