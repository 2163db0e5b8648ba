"""This module carries the objectives between a scenario, a battle's tables and its snapshots."""

from collections.abc import Sequence
from typing import Any

from sim.core.names import fold
from sim.core.rule import NOBODY
from sim.space.craft import Craft, Space
from sim.space.objectives import AGAINST_THE_ENEMY, MOST_COUNTED, Objective, Progress, ProgressState
from sim.space.scenario import NavalScenario, NavalSnapshot
from sim.space.sides import Side


def common_tables(scenario: NavalScenario, ships: Sequence[Craft]) -> dict[str, Any]:
    """Return the tables that every naval battle has, with each craft told what the scenario asks of it."""
    for craft in ships:
        if entrance := scenario.entrance_of(craft.id):
            craft.arrival_roll = entrance.arrival_roll
            craft.arrival_when = _awaited(scenario.objectives, craft.side, entrance.arrival_when)
    for number, objective in enumerate(scenario.objectives[:MOST_COUNTED]):
        is_any_enemy = objective.aim in AGAINST_THE_ENEMY and objective.tally.takes_in and len(scenario.contenders) == 2
        for unit in objective.tally.units if objective.is_pursued and not is_any_enemy else ():
            ships[unit].stakes |= 1 << number
        for unit in {*objective.named, objective.port} - {NOBODY} if objective.is_written else ():
            ships[unit].named_to |= 1 << objective.side if objective.is_secret else (1 << len(scenario.sides)) - 1
    terms = zip(scenario.teams, scenario.breaks_off_at, strict=True)
    return {
        "ships": ships,
        "sides": [Side(team, team == scenario.victory.scored_for, losses) for team, losses in terms],
        "objectives": scenario.objectives,
        "progress": [Progress() for _ in scenario.objectives],
        "field": scenario.field,
    }


def _awaited(objectives: Sequence[Objective], side: int, name: str) -> int:
    """A side's own objective comes before another's of the same name."""
    found = [number for number, each in enumerate(objectives) if name and fold(each.name) == fold(name)]
    return min(found, key=lambda number: objectives[number].side != side, default=NOBODY)


def progress_of(space: Space) -> dict[str, Any]:
    """Return the fields of a snapshot that hold it."""
    states = []
    for number, objective in enumerate(each for each in space.objectives if each.is_written):
        marks = space.progress[number].marks
        delivered = tuple(unit for unit in objective.tally.units if space.ships[unit].deliveries >> number & 1)
        states += [ProgressState(objective.side, objective.name, marks, delivered)] if marks or delivered else []
    return {
        "progress": tuple(states),
        "broken_off": tuple(n for n, side in enumerate(space.sides) if side.has_broken_off),
    }


def restore_progress(space: Space, snapshot: NavalSnapshot) -> None:
    """It raises ValueError for an objective that the scenario does not have."""
    written = [(each.side, each.name) for each in space.objectives if each.is_written]
    for state in snapshot.progress:
        if (state.side, state.objective) not in written:
            raise ValueError("it tells of an objective that its scenario does not have")
        number = written.index((state.side, state.objective))
        space.progress[number].marks = state.marks
        for unit in state.delivered:
            space.ships[unit].deliveries |= 1 << number
    for side in snapshot.broken_off:
        space.sides[side].has_broken_off = True
