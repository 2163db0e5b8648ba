"""Change what a side cannot know, and all that it can get stays the same."""

import json
import random

import pytest

from sim import load_scenario
from sim.battle.command import own_command
from sim.battle.positions import adviser_on
from sim.battle.post.desk import open_mailbag
from sim.battle.post.turns import play_turn, start_game
from sim.battle.seen import as_commanded
from sim.battle.wire import as_received, as_sent
from sim.core import observation
from sim.core.knowledge import Knowledge
from sim.games import GAMES
from sim.ground import game as ground
from sim.space.scenario import NavalScenario
from tests.kit import SAMPLES
from tests.twins import all_that_it_can_get, twin_of

FOG, BLINDS = {"fog_of_war": True}, {"blinds": True}
CASES = [
    ("iridium-duel", FOG, (0, 1, 4)),
    ("age-of-iridium", FOG, (2, 6)),
    ("carrier-action", FOG, (0, 2, 5)),
    ("carrier-action", FOG | {"movement": "vector"}, (3,)),
    (SAMPLES / "everything-1.toml", FOG, (1, 3)),
    (SAMPLES / "survivors-1.toml", FOG, (0, 1)),
    ("trafalgar", FOG, (0, 3)),
    ("convoy-run", FOG, (0, 5)),
    ("three-way", FOG, (0, 2)),
    ("blockade-runner", FOG, (2,)),
    ("kravak-raid", FOG, (4,)),
    (SAMPLES / "arsenal-1.toml", FOG, (1, 3)),
    (SAMPLES / "ramparts-1.toml", FOG, (0, 3)),
    ("iridium-duel", {}, (2,)),
    ("twilight-2", {}, (0, 2)),
    ("twilight-4", {}, (1,)),
    ("great-refusal", {}, (1,)),
    ("galtor-1", BLINDS, (0, 1, 2)),
    ("galtor-4", BLINDS, (0,)),
    ("huntress-3", BLINDS, (0, 1)),
    ("galtor-2", {}, (1,)),
    ("galtor-2", BLINDS, (2,)),
    ("galtor-final-push", BLINDS, (1,)),
    ("conquest-of-huntress", {}, (1,)),
    ("destiny-skirmish", {}, (1,)),
    ("bushwhack", {}, (0,)),
]


def game_after(source, options, turns):
    scenario = load_scenario(source, options)
    record, _ = start_game(scenario, 3, (), dict.fromkeys(scenario.sides, "captain"))
    for _ in range(turns):
        record = play_turn(record, open_mailbag(record, ()))
    return record


def leaks(record, side, folder):
    """Return the names of whatever differs between the battle and its twin, and what the twin changed."""
    twin, changed = twin_of(record, side, random.Random(len(record.turns) + side))
    gone = sorted({unit.name for unit in record.units} ^ {unit.name for unit in twin.units})[:1]
    probes = [*gone, *(name[:-1] for name in gone), "Contact 3", "Contact 9-F5"] if gone else []
    ours, theirs = (dict(all_that_it_can_get(each, side, probes, folder)) for each in (record, twin))
    return [what for what in ours | theirs if ours.get(what) != theirs.get(what)], set(changed)


def test_the_cases_cover_every_rule_set():
    assert {load_scenario(source).heading.rules for source, _, _ in CASES} == set(GAMES)


@pytest.mark.parametrize(
    ("source", "options", "turns"),
    [(source, options, turn) for source, options, turns in CASES for turn in turns],
    ids=lambda each: str(each)[-20:],
)
def test_nothing_that_a_side_gets_depends_on_what_it_cannot_know(source, options, turns, tmp_path):
    record = game_after(source, options, turns)
    assert [leaks(record, side, tmp_path)[0] for side in (0, 1)] == [[], []]
    for seen in (as_commanded(record, side) for side in (0, 1)):
        received = as_received(json.loads(json.dumps(as_sent(seen))))
        assert (received.turns, received.scenario.units) == (seen.turns, seen.scenario.units)
        forecasts = [
            adviser_on(each.observation(), own_command(seen.side, ())).forecast({}) for each in (seen, received)
        ]
        assert forecasts[0] == forecasts[1]


@pytest.mark.parametrize(
    ("source", "options", "side", "secrets"),
    [
        ("age-of-iridium", FOG, 0, {"design", "existence", "state"}),
        ("trafalgar", FOG, 1, {"existence", "state"}),
        ("galtor-1", BLINDS, 0, {"design", "state"}),
        ("twilight-4", {}, 0, {"existence", "state"}),
    ],
)
def test_a_twin_does_differ(source, options, side, secrets):
    assert secrets <= set(
        twin_of(game_after(source, options, 1 if options == BLINDS else 0), side, random.Random(0))[1]
    )


def test_it_catches_a_planted_leak_of_damage(monkeypatch, tmp_path):
    def with_damage(value, witness, unmarked):
        return seen_fields(value, witness, unmarked) | ({"damage": 1} if getattr(value, "damage", 0) % 2 else {})

    seen_fields, record = observation.seen_fields, game_after("iridium-duel", FOG, 1)
    monkeypatch.setattr(observation, "seen_fields", with_damage)
    assert "fork" in leaks(record, 0, tmp_path)[0]


def test_it_catches_a_planted_leak_of_a_reinforcement(monkeypatch, tmp_path):
    def knowledge(scenario, states, unit, side):
        return Knowledge.IDENTIFIED if (known := rule(scenario, states, unit, side)) is Knowledge.NONE else known

    rule, record = NavalScenario.knowledge, game_after("iridium-duel", FOG, 1)
    monkeypatch.setattr(NavalScenario, "knowledge", knowledge)
    assert {"fork", "view"} <= set(leaks(record, 0, tmp_path)[0])


def test_it_catches_a_captain_that_looks_under_blinds(monkeypatch, tmp_path):
    record = game_after("galtor-4", BLINDS, 0)
    monkeypatch.setattr(ground, "_by_what_is_known", lambda decide, scenario: decide)
    assert "captain" in leaks(record, 0, tmp_path)[0]
