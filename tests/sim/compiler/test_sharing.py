"""Nobody waits for a compile that another process is making."""

import contextlib
import importlib.metadata

import filelock
import pytest

from sim import load_scenario, run_batch
from sim.compiler import background, cache, progress

DUEL = load_scenario("iridium-duel")


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """An empty cache, whose lock is held as by a process that is compiling."""
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path)
    monkeypatch.setattr("subprocess.Popen", lambda *_, **__: pytest.fail("a second compile was started"))
    monkeypatch.setattr(background, "_children", {})
    with filelock.FileLock(cache.cache_folder("full-thrust") / "lock") as lock:
        yield lock


def test_a_batch_fights_plain_meanwhile_and_gives_the_same_rows(elsewhere, tmp_path, monkeypatch):
    monkeypatch.setattr("sim.batch.execution.SECONDS_TO_COMPILE", 0)
    stages, rows = set(), [tmp_path / "meanwhile.csv", tmp_path / "plain.csv"]
    how = {"battles": 12, "seed": 3, "jobs": 1}
    summary = run_batch(DUEL, out=rows[0], progress=lambda stage, _: stages.add(stage), **how)
    run_batch(DUEL, out=rows[1], engine="plain", **how)
    assert (summary.engine, stages) == ("plain", {"compiling", "fighting"})
    assert rows[0].read_bytes() == rows[1].read_bytes()


def test_waiting_ends_when_the_other_process_stops(elsewhere):
    with contextlib.closing(background.while_compiling(DUEL)) as waiting:
        assert [next(waiting, "over") for _ in range(3)] == [None] * 3
        elsewhere.release()
        assert next(waiting, "over") == "over"


def test_its_progress_can_be_read_by_any_process(elsewhere):
    elsewhere.release()
    told = []
    with progress.sole_compiler("full-thrust"):
        assert progress.is_being_compiled("full-thrust")
        for _ in range(cache.rules_to_compile("full-thrust")):
            progress.note_rule()
            told.append(progress.compiling_in_words().partition(": ")[2])
    assert list(dict.fromkeys(told)) == [*(f"{n}%." for n in range(0, 70, 10)), "70%, and now optimising them."]
    assert not progress.is_being_compiled("full-thrust")


@pytest.mark.parametrize(
    ("version", "switch", "may"), [("0.68.1", "", True), ("0.68.1", "1", False), ("0.99.0", "", False)]
)
def test_numbas_insides_are_used_only_in_a_version_that_has_been_tried(monkeypatch, version, switch, may):
    monkeypatch.setattr(importlib.metadata, "version", lambda _: version)
    monkeypatch.setenv(cache.SWITCH, switch)
    assert cache.may_use_numbas_insides() == may
