"""The designer's commands, as typed."""

import html
import json
import re
import shlex
from pathlib import Path

import pytest
import tomli_w

from tests.benchkit import shooting
from tests.kit import SAMPLES

SKIRMISH, ORDERS = SAMPLES / "skirmish-1.toml", SAMPLES / "skirmish-orders-1.txt"
PLAIN = ("--seed", 0, "--jobs", 1, "--engine", "plain")


@pytest.fixture
def as_json(jumppoint):
    def run(*arguments):
        status, out, error = jumppoint(*arguments, "--json")
        assert status == 0, error
        return json.loads(out)

    return run


@pytest.fixture
def plans(jumppoint):
    for name, order in (("fire", "fire at will"), ("hold", "hold fire")):
        Path(f"{name}.txt").write_text(f"side Red\nalways\nStoat: {order}")


def test_the_page_stands_alone_and_its_commands_open_those_battles(as_json):
    Path("my fight.toml").write_text(SKIRMISH.read_text().replace("Blue", "<script>Blue"))
    how = ("my fight.toml", "--set", "striking=false", "--bot", "Red=captain", "--battles", 30, *PLAIN)
    summary = as_json("batch", *how, "--report", "page.html")
    page = Path("page.html").read_text()
    assert ("&lt;script&gt;Blue" in page, re.findall(r"<script|src=|href=|url\(|@import", page)) == (True, [])
    assert "{:.1%} to {:.1%}".format(*summary["intervals"]["Red"]) in page
    assert page.count('class="column"') == len(summary["scores"]) + len(summary["lengths"])
    commands = [shlex.split(html.unescape(each)) for each in re.findall("<pre>(.*)</pre>", page)]
    for command, example in zip(commands, (summary["typical"], summary["upset"]), strict=True):
        assert command[:2] == ["jumppoint", "watch"]
        battle = as_json("run", *command[2:])
        assert (battle["outcome"]["score"], battle["turns"]) == (example["score"], example["turns"])


def test_a_batch_says_why_it_stopped(jumppoint):
    how = ("batch", SKIRMISH, "--precision", 0.2, *PLAIN)
    assert "It stopped on reaching the precision of 20 points" in jumppoint(*how)[1]
    assert "at the limit of 5 battles, short of the precision of 20 points" in jumppoint(*how, "--battles", 5)[1]


def test_a_battle_that_raises_is_named_by_every_command(jumppoint, monkeypatch):
    jumppoint("run", SKIRMISH, "--seed", 0, "--record", "a.json")
    monkeypatch.setattr("sim.batch.chunks.Intake", lambda *_: 1 / 0)
    for command in (
        ("batch", SKIRMISH, "--report", "page.html"),
        ("compare", SKIRMISH, "captain", "drift"),
        ("sweep", SKIRMISH, "Red.speed", "--from", 0, "--to", 1),
        ("odds", "a.json"),
    ):
        status, out, _ = jumppoint(*command, "--battles", 2, *PLAIN)
        assert (status, "seed 1: ZeroDivisionError" in out) == (1, True)
    assert "Seed 1: ZeroDivisionError" in Path("page.html").read_text()


def test_a_plan_against_itself_makes_no_difference(as_json, plans):
    found = as_json("compare", SKIRMISH, "fire.txt", "fire.txt", "--battles", 30, *PLAIN)
    assert 0 < found["a"]["winners"]["Red"] == found["b"]["winners"]["Red"] < 30
    assert (found["side"], found["difference"], found["identical"], found["better"]) == ("Red", 0, 30, None)
    assert found["interval"][0] < 0 < found["interval"][1]
    assert found["verdict"].startswith("Under these bots there is no difference")


def test_shooting_is_better_than_not(as_json, jumppoint, plans):
    how = ("--battles", 30, *PLAIN)
    found = as_json("compare", SKIRMISH, "hold.txt", "fire.txt", *how)
    assert found["b"]["winners"] == as_json("batch", SKIRMISH, "--orders", "fire.txt", *how)["winners"]
    assert (found["better"], found["difference"]) == ("b", -found["b"]["winners"]["Red"] / 30)
    for choices in (("captain", "drift", "--side", "red"), ("red=captain", "Red=Drift")):
        assert f"Red does better with {choices[0]} than" in jumppoint("compare", SKIRMISH, *choices, *how)[1]


def test_a_sweep_is_a_batch_at_each_value(as_json):
    """Each gun has one chance in three, and with no hit the battle is unfinished."""
    Path("guns.toml").write_text(tomli_w.dumps(shooting().heading.data))
    how = ("--battles", 60, "--turns", 1, "--bot", "Nipponese=drift", *PLAIN)
    found = as_json("sweep", "guns.toml", "Variag.count", "--from", 1, "--to", 3, "--report", "page.html", *how)
    assert found["points"][0]["winners"] == as_json("batch", "guns.toml", *how)["winners"]
    for point in found["points"]:
        low, high = point["intervals"]["Tsarist"]
        assert low - 0.05 < 1 - (2 / 3) ** point["value"] < high + 0.05
    assert found["verdict"].startswith("Under these bots it is never even in this range: Tsarist always leads")
    assert found["verdict"] in html.unescape(Path("page.html").read_text())


def test_a_small_sweep_finds_a_lead_but_does_not_call_twins_even(jumppoint):
    _, out, _ = jumppoint("sweep", SKIRMISH, "Red.count", "Red.count", "--from", 1, "--to", 2, "--battles", 30, *PLAIN)
    assert "Red leads at 2. Too few to tell who leads at 1, with 30 battles: 400 would do." in out


def test_odds(as_json, jumppoint):
    battle = as_json("run", SKIRMISH, "--seed", 0, "--bot", "Red=drift", "--record", "a.json")
    found = as_json("odds", "a.json", "--battles", 10, *PLAIN)
    assert [turn["turn"] for turn in found["turns"]] == list(range(battle["turns"] + 1))
    assert (found["commanders"]["Red"], {turn["chances"]["Red"] for turn in found["turns"]}) == ("drift", {0})
    assert found["turns"][-1]["chances"][battle["outcome"]["winner"] or "draw"] == 1
    _, out, _ = jumppoint("odds", "a.json", "--battles", 10, "--bot", "red=captain", *PLAIN)
    assert ("It was fought with Blue under captain and Red under drift" in out, "Under these bots" in out) == (
        True,
        True,
    )


@pytest.mark.parametrize("source", ["twilight-10-2", SAMPLES / "push-1.toml"], ids=["ground", "linked"])
def test_the_ground(as_json, source):
    how = ("--battles", 1, *PLAIN)
    assert as_json("compare", source, source, "--turns", 2, *how)["identical"] == 1
    assert len(as_json("sweep", source, "turn_limit", "--from", 1, "--to", 2, *how)["points"]) == 2
    as_json("run", source, "--seed", 1, "--set", "turn_limit=2", "--record", "a.json")
    assert [sum(turn["chances"].values()) for turn in as_json("odds", "a.json", *how)["turns"]] == [1, 1, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("batch iridium-duel --precision 2", "such as 0.02"),
        ("batch iridium-duel --precision nan", "such as 0.02"),
        ("batch iridium-duel --report no/such/page.html", "cannot write"),
        ("batch iridium-duel --out a --report a", "another name"),
        ("compare iridium-duel drift", "something to be compared with"),
        ("compare iridium-duel trafalgar", "a side in common"),
        ("compare iridium-duel Tsarist=drift Nipponese=drift", "--side"),
        ("compare iridium-duel Tsarit=drift captain", "did you mean Tsarist"),
        ("compare iridium-duel fire=rapid captain", "simultaneous or alternating"),
        ("compare iridium-duel captain drift --battles 0", "expected 1 to"),
        ("sweep iridium-duel --from 0 --to 1", "values to vary"),
        ("sweep iridium-duel Buiny.count --from 1 --to 2 --orders a.txt", "with Buiny.count at 1, "),
        ("sweep iridium-duel Bayan.speed --from 1 --to 2 --orders a.txt", "set-up overrides"),
        ("odds a.txt", "not a whole record"),
    ],
)
def test_bad_input_writes_nothing(jumppoint, arguments, message):
    Path("a.txt").write_text("side Tsarist\nset-up\nBayan: at 0,0 course 3 speed 5\nalways\nBedovy: auto")
    status, out, error = jumppoint(*arguments.split())
    assert (status, out, message in error, len(list(Path().iterdir()))) == (2, "", True, 1), error


@pytest.mark.compiled
def test_the_bench_takes_an_admiral_and_its_verdicts_name_who_commanded(jumppoint):
    few = ("--battles", "10", "--seed", "0", "--jobs", "1", "--bot", "Nipponese=drift")
    admiral, named = "Tsarist=admiral:0.05", "Tsarist under admiral:0.05 and Nipponese under drift"
    assert named in " ".join(jumppoint("batch", "iridium-duel", *few, admiral)[1].split())
    swept = jumppoint("sweep", "iridium-duel", "Tsarist.speed", "--from", "7", "--to", "8", "--json", *few, admiral)
    assert named in json.loads(swept[1])["verdict"]
    compared = json.loads(jumppoint("compare", "iridium-duel", "admiral:0.05", "drift", "--json", *few)[1])
    assert (compared["better"], "Nipponese under drift" in compared["verdict"]) == ("a", True)
    jumppoint("run", "iridium-duel", "--turns", "1", "--record", "duel.json")
    assert named in json.loads(jumppoint("odds", "duel.json", "--json", *few, admiral)[1])["verdict"]


@pytest.mark.compiled
def test_a_long_run_under_an_admiral_is_estimated_before_it_begins(jumppoint, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("sim.batch.workers.Workers.fight", interrupt)
    (tmp := Path("auto.txt")).write_text("side Tsarist\nalways\nall: auto\n")
    status, _, told = jumppoint("batch", "iridium-duel", "--jobs", "1", "--orders", tmp, "--bot", "Tsarist=admiral:4")
    assert (status, bool(re.search(r"The estimate is about \d+ hours", told))) == (130, True)
