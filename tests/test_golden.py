"""A transcript and a digest for each rule set. They show that nothing has changed, and not that it is right.

After a change that is meant, `python -m tests.test_golden` writes them again. Read the difference before committing it.
"""

import json
import zlib

import pytest

from render.text.orders import read_back
from render.text.report import battle_report
from sim import Battle, load_orders, load_record, load_scenario
from sim.games import GAMES
from tests.kit import SAMPLES

TOLD = ("everything", "depot", "raid", "ford", "trial", "crossroads", "push", "landing", "lances", "ambush")
FOUGHT = {  # by rule set: the scenarios that the captain fights, each with how many seeds
    "full-thrust": {"iridium-duel": 3, "carrier-action": 1, "reef-1.toml": 2},
    "battlespace": {"raid-1.toml": 3, "shoals-1.toml": 2},
    "alpha-strike": {"ford-1.toml": 3, "twilight-7": 1, "twilight-10-8": 2},
    "alpha-strike-series": {"trial-1.toml": 3},
    "battleforce": {"crossroads-1.toml": 3, "galtor-3": 1},
    "battleforce-linked": {"push-1.toml": 3},
    "planetary-assault": {"landing-1.toml": 2},
    "destiny": {"destiny-skirmish": 3},
    "necromunda": {"bushwhack": 3},
}


def transcript(name):
    """A sample record's report, after any orders for it, read back."""
    record, orders = load_record(SAMPLES / f"{name}-record-1.json"), SAMPLES / f"{name}-orders-1.txt"
    plans = [load_orders(orders, record.scenario)] if orders.exists() else []
    page = [line for plan in plans for line in read_back(plan, plan.scenario)[2:]]
    return "".join(f"{line.plain}\n" for line in page + battle_report(record, moves=name == "depot"))


def digest(rules):
    """A line for each battle, which ends in a checksum of every unit's status, place and damage after every turn."""
    lines = []
    for source, seeds in FOUGHT[rules].items():
        scenario = load_scenario(SAMPLES / source if source.endswith(".toml") else source)
        assert scenario.heading.rules == rules
        for seed in range(seeds):
            battle = Battle(scenario, seed=seed)
            outcome = battle.run()
            states = (state for turn in battle.record.turns for state in turn.snapshot.units)
            course = json.dumps([(each.status.word, round(each.x), round(each.y), each.damage) for each in states])
            result = f"{outcome.winner}, {outcome.level}, {outcome.score:g}, {battle.turn} turns"
            lines.append(f"{source}, seed {seed}: {result}, {zlib.crc32(course.encode()):08x}\n")
    return "".join(lines)


@pytest.mark.parametrize("name", TOLD)
def test_the_transcript_has_not_changed(name):
    assert transcript(name) == (SAMPLES / f"{name}-report.txt").read_text("utf-8")


@pytest.mark.parametrize("rules", GAMES)
def test_the_digest_has_not_changed(rules):
    assert digest(rules) == (SAMPLES / "digests" / f"{rules}.txt").read_text("utf-8")


def test_every_rule_set_has_a_sample_record_with_a_transcript():
    assert {load_record(SAMPLES / f"{name}-record-1.json").scenario.heading.rules for name in TOLD} == set(GAMES)


if __name__ == "__main__":
    for each in TOLD:
        (SAMPLES / f"{each}-report.txt").write_text(transcript(each), "utf-8")
    for each in GAMES:
        (SAMPLES / "digests" / f"{each}.txt").write_text(digest(each), "utf-8")
