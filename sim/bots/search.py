"""This module searches for a side's best doctrine: for the whole fleet, then by squadron, and then by ship.

It follows Portfolio Greedy Search (Churchill and Buro, 2013) and Stratified Strategy Selection (Lelis, 2017).
"""

import functools
import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sim.bots.doctrine import Doctrine
from sim.bots.race import race
from sim.bots.trials import Trials, derived_seed
from sim.bots.worlds import OwnCommand
from sim.core.observation import Observation
from sim.core.scenario import Scenario
from sim.core.scripts import Script
from sim.core.state import Snapshot
from sim.games import game_of


class Budget(NamedTuple):
    """At the usual effort a turn has `work` play-outs, over the battle's size times the turns that it has to go."""

    work: int
    size: Callable[[int], float]  # from the units in play
    least_turns: int  # since the first few cost the most
    most: int
    soundings: int  # play-outs under the captain, which find how long it has to go
    decided: float  # the share that is spent when every sounding is a win
    sure: float  # standard errors by which a tactic must be better, or noise would have the admiral change its mind


COMPILED = Budget(2_500_000, lambda n: n * math.sqrt(n), least_turns=16, most=6000, soundings=16, decided=0.2, sure=0.5)
PLAIN = Budget(9000, float, least_turns=1, most=200, soundings=2, decided=0.5, sure=1.5)
LEAST_EACH = 6  # play-outs for each tactic in a race, over all its rounds
FEW = 8  # units, each of which then has a race of its own
SQUADRONS_WEIGHT = SHIPS_WEIGHT = 2.0  # in the budget, where a race for the whole fleet weighs 1
TERRAIN_COST = 3  # times as long, that a turn among obstacles takes


class Squadron(NamedTuple):
    kind: str
    units: tuple[int, ...]


def admirals_scripts(
    seen: Observation[Scenario, Snapshot], own_command: OwnCommand, effort: float, seed: int
) -> list[Script]:
    """Return the admiral's answer to `auto` in the coming turn. It remembers nothing from one turn to the next."""
    return Search(seen, own_command, seed).best(effort).scripts()


class Search:
    """A search is given only a side's observation, and its seed is not that of any battle's dice."""

    def __init__(self, seen: Observation[Scenario, Snapshot], own_command: OwnCommand, seed: int) -> None:
        scenario, snapshot, game = seen.scenario, seen.snapshot, game_of(seen.scenario)
        self.seen, self._match = seen, game.resume(scenario, own_command(scenario), snapshot)
        self.trials = Trials(seen, own_command, derived_seed(seed, seen.side, snapshot.turn))
        ordered = self._match.under_orders(seen.side)
        self.units = [unit for unit in ordered if scenario.units[unit].side == seen.side]
        self.captains = Doctrine(seen.side, snapshot.turn + 1, tuple((unit, game.usual_tactics) for unit in ordered))
        self._budget = PLAIN if game.kernel is None else COMPILED

    def play_outs(self, effort: float) -> int:
        """Return how many play-outs a turn has at this effort."""
        return int(effort * self._sounding[0])

    def best(self, effort: float) -> Doctrine:
        doctrine, trials = self.captains, self.trials
        if not self.units or not self._match.tactics(self.seen.side, self.units):
            return doctrine
        usual, is_decided = self._sounding
        last, groups = (
            trials.played + effort * usual * (self._budget.decided if is_decided else 1),
            list(self._groups()),
        )
        for number, (units, weight) in enumerate(groups):
            left, tactics = last - trials.played, self._match.tactics(self.seen.side, units)
            fair_share = left * weight / math.fsum(each for _, each in groups[number:])
            share = int(max(fair_share, min(left, LEAST_EACH * len(tactics)), 0))
            entrants = [doctrine.adopting(units, each) for each in tactics[: share // LEAST_EACH]]
            doctrine = race(doctrine, entrants, share, trials.fresh_seeds, trials.worths_of, self._budget.sure)
        return doctrine

    @functools.cached_property
    def _sounding(self) -> tuple[float, bool]:
        """Return the play-outs that a turn has at the usual effort, and whether the battle looks won."""
        trials, snapshot, budget = self.trials, self.seen.snapshot, self._budget
        endings = trials.play(self.captains, trials.fresh_seeds(budget.soundings))
        trials.set_scale(endings)
        turns = max(budget.least_turns, statistics.fmean(each.turn for each in endings) - snapshot.turn)
        usual = min(budget.most, budget.work / (turns * budget.size(trials.units_in_play)))
        return usual / (TERRAIN_COST if self.seen.scenario.has_obstacles else 1), all(map(trials.has_won, endings))

    def squadrons(self) -> list[Squadron]:
        """Group the side's own units by kind, the heaviest squadron first. Prizes are left to the captain."""
        kinds = dict[str, list[int]]()
        for unit in self.units:
            kinds.setdefault(self.seen.scenario.units[unit].kind, []).append(unit)
        squadrons = (Squadron(kind, tuple(members)) for kind, members in kinds.items())
        return sorted(squadrons, key=lambda each: -self._hull_of(each.units))

    def _groups(self) -> Iterator[tuple[Sequence[int], float]]:
        """Yield the units that each race is for, and its weight in the budget."""
        squadrons, total = self.squadrons(), self._hull_of(self.units)
        yield from [(self.units, 1.0)] * 2  # since two tactics, such as a speed and a range, may go together
        if len(squadrons) > 1:
            for each in squadrons:
                yield each.units, SQUADRONS_WEIGHT * (1 / len(squadrons) + self._hull_of(each.units) / total) / 2
        if len(self.units) <= FEW:
            for unit in sorted(self.units, key=lambda unit: -self._hull_of([unit])):
                yield [unit], SHIPS_WEIGHT / len(self.units)

    def _hull_of(self, units: Sequence[int]) -> int:
        return sum(self.seen.scenario.units[unit].hull for unit in units)
