"""The shipped scenarios against the book: rosters, special rules, and victory at the edges of each table."""

import functools
import itertools
from pathlib import Path

import attrs
import pytest

from sim import Battle, load_scenario
from sim.battle.command import appoint
from sim.battle.positions import match_at
from sim.core.status import Status
from sim.core.victory import Outcome
from sim.ground.state.grid import place_of

IS, CLAN = "Inner Sphere", "Clan"
ROSTERS = [line.split("; ") for line in (Path(__file__).parent / "rosters.txt").read_text().splitlines()[1:]]
scenario = functools.cache(lambda number: load_scenario(f"twilight-{number}"))


@pytest.mark.parametrize(("name", "side", "listed"), ROSTERS, ids=lambda text: text[:14])
def test_rosters(name, side, listed):
    loaded = scenario(name.removeprefix("twilight-"))
    ours = [
        f"{card.name} {card.skills}{'*' * card.has_searchlight}"
        for unit, card in zip(loaded.units, loaded.cards, strict=True)
        if loaded.sides[unit.side] == side
    ]
    assert sorted(ours) == sorted(listed.split(", "))


def test_a_card_is_trebled_and_its_skill_is_the_mean_rounded_down():
    daishi = scenario(7).cards[8]
    assert (daishi.name, daishi.skill, daishi.armour, daishi.structure, daishi.move) == ("Daishi B", 1, 30, 15, 3)


@pytest.mark.parametrize(
    ("number", "phrases"),
    [
        (2, ["Clan unit may start hidden", "cannot be attacked until the next turn", "A at 16,3", "level 4"]),
        (3, ["Inner Sphere unit must leave by the west", "(level 3)", "22 statues", "after 2 points"]),
        (
            4,
            [
                "ProtoMech may start hidden",
                "leave by the east edge, and has",
                "Sphere unit must leave by the west",
                "Clan unit must leave by the east",
                "(level 3)",
                "-2 to its initiative for the 4 turns after",
            ],
        ),
        (
            5,
            [
                "Clan side has -2 to its initiative for the first 4",
                "Clan unit has -1",
                "as turn 8 begins",
                "level 4",
                "Sphere side has -2",
            ],
        ),
        (
            6,
            [
                "'Mech starts with 10 classic",
                "squad starts with 15",
                "level 4",
                "-2 to the number that it needs in any physical",
                "+1 to its initiative for the first 8",
            ],
        ),
        (
            7,
            [
                "leave by the north edge, and has",
                "Clan unit must leave by the south",
                "(level 4)",
                "struck first (2)",
                "after 10-1d6 attacks",
                "starts with 2d6",
            ],
        ),
        (
            8,
            [
                "needs 2 more to hit",
                "Sphere unit must leave by the east",
                "Clan unit must leave by the west",
                "(level 3)",
                "20 buildings",
            ],
        ),
        (
            9,
            [
                "Sphere unit starts with 5 x (1d6+3)",
                "Clan unit starts with 5 x (2d6-1)",
                "after 5 attacks, each unit",
                "level 4",
            ],
        ),
        ("10-4", ["(level 2)", "Samantha Clees need 2 more"]),
        ("10-8", ["(level 2)", "do not attack each other"]),
    ],
)
def test_each_has_its_printed_special_rules(number, phrases):
    loaded = scenario(number)
    words = " ".join(rule.words(loaded.sides) for rule in loaded.stages[0].specials)
    assert [phrase for phrase in phrases if phrase not in words] == []


def starts(number, side):
    loaded = scenario(number)
    return [start for unit, start in loaded.stages[0].starts.items() if loaded.sides[loaded.units[unit].side] == side]


def test_deployment():
    assert sum(start.is_hidden for start in starts(2, CLAN)) == 4
    assert sum(start.is_hidden for start in starts(4, CLAN)) == 25
    assert min(place_of(spot)[0] for start in starts(4, CLAN) for spot in (start.hex, *start.hiding_places)) >= 23
    assert [start.arrival_turn for start in starts(5, CLAN)] == [1] * 5 + [5] * 25
    assert sum(start.carrier is not None for start in starts(6, CLAN)) == 13
    assert not any(cell.floor < cell.level for cell in scenario(6).stages[0].board.cells.values())
    assert {(place_of(start.hex)[1] > 24, start.facing) for start in starts(7, IS)} == {(True, 3)}
    buildings = sorted((each.terrain.word.split()[0], each.height) for each in scenario(8).stages[0].structures)
    assert [(*kind, len(list(same))) for kind, same in itertools.groupby(buildings)] == [
        *(("hardened", 1, 2), ("hardened", 2, 2), ("heavy", 1, 4), ("heavy", 2, 4), ("medium", 2, 6), ("medium", 4, 2))
    ]


FATES = {
    "destroyed": {"status": Status.DESTROYED},
    "withdrawn": {"status": Status.WITHDRAWN},
    "exited": {"status": Status.WITHDRAWN, "has_exited": True},
    "crippled": {"is_crippled": True},
}


@functools.cache
def opening(name):
    return Battle(scenario(name) if name != "great-refusal" else load_scenario(name), seed=0).record


def ended(number, *fates, turn=1, **snapshot):
    """The match, after so many units of a side, and of a kind or with a name, have met each fate."""
    record = opening(number)
    states, spare = list(record.turns[0].snapshot.units), list(enumerate(record.units))
    for count, side, which, fate in fates:
        chosen = [(n, u) for n, u in spare if record.scenario.sides[u.side] == side and which in ("", u.kind, u.name)]
        assert len(chosen) >= count
        for pair in chosen[:count]:
            spare.remove(pair)
            states[pair[0]] = attrs.evolve(states[pair[0]], **FATES[fate])
    changed = attrs.evolve(record.turns[0].snapshot, turn=turn, units=tuple(states), **snapshot)
    record = attrs.evolve(record, turns=(attrs.evolve(record.turns[0], snapshot=changed),))
    return match_at(record, 0, appoint(record.scenario, (), {}).command)


@pytest.mark.parametrize(
    ("number", "favoured", "edges"),
    [
        (4, CLAN, [100, 86, 75, 60, 45, 21]),
        (5, IS, [145, 75, 20, -15, -60, -120]),
        (7, CLAN, [100, 46, 11, -5, -49, -99]),
        (8, CLAN, [100, 70, 45, 10, -30, -60]),
    ],
)
def test_each_table_at_the_least_score_of_each_row(number, favoured, edges):
    grades, other = ["Decisive", "Substantial", "Marginal"], IS if favoured == CLAN else CLAN
    rows = [*(f"{g} {favoured} victory" for g in grades), "Draw", *(f"{g} {other} victory" for g in reversed(grades))]
    table = scenario(number).stages[0].victory.table
    assert [(table.level(edge, -1).name, table.level(edge - 1, -1).name) for edge in edges] == list(
        itertools.pairwise(rows)
    )


@pytest.mark.parametrize(
    ("number", "side", "kind", "scores"),
    [
        (4, IS, "mech", {"destroyed": 10, "withdrawn": 6, "exited": 0}),
        (4, CLAN, "", {"destroyed": 0}),
        (5, CLAN, "mech", {"destroyed": 20, "exited": -5}),
        (5, CLAN, "protomech", {"destroyed": 3, "exited": -1}),
        (5, IS, "mech", {"destroyed": -10, "crippled": 0}),
        (7, IS, "mech", {"destroyed": 20, "exited": -15}),
        (7, CLAN, "mech", {"destroyed": -15, "withdrawn": -10}),
        (7, CLAN, "battle armour", {"destroyed": -5, "withdrawn": -1}),
        (8, IS, "mech", {"destroyed": 15, "withdrawn": 8, "crippled": 8}),
        (8, IS, "vehicle", {"destroyed": 8, "withdrawn": 4, "crippled": 4}),
        (8, CLAN, "mech", {"destroyed": -20, "withdrawn": -12, "crippled": -12}),
    ],
)
def test_points(number, side, kind, scores):
    assert {fate: ended(number, (1, side, kind, fate)).standing.score for fate in scores} == scores


def dead(count, side, which=""):
    return count, side, which, "destroyed"


WRECKED = {"structures": (1, 1, 1)}


@pytest.mark.parametrize(
    ("number", "fates", "more", "levels", "winner"),
    [
        (2, [dead(1, IS)], WRECKED, "Decisive No", IS),
        (2, [dead(2, IS)], WRECKED, "Marginal No", IS),
        (2, [dead(4, CLAN)], {}, "Decisive No", IS),
        (2, [dead(6, IS)], {"structures": (1, 1, 0)}, "No Decisive", CLAN),
        (3, [dead(15, CLAN), dead(4, IS)], {}, "Decisive No", IS),
        (3, [dead(15, CLAN), dead(5, IS)], {}, "Decisive Marginal", IS),
        (3, [dead(15, CLAN), dead(5, IS), (1, IS, "", "withdrawn")], {}, "Substantial Marginal", IS),
        (3, [dead(15, CLAN), dead(8, IS)], {}, "Substantial Marginal", IS),
        (3, [dead(15, CLAN), dead(9, IS)], {}, "Marginal Substantial", CLAN),
        (3, [dead(6, IS), (7, IS, "", "withdrawn")], {}, "No Decisive", CLAN),
        (3, [dead(5, IS)], {"turn": 60}, "Marginal Marginal", "both"),
        (6, [dead(28, CLAN), dead(12, IS)], {}, "Decisive No", IS),
        (6, [dead(28, CLAN), dead(13, IS)], {}, "Substantial No", IS),
        (6, [dead(28, CLAN), dead(16, IS)], {}, "Substantial No", IS),
        (6, [dead(28, CLAN), dead(17, IS)], {}, "Marginal No", IS),
        (6, [dead(24, IS), dead(10, CLAN, "battle armour")], {}, "No Decisive", CLAN),
        (6, [dead(24, IS), dead(11, CLAN, "battle armour")], {}, "No Marginal", CLAN),
        (9, [dead(4, CLAN)], {}, "Decisive No", IS),
        (9, [dead(4, CLAN), dead(1, IS, "Ariana Winston")], {}, "Marginal Marginal", "both"),
        (9, [dead(7, IS)], {}, "No Decisive", CLAN),
        ("10-8", [dead(2, CLAN)], {}, "Victory No", IS),
        ("10-8", [dead(1, CLAN, "fighter"), dead(1, IS, "mech")], {}, "No No", None),
    ],
)
def test_claims(number, fates, more, levels, winner):
    outcome = ended(number, *fates, **more).outcome
    assert (" ".join(each.level.split()[0] for each in outcome.sides.values()), outcome.winner) == (levels, winner)


def test_endings():
    assert ended(2, structures=(1, 0, 1)).outcome is None
    assert ended(5, dead(5, CLAN, "mech")).outcome is None  # the ProtoMechs have yet to come
    assert ended(6, (24, IS, "", "crippled")).outcome is None
    assert (ended(8, turn=14).outcome, ended(8, turn=15).outcome.reason) == (None, "turn 15 has ended")
    assert ended(8, dead(4, CLAN), (6, CLAN, "", "crippled")).outcome.score == -152
    assert ended("10-8", dead(1, CLAN, "fighter")).outcome is None
    assert ended("10-2", dead(2, CLAN), dead(1, IS)).outcome.winner == IS
    assert ended("10-2", dead(2, CLAN), dead(2, IS)).outcome.level == "Draw"


@pytest.mark.parametrize(
    ("wins", "losses", "winner", "reason"),
    [
        ((4, 3), (9, 8), IS, "the Inner Sphere side won 4 battles to 3"),
        ((4, 4), (9, 8), CLAN, "each side won 4 battles, and the Clan side made more kills"),
        ((3, 3), (9, 9), None, "each side won 3 battles and made 9 kills"),
    ],
)
def test_the_great_refusal_is_won_on_battles_and_then_on_kills(wins, losses, winner, reason):
    winners = [IS] * wins[0] + [CLAN] * wins[1] + [None] * (8 - sum(wins))
    results = tuple(Outcome(each, "", 0.0, "") for each in winners)
    outcome = ended("great-refusal", dead(losses[0], IS), dead(losses[1], CLAN), results=results).outcome
    assert (outcome.winner, outcome.reason) == (winner, reason)


def test_the_great_refusal_fights_its_eight_battles_in_turn():
    battle = Battle(opening("great-refusal").scenario, seed=2)
    battle.run()
    stages = [turn.snapshot.stage for turn in battle.record.turns]
    assert (stages == sorted(stages), set(stages), len(battle.record.turns[-1].snapshot.results)) == (
        True,
        set(range(8)),
        8,
    )
    assert max(sum(state.on_field for state in turn.snapshot.units) for turn in battle.record.turns) == 4


@pytest.mark.parametrize("side", [IS, CLAN])
@pytest.mark.parametrize("number", [2, 4, 5, 7, 8, 9, "10-1", "10-8"])
def test_the_captain_beats_drift(number, side):
    assert Battle(scenario(number), seed=0, bots={IS if side == CLAN else CLAN: "drift"}).run().winner == side


@pytest.mark.parametrize("number", [4, 7])
def test_the_captain_makes_for_the_exit(number):
    battle = Battle(scenario(number), seed=1)
    battle.run()
    assert any(state.has_exited for state in battle.record.turns[-1].snapshot.units)
