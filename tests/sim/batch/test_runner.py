import csv
import math
import tracemalloc

import attrs
import icepool
import pytest

from sim import Battle, InputError, load_scenario, run_batch
from sim.batch.summary import interval
from tests.kit import armed, position, ship

DUEL = load_scenario("iridium-duel")


class Idle:
    def orders(self, view):
        return {}


@pytest.mark.compiled
def test_the_engine_and_the_jobs_change_nothing(tmp_path):
    results = []
    for engine, jobs in (("plain", 1), ("plain", 2), ("compiled", 1), ("compiled", 2)):
        summary = run_batch(DUEL, battles=200, seed=5, engine=engine, jobs=jobs, out=tmp_path / "rows.csv")
        assert summary.engine == engine
        results.append((attrs.evolve(summary, engine="", seconds=0), (tmp_path / "rows.csv").read_bytes()))
    assert results[1:] == results[:1] * 3


def test_each_row_is_that_seeds_battle_and_none_is_lost(tmp_path):
    summary = run_batch(DUEL, battles=20, seed=40, turns=5, engine="plain", jobs=1, out=tmp_path / "rows.csv")
    header, *rows = csv.reader((tmp_path / "rows.csv").read_text().splitlines())
    assert header == ["seed", "winner", "level", "score", "turns", "reason"]
    for seed, row in zip(range(40, 60), rows, strict=True):
        battle = Battle(DUEL, seed=seed)
        if (outcome := battle.run(5)) is None:
            assert row == [str(seed), "unfinished", "", "", "5", ""]
        else:
            assert row == [
                str(seed),
                outcome.winner or "draw",
                outcome.level,
                f"{outcome.score:g}",
                str(battle.turn),
                outcome.reason,
            ]
    assert 0 < summary.winners["unfinished"] < sum(summary.winners.values()) == 20
    assert sum(summary.levels.values()) == 20 - summary.winners["unfinished"]
    assert {sum(unit.status.values()) for unit in summary.units} == {20}


@pytest.mark.compiled
def test_compiled_dice_give_the_exact_odds():
    target = ship("Asama", 505, design=armed("screen", mass=200))
    scenario = position([ship("Variag", 500, design=armed("A battery F", "pulse torpedo F", thrust=0))], [target])
    exact = 3 @ icepool.Die([0, 0, 0, 0, 1, 2]) + (icepool.d6 >= 3).if_else(icepool.d6, 0)
    summary = run_batch(scenario, battles=20_000, seed=0, turns=1, bots={"Nipponese": "drift"}, engine="compiled")
    assert summary.units[1].mean_damage == pytest.approx(float(exact.mean()), abs=4 * exact.sd() / math.sqrt(20_000))


@pytest.mark.compiled
def test_memory_does_not_grow_with_the_batch(tmp_path):
    def peak(battles):
        tracemalloc.start()
        run_batch(DUEL, battles=battles, seed=0, turns=1, jobs=1, engine="compiled", out=tmp_path / "rows.csv")
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    run_batch(DUEL, battles=1, engine="compiled")
    assert peak(100_000) < 1.5 * peak(10_000)


@pytest.mark.parametrize(
    ("count", "total", "ends"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))]
)
def test_wilsons_interval(count, total, ends):
    assert interval(count, total) == pytest.approx(ends, abs=1e-4)


def test_a_python_bot_runs_plain():
    assert run_batch(DUEL, battles=3, bots={"Tsarist": Idle()}, jobs=1).engine == "plain"
    with pytest.raises(InputError, match="cannot be compiled"):
        run_batch(DUEL, bots={"Tsarist": Idle()}, engine="compiled")


def test_an_interrupted_batch_leaves_the_old_file(tmp_path):
    def interrupt(stage, done):
        if done:
            raise KeyboardInterrupt

    (tmp_path / "rows.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        run_batch(DUEL, battles=10**6, engine="plain", jobs=1, out=tmp_path / "rows.csv", progress=interrupt)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_name_is_no_formula_in_the_csv(tmp_path):
    scenario = position([ship("Variag", 10)], victory={"levels": [{"name": "=1+1"}]})
    run_batch(scenario, battles=1, jobs=1, out=tmp_path / "rows.csv")
    assert ",draw,'=1+1," in (tmp_path / "rows.csv").read_text()
