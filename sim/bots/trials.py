"""This module judges doctrines for a side, by playing them out in the worlds that it might be in."""

import hashlib
import logging
import statistics
from collections.abc import Mapping, Sequence

from sim.bots.doctrine import Doctrine
from sim.bots.worlds import Ending, OwnCommand, World
from sim.compiler.background import waiting_for_the_rules
from sim.compiler.progress import compiling_in_words
from sim.core.observation import Observation
from sim.core.orders import Order
from sim.core.scenario import Scenario
from sim.core.state import Snapshot
from sim.core.victory import BOTH, Outcome
from sim.games import game_of

WORLDS = 3  # that are drawn where the side has something to guess
MARGIN = 0.5  # what a usual lead in the score is worth, where a win is worth 1 more than a defeat
DRAW = 0.4
PER_TURN = 0.01  # that a win takes, where there are objectives, or it would put them off for a larger lead


def derived_seed(*parts: object) -> int:
    """Return a seed that tells nothing of the parts, and leaves room for many more after it."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=6).digest())


class Trials:
    """Each call of `fresh_seeds` gives dice that no earlier one has, so that a choice can be judged without bias."""

    def __init__(self, seen: Observation[Scenario, Snapshot], own_command: OwnCommand, seed: int) -> None:
        self._scenario, self._side, self._next = seen.scenario, seen.side, seed
        self._worlds = _worlds_for(seen, own_command, self.fresh_seeds(WORLDS))
        self._per_point, self.played, self._turn = MARGIN, 0, seen.snapshot.turn
        self.units_in_play = self._worlds[0].units_in_play

    def fresh_seeds(self, count: int) -> range:
        self._next += count
        return range(self._next - count, self._next)

    def play(self, doctrine: Doctrine, seeds: range, orders: Mapping[int, Order] | None = None) -> list[Ending]:
        """Share the seeds among the worlds. The same seeds always meet the same worlds."""
        self.played += len(seeds)
        count, endings = len(self._worlds), []
        for part in range(count):
            if share := seeds[len(seeds) * part // count : len(seeds) * (part + 1) // count]:
                endings += self._worlds[(seeds.start + part) % count].play(doctrine, orders or {}, share)
        return endings

    def has_won(self, ending: Ending) -> bool:
        return ending.outcome.winner in (self._scenario.contender_of(self._side), BOTH)

    def set_scale(self, endings: Sequence[Ending]) -> None:
        """Take the leads in these endings for the usual ones."""
        self._per_point = MARGIN / (statistics.fmean(abs(self._lead(each.outcome)) for each in endings) or 1)

    def worths_of(self, doctrine: Doctrine, seeds: range) -> list[float]:
        return self.worths(self.play(doctrine, seeds))

    def worths(self, endings: Sequence[Ending]) -> list[float]:
        """Winning counts most, and then the lead, which is what earns a higher level of victory."""
        per_turn = PER_TURN if self._scenario.has_written_objectives else 0.0
        return [
            (
                max(DRAW, 1.0 - per_turn * (ending.turn - self._turn))
                if self.has_won(ending)
                else DRAW
                if ending.outcome.winner is None
                else 0.0
            )
            + self._per_point * self._lead(ending.outcome)
            for ending in endings
        ]

    def _lead(self, outcome: Outcome) -> float:
        if outcome.sides and len(outcome.sides) > 2:
            totals = [0.0] * len(self._scenario.contenders)
            for team, result in zip(self._scenario.teams, outcome.sides.values(), strict=True):
                totals[team] += result.score
            return totals.pop(self._scenario.teams[self._side]) - max(totals)
        return outcome.score if self._side == self._scenario.scored_for else -outcome.score


def _worlds_for(seen: Observation[Scenario, Snapshot], own_command: OwnCommand, seeds: Sequence[int]) -> list[World]:
    """Draw a world from each seed, or from the first alone if the side knows all but the dice."""
    for _ in waiting_for_the_rules(seen.scenario):
        logging.getLogger(__name__).info(compiling_in_words())
    kind = World
    if game_of(seen.scenario).kernel is not None:
        from sim.bots.compiled_world import CompiledWorld  # which imports Numba

        kind = CompiledWorld
    return [kind(seen, own_command, seed) for seed in (seeds if seen.scenario.has_secret_units else seeds[:1])]
