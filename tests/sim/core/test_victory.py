import pytest

from sim import load_scenario
from sim.core.rule import NOBODY
from tests.kit import IRIDIUM

TSARIST, NIPPONESE = 0, 1


@pytest.mark.parametrize(
    ("scores", "level", "winner"),
    [
        ((9000, 1500), "Decisive Nipponese victory", "Nipponese"),
        ((1499.5, 1499, 1000), "Tactical Nipponese victory", "Nipponese"),
        ((999.5, 999, 500), "Marginal Nipponese victory", "Nipponese"),
        ((499.5, 499, 0, -399, -399.5), "Draw", None),
        ((-400, -799, -799.5), "Marginal Tsarist victory", "Tsarist"),
        ((-800, -1199, -1199.5), "Tactical Tsarist victory", "Tsarist"),
        ((-1200, -9000), "Decisive Tsarist victory", "Tsarist"),
    ],
)
def test_the_printed_table(scores, level, winner):
    for score in scores:
        outcome = IRIDIUM.victory.outcome(IRIDIUM.sides, score, NOBODY, "")
        assert (outcome.level, outcome.winner, outcome.score) == (level, winner, score)


@pytest.mark.parametrize(
    ("score", "holder", "level"),
    [
        (0, NIPPONESE, "Marginal Nipponese victory"),
        (-400, NIPPONESE, "Draw"),
        (1500, NIPPONESE, "Decisive Nipponese victory"),
        (0, TSARIST, "Tactical Tsarist victory"),
        (1000, TSARIST, "Draw"),
        (-800, TSARIST, "Decisive Tsarist victory"),
    ],
)
def test_holding_the_field_is_one_level_for_the_nipponese_and_two_for_the_tsarists(score, holder, level):
    assert IRIDIUM.victory.level(score, holder).name == level


@pytest.mark.parametrize(
    ("score", "holder", "winner", "level"),
    [
        (-50, TSARIST, "Tsarist", "Victory"),
        (1, NOBODY, "Tsarist", "Victory"),
        (-1, NOBODY, "Nipponese", "Victory"),
        (0, NOBODY, None, "Draw"),
    ],
)
def test_with_no_table_the_field_decides_and_then_the_points(score, holder, winner, level):
    duel = load_scenario("iridium-duel")
    outcome = duel.victory.outcome(duel.sides, score, holder, "")
    assert (outcome.winner, outcome.level) == (winner, level)
