"""This holds each side's chance from every turn of a record, by playing the position out many times with other dice."""

import itertools
from collections.abc import Sequence

import attrs

from sim.batch.chunks import Job, Row
from sim.batch.execution import RunOptions, hold_to_range, why_cannot_compile
from sim.batch.statistics import margin
from sim.batch.tally import Rates, rates_of
from sim.battle.command import appoint, kept_command
from sim.battle.positions import match_at
from sim.battle.seeds import pick_seed
from sim.core.scenario import MAX_TURNS
from sim.files.records import Record

USUAL_PLAY_OUTS, PLAIN_PLAY_OUTS = 1000, 30
FIRST_SEED = 0
SAFE = 0.9  # a chance at which a battle counts as decided


@attrs.frozen
class Swing:
    """A swing is the turn that changed a result's chance most."""

    turn: int
    winner: str
    before: float
    after: float


@attrs.frozen(kw_only=True)
class Odds:
    play_outs: int
    seed: int
    engine: str
    commanders: tuple[str, ...]
    turns: list[Rates]  # after each turn, from the set-up; the end of a battle is its own result, once
    result: str | None  # a side, "both" or "draw", if the battle has ended

    def chances(self, winner: str) -> list[float]:
        return [rates.winners[winner] / rates.battles for rates in self.turns]

    @property
    def margin(self) -> float:
        played = self.turns[:-1] if self.result else self.turns
        return max((margin(rates.winners.values(), rates.battles) for rates in played), default=0.0)

    @property
    def decided(self) -> int | None:
        """Return the turn after which the result's chance never again falls below nine in ten."""
        if self.result is None:
            return None
        return max((turn + 1 for turn, chance in enumerate(self.chances(self.result)) if chance < SAFE), default=0)

    @property
    def swing(self) -> Swing | None:
        """Return the greatest swing towards the result, or in a battle that goes on, towards anything."""
        swings = [
            Swing(turn, winner, before, after)
            for winner in ([self.result] if self.result else self.turns[0].winners)
            for turn, (before, after) in enumerate(itertools.pairwise(self.chances(winner)), 1)
            if after > before
        ]
        return max(swings, key=lambda each: each.after - each.before, default=None)


def positions_of(record: Record) -> list[Job]:
    """Return the position after each turn at which the battle went on, under the orders and bots that it holds."""
    scenario, commanders = record.scenario, appoint(record.scenario, *kept_command(record))
    turns = record.turns if record.outcome is None else record.turns[:-1]
    return [Job(scenario, commanders, MAX_TURNS, turn.snapshot) for turn in turns]


def ending_of(record: Record) -> list[Rates]:
    """Return what follows those positions, which is the result if there is one."""
    return [] if record.outcome is None else [rates_of(record.scenario, [Row(record.seed, 0, record.outcome)])]


def usual_play_outs(positions: Sequence[Job]) -> int:
    return (
        PLAIN_PLAY_OUTS
        if any(why_cannot_compile(job) or job.commanders.admirals for job in positions)
        else USUAL_PLAY_OUTS
    )


def find_odds(record: Record, positions: Sequence[Job], play_outs: int, seed: int, run_options: RunOptions) -> Odds:
    hold_to_range("the number of play-outs", play_outs)
    seeds = range(pick_seed(seed, play_outs), seed + play_outs)
    for turn, job in enumerate(positions):
        match_at(record, turn, job.commanders.command)  # refuses a damaged one
    with run_options.start_workers(positions, play_outs) as workers:
        turns = [rates_of(record.scenario, workers.rows(job, seeds)) for job in positions]
    return Odds(
        play_outs=play_outs,
        seed=seed,
        engine=workers.engine,
        commanders=positions[0].commanders.descriptions if positions else record.commanders,
        turns=turns + ending_of(record),
        result=None if record.outcome is None else Row(record.seed, 0, record.outcome).winner,
    )
