import math

import pytest

from sim import Battle, load_scenario
from sim.batch.chunks import fight_plain
from sim.batch.execution import RunOptions
from sim.batch.odds import Odds, Swing, find_odds, positions_of
from sim.batch.tally import Rates
from sim.batch.workers import fighter
from sim.battle.command import recommanded
from sim.files.scenarios import shipped
from sim.games import game_named
from tests.benchkit import ONE_SHOT, shooting


@pytest.mark.compiled
def test_the_odds_of_a_shooting_match_are_those_of_the_dice():
    """With n turns left, the target lives only if all n shots miss."""
    battle = Battle(shooting(turn_limit=3), seed=0, bots={"Tsarist": "drift", "Nipponese": "drift"})
    battle.run(2)
    positions = positions_of(
        recommanded(battle.record, (), dict.fromkeys(battle.record.scenario.sides, "captain") | ONE_SHOT["bots"])
    )
    odds = find_odds(battle.record, positions, 4000, 0, RunOptions(jobs=1, engine="compiled"))
    exact = [1 - (2 / 3) ** left for left in (3, 2, 1)]
    assert odds.chances("Tsarist") == pytest.approx(exact, abs=4 * 0.5 / math.sqrt(4000))


@pytest.mark.compiled
@pytest.mark.parametrize("name", [each.name for each in shipped() if game_named(each.rules).kernel])
def test_a_play_out_is_the_same_plain_and_compiled(name):
    battle = Battle(load_scenario(name), seed=1)
    battle.run(4)
    job = positions_of(battle.record)[-1]
    compiled = fighter(job, "compiled")(range(2))
    assert compiled == fight_plain(job, range(2))
    assert all(row.outcome and row.turns > job.start.turn for row in compiled.rows)


@pytest.mark.parametrize(
    ("chances", "decided", "swing"),
    [
        ([50, 95, 40, 92, 100], 3, Swing(3, "Blue", 0.4, 0.92)),
        ([90, 92, 100], 0, Swing(2, "Blue", 0.92, 1)),
        ([50, 20, 100], 2, Swing(2, "Blue", 0.2, 1)),
    ],
)
def test_when_it_was_lost(chances, decided, swing):
    turns = [Rates({"Blue": chance, "Red": 100 - chance}) for chance in chances]
    odds = Odds(play_outs=100, seed=0, engine="", commanders=(), turns=turns, result="Blue")
    assert (odds.decided, odds.swing) == (decided, swing)
