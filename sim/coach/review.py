"""This module goes through a battle for one side, and compares each turn's orders with the best that it can find."""

import contextlib
import math
import statistics
from collections.abc import Callable, Iterator, Mapping

import attrs

from sim.batch.statistics import Z_95, Interval
from sim.bots.search import Squadron
from sim.coach.advice import Gain, Reason, Study
from sim.core.advice import Forecast
from sim.core.contacts import UNSEEN
from sim.core.observation import Observation
from sim.core.orders import Order, drop_the_unseen
from sim.core.problems import refusal
from sim.core.renumbering import renumbered
from sim.core.scenario import Scenario
from sim.core.state import Snapshot
from sim.core.victory import BOTH
from sim.files.records import Record
from sim.games import game_of
from sim.orders.clauses import read_order
from sim.orders.names import Names, Strangers
from sim.orders.syntax import OrderError

MOST_MISTAKES = 3


@attrs.frozen(kw_only=True)
class TurnReview:
    turn: int
    seen: Observation[Scenario, Snapshot]  # before it
    given: dict[int, Forecast]
    found: dict[int, Forecast]  # which are those given, if nothing better was
    squadrons: tuple[tuple[Squadron, tuple[Reason, ...]], ...]
    play_outs: int
    played: float
    best: float
    interval: Interval  # of best less played
    is_mistake: bool
    # With a captain in command from then on: the chance before the turn, and that which the orders given should leave.
    before: float
    expected: float

    @property
    def cost(self) -> float:
        return self.best - self.played


@attrs.frozen(kw_only=True)
class Review:
    side: int
    turns: tuple[TurnReview, ...]
    has_won: bool | None  # None if the battle goes on

    @property
    def mistakes(self) -> list[TurnReview]:
        """Return the turns that cost most, of those whose cost is beyond the noise."""
        return sorted((each for each in self.turns if each.is_mistake), key=lambda each: -each.cost)[:MOST_MISTAKES]

    @property
    def luck(self) -> list[float | None]:
        """Return how far each turn left the side's chance from what its orders should have."""
        after = [*(each.before for each in self.turns[1:]), self.has_won]
        return [None if then is None else then - each.expected for each, then in zip(self.turns, after, strict=True)]

    @property
    def total_luck(self) -> tuple[float, Interval]:
        total = math.fsum(filter(None, self.luck))
        rates = [(each.expected, each.play_outs) for each in self.turns]
        rates += [(each.before, each.play_outs) for each in self.turns[1:]]
        half = Z_95 * math.sqrt(math.fsum((rate * (1 - rate) + 1 / count) / count for rate, count in rates))
        return total, (total - half, total + half)


def review(
    record: Record, side: int, effort: float, seed: int, progress: Callable[[int], None] | None = None
) -> Review:
    count = len(record.turns) - 1
    if count == 0:
        raise refusal("no turn has been played, so there is nothing to review; `jumppoint advise` looks ahead")
    sure = statistics.NormalDist().inv_cdf(1 - 0.025 / count)  # so that one review in 40 at most blames a sound turn
    turns = []
    for turn in range(1, count + 1):
        before = record.turns[turn - 1].snapshot
        lens = game_of(record.scenario).lens(record.scenario, before, side)
        study = Study(lens.observe(before), effort, seed)
        turns.append(_review_turn(turn, study, dict(_orders_given(record, turn, study, lens.numbering["unit"])), sure))
        if progress:
            progress(turn)
    has_won = None if record.outcome is None else record.outcome.winner in (record.scenario.contender_of(side), BOTH)
    return Review(side=side, turns=tuple(turns), has_won=has_won)


def _review_turn(turn: int, study: Study, given: dict[int, Order], sure: float) -> TurnReview:
    """The orders given are followed by whichever suits them better, of the captain and the doctrine that was found."""
    captains, doctrine = study.search.captains, study.doctrine
    seeds = study.fresh_seeds()
    before, expected = (statistics.fmean(study.wins(each, captains, seeds)) for each in ({}, given))
    suits_doctrine = doctrine != captains and statistics.fmean(study.wins(given, doctrine, seeds)) > expected
    seeds = study.fresh_seeds()
    played = study.wins(given, doctrine if suits_doctrine else captains, seeds)
    best = study.wins(study.orders, doctrine, seeds)
    gain = Gain.of(best, played)
    is_better, forecasts = gain.value > 0, study.adviser(captains).forecast(given)
    return TurnReview(
        turn=turn,
        seen=study.seen,
        given=forecasts,
        found=study.forecasts if is_better else forecasts,
        squadrons=study.squadrons() if is_better else (),
        play_outs=len(seeds),
        played=statistics.fmean(played),
        best=statistics.fmean(best if is_better else played),
        interval=(gain if is_better else Gain.of(played, played)).interval(),
        is_mistake=gain.interval(sure)[0] > 0,
        before=before,
        expected=expected,
    )


def _orders_given(record: Record, turn: int, study: Study, known: Mapping[int, int]) -> Iterator[tuple[int, Order]]:
    """Yield the side's orders in its own numbers. A clause that names a unit which it had yet to see is dropped."""
    truth, side = record.scenario, study.seen.side
    names, numbering = (
        Names(truth, Strangers.NONE),
        {"unit": dict.fromkeys(range(len(truth.units)), UNSEEN) | {**known}},
    )
    for unit in (unit for unit, number in known.items() if number in study.orders):
        order = Order()
        with contextlib.suppress(KeyError, OrderError):  # if it had none, or the record was edited
            order = renumbered(read_order(record.turns[turn].orders[truth.units[unit].name], side, names), numbering)
        drop_the_unseen(order)
        yield known[unit], order
