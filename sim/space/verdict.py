"""This module says who has won a naval battle, or who leads."""

from collections.abc import Mapping

from sim.core.rule import NOBODY
from sim.core.state import Result
from sim.core.victory import BY_AN_OBJECTIVE, DRAW, NO_VICTORY, VICTORY, Level, Outcome, SideResult
from sim.space.objectives import Aim, Objective
from sim.space.scenario import NavalScenario
from sim.space.scoring import ends_the_battle

AMONG_MORE = {"neither side": "no side", "both sides": "every side"}


def outcome_of(scenario: NavalScenario, result: Result, holder: int, reason: str) -> Outcome:
    """`holder` is the side that holds the field, or NOBODY."""
    level = _level_of(scenario, result, NOBODY if holder == NOBODY else scenario.teams[holder])
    winner = None if level.winner == NOBODY else scenario.contenders[level.winner]
    reason = _ending_objective(scenario, result, level.winner) if reason == BY_AN_OBJECTIVE else reason
    if len(scenario.sides) == 2:
        return Outcome(winner, level.name, result.score, reason)
    for two, more in AMONG_MORE.items():
        reason = reason.replace(two, more, 1) if reason.startswith(two) else reason
    sides = {
        name: SideResult(level.name if level.winner in (NOBODY, team) else NO_VICTORY, score)
        for name, team, score in zip(scenario.sides, scenario.teams, result.scores, strict=False)
    }
    return Outcome(winner, level.name, result.score, reason, sides)


def _ending_objective(scenario: NavalScenario, result: Result, winner: int) -> str:
    """Of those that ended the battle in one turn, tell of the winner's."""
    standing = sorted(_standing(scenario, result), key=lambda each: scenario.teams[each[0].side] != winner)
    for objective, is_done in standing:
        if ends_the_battle(objective.aim, objective.ends_battle, is_done):
            verb = "failed to achieve" if objective.aim == Aim.PROTECT else "achieved"
            return f'the {scenario.sides[objective.side]} side {verb} "{objective.name}"'
    return BY_AN_OBJECTIVE


def _standing(scenario: NavalScenario, result: Result) -> list[tuple[Objective, bool]]:
    return [(each, bool(result.achieved >> n & 1)) for n, each in enumerate(scenario.objectives) if each.is_written]


def _level_of(scenario: NavalScenario, result: Result, holder: int) -> Level:
    """An objective that wins comes first. Then comes the table; or the field, with no objectives; or the score."""
    victory, standing = scenario.victory, _standing(scenario, result)
    winners = {scenario.teams[each.side] for each, is_done in standing if each.wins and is_done and result.ending}
    if victory.levels:
        level = victory.level(result.score, holder)
        return victory.least_win_of(*winners) if len(winners) == 1 and level.winner not in winners else level
    if not standing and holder != NOBODY:
        return Level(VICTORY, holder)
    totals = dict.fromkeys(winners or scenario.teams, 0.0)
    for team, score in zip(scenario.teams, result.scores, strict=False):
        if team in totals:
            totals[team] += score
    winner = _best(totals, holder)
    return Level(DRAW if winner == NOBODY else VICTORY, winner)


def _best(totals: Mapping[int, float], holder: int) -> int:
    """Holding the field breaks a tie."""
    leaders = [team for team, total in totals.items() if round(max(totals.values()) - total, 6) == 0]
    return leaders[0] if len(leaders) == 1 else holder if holder in leaders else NOBODY
