"""A chunk of seeds is one call, from a job to rows, that any executor can run."""

import operator

import attrs

from sim.battle.battle import play
from sim.battle.command import Commanders
from sim.core.scenario import Scenario
from sim.core.status import Cause, Status
from sim.core.victory import Outcome
from sim.games import game_of
from sim.orders.names import Names


@attrs.frozen
class Job:
    scenario: Scenario
    commanders: Commanders
    last_turn: int


@attrs.frozen
class Row:
    seed: int
    turns: int
    outcome: Outcome | None

    @property
    def winner(self) -> str:
        return "unfinished" if self.outcome is None else self.outcome.winner or "draw"


@attrs.define
class Fate:
    """What became of one unit, over some battles."""

    damage: int = 0
    statuses: list[int] = attrs.Factory(lambda: [0] * len(Status))
    destroyed_by: list[int] = attrs.Factory(lambda: [0] * len(Cause))

    def add(self, other: "Fate") -> None:
        self.damage += other.damage
        self.statuses = [a + b for a, b in zip(self.statuses, other.statuses, strict=True)]
        self.destroyed_by = [a + b for a, b in zip(self.destroyed_by, other.destroyed_by, strict=True)]


@attrs.frozen
class Chunk:
    rows: list[Row]
    fates: list[Fate]
    uses: list[bool]  # whether each line of the order files had any effect


def fight_plain(job: Job, seeds: range) -> Chunk:
    scenario, names = job.scenario, Names(job.scenario)
    chunk = Chunk([], [Fate() for _ in scenario.units], [False] * len(job.commanders.order_lines))
    for seed in seeds:
        match = game_of(scenario).start(scenario, job.commanders.command, seed, False)
        while match.outcome is None and match.turn < job.last_turn:
            play(match, names, job.commanders.python_bots, {})
        chunk.rows.append(Row(seed, match.turn, match.outcome))
        chunk.uses[:] = map(operator.or_, chunk.uses, match.uses())
        for fate, state, cause in zip(chunk.fates, match.snapshot().units, match.causes(), strict=True):
            fate.damage += state.damage
            fate.statuses[state.status] += 1
            fate.destroyed_by[cause] += state.status == Status.DESTROYED
    return chunk
