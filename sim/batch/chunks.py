"""A chunk of seeds is one call, from a job to rows, that any executor can run."""

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Self

import attrs

from sim.battle.admirals import as_set_up
from sim.battle.command import Bot, Commanders, appoint
from sim.battle.intake import Intake
from sim.core.game import Match
from sim.core.names import printable
from sim.core.problems import InputError, Problem
from sim.core.scenario import MAX_TURNS, Scenario
from sim.core.state import Snapshot
from sim.core.status import Cause, Status
from sim.core.victory import Outcome
from sim.files.rewrite import deployed
from sim.games import game_of
from sim.orders.plan import Plan

DRAWN, UNFINISHED = "draw", "unfinished"
LONGEST_ERROR = 200


@attrs.frozen
class Job:
    scenario: Scenario
    commanders: Commanders
    last_turn: int
    start: Snapshot | None = None  # a position to play out, in place of the set-up


def job_for(
    scenario: Scenario,
    orders: Iterable[Plan],
    bots: Mapping[str, str | Bot],
    turns: int | None,
    admirals_set_up: bool = True,
) -> Job:
    plans = list(orders)
    commanders = appoint(scenario, plans, bots)
    placed = as_set_up(scenario, plans, commanders) if admirals_set_up else deployed(scenario, plans)
    return Job(placed, commanders, MAX_TURNS if turns is None else min(turns, MAX_TURNS))


@attrs.frozen
class Row:
    seed: int
    turns: int
    outcome: Outcome | None
    error: str = ""  # what the battle raised

    @property
    def winner(self) -> str:
        return UNFINISHED if self.outcome is None else self.outcome.winner or DRAWN


@attrs.define
class UnitTotals:
    """These totals say what became of one unit, over some battles."""

    damage: int = 0
    statuses: list[int] = attrs.Factory(lambda: [0] * len(Status))
    destroyed_by: list[int] = attrs.Factory(lambda: [0] * len(Cause))

    def add(self, other: "UnitTotals") -> None:
        self.damage += other.damage
        self.statuses = [a + b for a, b in zip(self.statuses, other.statuses, strict=True)]
        self.destroyed_by = [a + b for a, b in zip(self.destroyed_by, other.destroyed_by, strict=True)]


@attrs.frozen
class Chunk:
    rows: list[Row]
    fates: list[UnitTotals]
    uses: list[bool]  # whether each line of the order files had any effect
    achieved: list[int]  # the battles in which each objective was

    @classmethod
    def empty(cls, job: Job) -> Self:
        uses, achieved = [False] * len(job.commanders.order_lines), [0] * len(job.scenario.objective_names)
        return cls([], [UnitTotals() for _ in job.scenario.units], uses, achieved)

    def add(self, other: "Chunk") -> None:
        self.rows.extend(other.rows)
        self.uses[:] = map(operator.or_, self.uses, other.uses)
        self.achieved[:] = map(operator.add, self.achieved, other.achieved)
        for total, fate in zip(self.fates, other.fates, strict=True):
            total.add(fate)


Fight = Callable[[range], Chunk]


def fight_plain(job: Job, seeds: range) -> Chunk:
    """A battle that raises still has its row. A Python bot's bad order is the caller's fault, and is refused."""
    chunk = Chunk.empty(job)
    for seed in seeds:
        try:
            match = _open(job, seed)
            while match.outcome is None and match.turn < job.last_turn:
                Intake(job.scenario, match).play(job.commanders, seed, {})
            row, states = Row(seed, match.turn, match.outcome), match.snapshot().units
        except InputError as error:
            raise InputError([*error.problems, Problem("", 0, f"in the battle with seed {seed}:")]) from error
        except Exception as error:
            chunk.rows.append(_failure(seed, error))
            continue
        chunk.rows.append(row)
        chunk.uses[:] = map(operator.or_, chunk.uses, match.uses())
        chunk.achieved[:] = (count + (match.achieved >> n & 1) for n, count in enumerate(chunk.achieved))
        for fate, state, cause in zip(chunk.fates, states, match.causes(), strict=True):
            fate.damage += state.damage
            fate.statuses[state.status] += 1
            fate.destroyed_by[cause] += state.status == Status.DESTROYED
    return chunk


def fight_guarded(job: Job, compiled: Fight, seeds: range) -> Chunk:
    """Compiled rules do not say which battle raised, so halve the seeds until it stands alone."""
    try:
        return compiled(seeds)
    except Exception as error:
        fault = _failure(seeds.start, error)
    chunk = Chunk.empty(job)
    if len(seeds) > 1:
        for half in (seeds[: len(seeds) // 2], seeds[len(seeds) // 2 :]):
            chunk.add(fight_guarded(job, compiled, half))
    else:  # in plain Python's words, so that the row is the same on either engine
        plain = fight_plain(job, seeds).rows[0]
        chunk.rows.append(plain if plain.error else attrs.evolve(fault, error=f"{fault.error} (only when compiled)"))
    return chunk


def _open(job: Job, seed: int) -> Match:
    game, command = game_of(job.scenario), job.commanders.command
    if job.start is None:
        return game.start(job.scenario, command, seed, False)
    return game.resume(job.scenario, command, job.start.with_fresh_dice(seed))


def _failure(seed: int, error: Exception) -> Row:
    return Row(seed, 0, None, printable(" ".join(f"{type(error).__name__}: {error}".split()))[:LONGEST_ERROR])
