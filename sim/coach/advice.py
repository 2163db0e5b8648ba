"""This module turns the admiral's search into orders that a player can read, with their chance and their reasons."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

import attrs

from sim.batch.statistics import Z_95, Interval, interval, lead_interval
from sim.battle.command import own_command
from sim.battle.positions import adviser_on
from sim.bots.doctrine import Doctrine
from sim.bots.search import Search, Squadron
from sim.bots.table import checked_effort
from sim.core.advice import Adviser
from sim.core.observation import Observation
from sim.core.orders import Order
from sim.core.problems import refusal
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.core.state import Snapshot
from sim.core.tactics import Tactic
from sim.files.records import Record
from sim.games import game_of

FEWEST_PLAY_OUTS, MOST_PLAY_OUTS = 10, 600  # that measure a chance, at the usual effort


@attrs.frozen
class Reason:
    """These units of a squadron are to do these things. With none, the captain's way was the best found."""

    units: tuple[int, ...]
    deeds: tuple[str, ...]


@attrs.frozen
class Gain:
    """Of some play-outs on the same dice, so many were won only one way, and so many only the other."""

    gained: int
    lost: int
    play_outs: int

    @classmethod
    def of(cls, wins: Sequence[bool], others: Sequence[bool]) -> Self:
        pairs = list(zip(wins, others, strict=True))
        return cls(pairs.count((True, False)), pairs.count((False, True)), len(pairs))

    @property
    def value(self) -> float:
        return (self.gained - self.lost) / self.play_outs

    def interval(self, z: float = Z_95) -> Interval:
        return lead_interval(self.gained, self.lost, self.play_outs, z)


@attrs.frozen(kw_only=True)
class Advice:
    scenario: Scenario  # as the side knows it
    side: int
    turn: int  # that the orders are for
    orders: dict[int, Order]
    squadrons: tuple[tuple[Squadron, tuple[Reason, ...]], ...]
    gains: dict[str, Gain]  # by the kind of each squadron that departs from the captain
    wins: int
    play_outs: int

    @property
    def chance(self) -> float:
        return self.wins / self.play_outs

    @property
    def interval(self) -> Interval:
        return interval(self.wins, self.play_outs)


class Study:
    """A study is the search of one position, from nothing but what a side then knew."""

    def __init__(self, seen: Observation[Scenario, Snapshot], effort: float, seed: int) -> None:
        self.seen, self._game, self._command = seen, game_of(seen.scenario), own_command(seen.side, ())
        self.search = Search(self.seen, self._command, seed)
        self.doctrine = self.search.best(checked_effort(effort))
        self.forecasts = self.adviser(self.doctrine).forecast({})
        self.orders = {unit: each.order for unit, each in self.forecasts.items()}
        most = max(FEWEST_PLAY_OUTS, int(effort * MOST_PLAY_OUTS))
        self._count = min(most, max(FEWEST_PLAY_OUTS, self.search.play_outs(effort) // 2))

    def adviser(self, doctrine: Doctrine) -> Adviser:
        return adviser_on(self.seen, self._command, doctrine.scripts())

    def fresh_seeds(self) -> range:
        """Return enough seeds to measure a chance, none of which the search has used."""
        return self.search.trials.fresh_seeds(self._count)

    def wins(self, orders: Mapping[int, Order], then: Doctrine, seeds: range) -> list[bool]:
        trials = self.search.trials
        return list(map(trials.has_won, trials.play(then, seeds, orders)))

    def squadrons(self) -> tuple[tuple[Squadron, tuple[Reason, ...]], ...]:
        return tuple((each, tuple(self._reasons(each))) for each in self.search.squadrons())

    def _reasons(self, squadron: Squadron) -> Iterator[Reason]:
        alike, usual = dict[tuple[str, ...], list[int]](), self._game.usual_tactics
        for unit, tactics in self.doctrine.tactics:
            if unit in squadron.units:
                alike.setdefault(tuple(self._words(each) for each in tactics if each not in usual), []).append(unit)
        return (Reason(tuple(units), deeds) for deeds, units in alike.items())

    def _words(self, tactic: Tactic) -> str:
        return (
            tactic.words if tactic.mark == NOBODY else tactic.words.format(self.seen.scenario.units[tactic.mark].name)
        )


def advise(record: Record, side: int, after: int | None, effort: float, seed: int) -> Advice:
    """Return the admiral's orders for the turn after this one, or after the last."""
    last = len(record.turns) - 1 - (record.outcome is not None)
    if after is None and record.outcome is not None:
        raise refusal(f"the battle is over; expected --turn N, from 0 to {last}, for advice after that turn")
    if after is not None and after > last:
        raise refusal(f"there are no orders to give after turn {after}; expected 0 to {last}")
    snapshot = record.turns[last if after is None else after].snapshot
    return advise_on(game_of(record.scenario).observe(record.scenario, snapshot, side), effort, seed)


def advise_on(seen: Observation[Scenario, Snapshot], effort: float, seed: int) -> Advice:
    study = Study(seen, effort, seed)
    seeds, gains = study.fresh_seeds(), {}
    wins = study.wins(study.orders, study.doctrine, seeds)
    for kind, units in study.search.squadrons():
        if (without := study.doctrine.with_those_of(study.search.captains, units)) != study.doctrine:
            others = {unit: order for unit, order in study.orders.items() if unit not in units}
            gains[kind] = Gain.of(wins, study.wins(others, without, seeds))
    return Advice(
        scenario=study.seen.scenario,
        side=seen.side,
        turn=study.doctrine.turn,
        orders=study.orders,
        squadrons=study.squadrons(),
        gains=gains,
        wins=sum(wins),
        play_outs=len(wins),
    )
