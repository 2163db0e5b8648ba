"""An interrupted batch keeps its rows, and goes on as if nothing had happened."""

import csv
import json
import shutil
from collections import Counter

import attrs
import pytest

from sim import InputError, load_orders, load_scenario, run_batch
from sim.orders.reader import read_plan
from tests.benchkit import ONE_SHOT, interrupted, shooting
from tests.kit import SAMPLES

SKIRMISH = load_scenario(SAMPLES / "skirmish-1.toml")
ORDERS = (SAMPLES / "skirmish-orders-1.txt").read_text()
PLAN = {"orders": [read_plan(ORDERS, SKIRMISH)], "battles": 40, "seed": 7, "engine": "plain", "jobs": 1}


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "rows.csv"


@pytest.fixture
def rows(out):
    """Those of a batch that was interrupted."""
    interrupted(SKIRMISH, out, 15, **PLAN)
    return out.with_name("rows.partial.csv")


def whole(scenario, out, **how):
    return attrs.evolve(run_batch(scenario, out=out, **how), seconds=0), out.read_bytes()


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("scenario", "how", "stops"),
    [
        (SKIRMISH, PLAN, (5, 30)),
        (shooting(), {"precision": 0.1, "seed": 1, "jobs": 1, **ONE_SHOT}, (33,)),
        (load_scenario("twilight-10-2"), {"battles": 4, "seed": 1, "jobs": 1, "turns": 2}, (1,)),
    ],
    ids=["twice", "precision", "ground"],
)
def test_it_gives_the_same_file_and_summary(out, scenario, how, stops):
    old = "seed,winner,level,score,turns,reason\n7,draw,Draw,0,1,an earlier batch\n"
    out.write_text(old)
    for number, stop in enumerate(stops):
        done = interrupted(scenario, out, stop, resume=number > 0, **how)
        assert (out.read_text(), len(out.with_name("rows.partial.csv").read_text().splitlines())) == (old, done + 1)
    as_before = {key: value for key, value in how.items() if key not in ("battles", "precision", "seed")}
    resumed = whole(scenario, out, resume=True, **as_before)
    assert list(files_in(out.parent)) == ["rows.csv"]
    assert resumed == whole(scenario, out, **how)


@pytest.mark.parametrize(
    "harm",
    [
        lambda text: text + b"22,Blue,Victory,3,2,torn off when the pow",
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n\r\n"),
    ],
    ids=["killed", "saved again"],
)
def test_what_a_crash_or_an_editor_leaves(out, rows, harm):
    rows.write_bytes(harm(rows.read_bytes()))
    assert whole(SKIRMISH, out, resume=True, **PLAN) == whole(SKIRMISH, out, **PLAN)


def test_battles_are_added_to_a_finished_batch(out):
    run_batch(SKIRMISH, out=out, **PLAN | {"battles": 15})
    fought = []
    added = whole(SKIRMISH, out, resume=True, progress=lambda _, done: fought.append(done), **PLAN | {"seed": None})
    assert min(fought) >= 15
    assert added == whole(SKIRMISH, out, **PLAN)


@pytest.mark.parametrize(
    ("edit", "change", "message"),
    [(b"\n99,", {}, "it has been edited"), (b"\n9,", {"orders": []}, "orders"), (b"\n9,", {"seed": 8}, "seed 7")],
)
def test_nothing_is_added_to_the_rows_of_another_batch(out, edit, change, message):
    run_batch(SKIRMISH, out=out, **PLAN | {"battles": 15})
    out.write_bytes(before := out.read_bytes().replace(b"\n9,", edit))
    with pytest.raises(InputError, match=message):
        run_batch(SKIRMISH, out=out, resume=True, **PLAN | change)
    assert files_in(out.parent) == {"rows.csv": before}


def test_the_orders_layout_does_not_count(out, rows):
    plan = read_plan("# Tidied.\r\n\r\n" + ORDERS.upper(), SKIRMISH, "renamed.txt")
    assert run_batch(SKIRMISH, out=out, resume=True, **PLAN | {"orders": [plan]}).battles == 40


@pytest.mark.parametrize(
    ("scenario", "change", "message"),
    [
        (load_scenario("iridium-duel"), {"orders": []}, "another scenario"),
        (load_scenario(SAMPLES / "skirmish-1.toml", {"striking": False}), {}, "another scenario, option"),
        (SKIRMISH, {"orders": []}, "had other orders;"),
        (SKIRMISH, {"orders": [read_plan(ORDERS.replace("turn 9", "turn 8"), SKIRMISH)]}, "had other orders;"),
        (SKIRMISH, {"orders": [read_plan(ORDERS.replace("50%", "51%"), SKIRMISH)]}, "had other orders;"),
        (SKIRMISH, {"bots": {"Red": "drift"}}, "had other bots"),
        (SKIRMISH, {"turns": 2}, "another --turns"),
        (SKIRMISH, {"seed": 8}, "began at seed 7"),
        (SKIRMISH, {"battles": 14}, "has fought 15 already"),
        (SKIRMISH, {"out": "other.csv"}, "nothing to resume"),
        (SKIRMISH, {"out": None}, "the same --out"),
    ],
)
def test_another_job_is_refused_and_changes_nothing(out, rows, scenario, change, message):
    before = files_in(out.parent)
    with pytest.raises(InputError, match=message):
        run_batch(scenario, resume=True, **PLAN | {"out": out} | change)
    assert files_in(out.parent) == before


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("rows.partial.csv", "\n8,", "\n80,", "has been edited"),
        ("rows.resume.json", '"seed":7', '"seed":6', "edited or damaged"),
        ("rows.resume.json", "}\n", "", "edited or damaged"),
        ("rows.resume.json", '"version":1', '"version":2', "upgrade"),
    ],
)
def test_a_damaged_file_is_refused(out, rows, name, old, new, message):
    out.with_name(name).write_text(out.with_name(name).read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        run_batch(SKIRMISH, out=out, resume=True, **PLAN)


def test_code_that_fights_the_seeds_otherwise_is_refused(out, rows, dice):
    with pytest.raises(InputError, match="the rules or the bots have changed"):
        run_batch(SKIRMISH, out=out, resume=True, **PLAN)


def test_a_fresh_batch_moves_an_interrupted_one_aside(out, rows):
    with pytest.warns(UserWarning, match=r"--out \S*rows-2.csv --resume"):
        fresh = whole(SKIRMISH, out, **PLAN)
    assert whole(SKIRMISH, out.with_name("rows-2.csv"), resume=True, **PLAN) == fresh


def test_the_sample_of_format_1_opens_whole(out):
    for name in ("partial.csv", "resume.json"):
        shutil.copy(SAMPLES / f"skirmish-1.{name}", f"rows.{name}")
    kept = list(csv.DictReader((SAMPLES / "skirmish-1.partial.csv").read_text().splitlines()))
    assert json.loads((SAMPLES / "skirmish-1.resume.json").read_text())["version"] == 1
    plan = load_orders(SAMPLES / "skirmish-orders-1.txt", SKIRMISH)
    summary = run_batch(SKIRMISH, orders=[plan], battles=len(kept), out=out, resume=True)
    assert out.read_text() == (SAMPLES / "skirmish-1.partial.csv").read_text()
    assert (summary.seed, +Counter(summary.winners)) == (7, Counter(row["winner"] for row in kept))
    assert summary.mean_turns == sum(int(row["turns"]) for row in kept) / len(kept)
    assert [sum(unit.status.values()) for unit in summary.units] == [len(kept)] * 2
    assert [line.text for line in summary.unused_orders] == ["Heron: hold fire"]


def test_rows_from_older_rules_are_kept_and_not_mixed_with_new_ones(out):
    for name in ("partial.csv", "resume.json"):
        shutil.copy(SAMPLES / f"skirmish-1.{name}", f"rows.{name}")
    with pytest.raises(InputError, match="the rules or the bots have changed"):
        run_batch(SKIRMISH, out=out, resume=True, **PLAN)
    assert out.with_name("rows.partial.csv").read_text() == (SAMPLES / "skirmish-1.partial.csv").read_text()


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("everything", "76ee8427bb3195f0f13fa66cfdd7577d3fca34937f076bd3a32f4ef917b76d3e"),
        ("depot", "1062393bda1c1c84c1772d95247427f3eef3693cdc7fc6a0f2b47fd57c902a1c"),
        ("raid", "e82d4234c8529b2a559b57a1b870ad3192c91b2471900bcdd7d273fe629360f7"),
    ],
)
def test_orders_have_the_digest_that_format_1_stored_for_them(out, name, digest):
    scenario = load_scenario(SAMPLES / f"{name}-1.toml")
    plan = load_orders(SAMPLES / f"{name}-orders-1.txt", scenario)
    interrupted(scenario, out, 1, **PLAN | {"orders": [plan], "turns": 1})
    assert json.loads(out.with_name("rows.resume.json").read_text())["terms"]["orders"] == digest
