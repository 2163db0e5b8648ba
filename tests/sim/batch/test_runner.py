import csv
import math
import statistics
import tracemalloc

import attrs
import icepool
import pytest

from sim import Battle, InputError, load_scenario, run_batch
from sim.batch.chunks import fight_guarded, fight_plain, job_for
from sim.batch.workers import fighter
from sim.core.orders import Order
from sim.core.plans import Line, Subject
from tests.badbots import Doomed, Fragile
from tests.benchkit import ONE_SHOT, shooting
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


def test_a_python_bot_runs_plain():
    assert run_batch(DUEL, battles=3, bots={"Tsarist": Idle()}, jobs=1).engine == "plain"
    with pytest.raises(InputError, match="cannot be compiled"):
        run_batch(DUEL, bots={"Tsarist": Idle()}, engine="compiled")


def test_a_name_is_no_formula_in_the_csv(tmp_path):
    scenario = position([ship("Variag", 10)], victory={"levels": [{"name": "=1+1"}]})
    run_batch(scenario, battles=1, jobs=1, out=tmp_path / "rows.csv")
    assert ",draw,'=1+1," in (tmp_path / "rows.csv").read_text()


def test_precision_stops_at_the_first_round_count_that_is_enough(tmp_path):
    summary = run_batch(shooting(), precision=0.1, seed=3, jobs=1, out=tmp_path / "rows.csv", **ONE_SHOT)
    assert (summary.stopped, summary.battles % 10, summary.margin <= 0.1) == ("precision", 0, True)
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == summary.battles + 1
    for winner, (low, high) in summary.intervals.items():
        assert high - 0.1 <= summary.winners[winner] / summary.battles <= low + 0.1
    short = run_batch(shooting(), precision=0.1, battles=summary.battles - 10, seed=3, jobs=1, **ONE_SHOT)
    assert (short.stopped, short.battles, short.margin > 0.1) == ("battles", summary.battles - 10, True)


@pytest.mark.compiled
def test_where_precision_stops_does_not_depend_on_the_workers():
    ways = [("plain", 1), ("compiled", 1), ("compiled", 7)]
    summaries = [run_batch(shooting(), precision=0.04, seed=9, engine=e, jobs=n, **ONE_SHOT) for e, n in ways]
    assert len({(each.battles, each.winners["Tsarist"]) for each in summaries}) == 1


def test_a_battle_that_raises_keeps_its_row_and_is_reported(tmp_path):
    scenario, out = shooting(), tmp_path / "rows.csv"
    first = {seed: Battle(scenario, seed=seed, bots=ONE_SHOT["bots"]).run(1) for seed in range(12)}
    missed = [seed for seed, outcome in first.items() if outcome is None]
    with pytest.warns(RuntimeWarning, match=f"{len(missed)} battles failed, the first with seed {missed[0]}"):
        summary = run_batch(
            scenario, battles=12, seed=0, bots=ONE_SHOT["bots"] | {"Tsarist": Fragile()}, jobs=1, out=out
        )
    assert [(each.seed, each.error) for each in summary.failures] == [(seed, "KeyError: 2") for seed in missed]
    assert (summary.winners["unfinished"], summary.winners["Tsarist"]) == (len(missed), 12 - len(missed))
    assert out.read_text().splitlines()[1 + missed[0]] == f"{missed[0]},unfinished,,,,error: KeyError: 2"


@pytest.mark.compiled
def test_a_fault_in_the_rules_gives_the_same_rows_on_either_engine():
    """An order for a ship that does not exist, which only the longer battles reach."""
    job = job_for(DUEL, (), {}, None)
    stray = Line(side=0, subject=Subject.UNIT, unit=99, first_turn=6, order=Order())
    command = attrs.evolve(job.commanders.command, lines=(stray, *job.commanders.command.lines))
    faulty = attrs.evolve(job, commanders=attrs.evolve(job.commanders, command=command))
    chunk, longer = (
        fighter(faulty, "compiled")(range(12)),
        [row.turns >= 6 for row in fighter(job, "compiled")(range(12)).rows],
    )
    assert ([row.error.startswith("IndexError") for row in chunk.rows], set(longer)) == (longer, {False, True})
    assert chunk == fight_plain(faulty, range(12))


def test_a_fault_that_only_compiled_rules_have_is_not_hidden():
    job = job_for(shooting(), (), ONE_SHOT["bots"], 1)

    def compiled(seeds):
        if 5 in seeds:
            raise IndexError("index is out of bounds")
        return fight_plain(job, seeds)

    chunk, sound = fight_guarded(job, compiled, range(9)), fight_plain(job, range(9))
    assert chunk.rows.pop(5).error == "IndexError: index is out of bounds (only when compiled)"
    assert (chunk.rows, sum(chunk.fates[0].statuses)) == (sound.rows[:5] + sound.rows[6:], 8)


def test_a_python_bots_bad_order_is_still_refused():
    class Lost:
        def orders(self, view):
            return {"Variag": "dance"}

    with pytest.raises(InputError, match=r"(?s)seed 4.*Variag"):
        run_batch(DUEL, battles=2, seed=4, bots={"Tsarist": Lost()}, jobs=1)


def test_a_killed_process_loses_no_row(tmp_path):
    for name, jobs, kills in (("calm", 1, None), ("killed", 2, tmp_path / "corpse")):
        bots = ONE_SHOT["bots"] | {"Tsarist": Doomed(kills)}
        run_batch(shooting(), battles=40, seed=0, turns=1, bots=bots, jobs=jobs, out=tmp_path / name)
    assert (tmp_path / "corpse").exists()
    assert (tmp_path / "killed").read_bytes() == (tmp_path / "calm").read_bytes()


def test_the_histograms_and_the_examples_agree_with_the_rows(tmp_path):
    summary = run_batch(DUEL, battles=21, seed=0, engine="plain", jobs=1, out=tmp_path / "rows.csv")
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    for column, bins in (("score", summary.scores), ("turns", summary.lengths)):
        assert sum(sum(each.winners.values()) for each in bins) == 21
        for each in bins:
            inside = [row["winner"] for row in rows if each.at_least <= float(row[column]) < each.below]
            assert each.winners == {winner: inside.count(winner) for winner in inside}
    favourite, outsider = sorted(DUEL.sides, key=lambda side: -summary.winners[side])
    scores = {side: [float(row["score"]) for row in rows if row["winner"] == side] for side in DUEL.sides}
    best = max if outsider == "Tsarist" else min
    low, _, high = statistics.quantiles(scores[favourite])
    assert (summary.typical.winner, low <= summary.typical.score <= high) == (favourite, True)
    assert (summary.upset.winner, summary.upset.score) == (outsider, best(scores[outsider]))
    for each in (summary.typical, summary.upset):
        assert float(rows[each.seed]["score"]) == each.score
