"""This module covers linked BattleForce battles.

Survivors go on with their damage, and each side's points are added up at the end.
"""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from sim.campaigns.carrying import LinkedScenario, read_linked
from sim.campaigns.match import CampaignMatch
from sim.core.events import OPTIONAL
from sim.core.knowledge import PUBLIC
from sim.core.orders import Order, TaskKind, task_of
from sim.core.rule import NOBODY
from sim.core.scripts import Script
from sim.core.status import Status
from sim.core.victory import AT_THE_LIMIT, Outcome
from sim.ground.clauses import RESERVE
from sim.ground.events import Balk
from sim.ground.game import ground_game
from sim.ground.ordering import orders_given
from sim.ground.profiles.counters import linking
from sim.ground.profiles.counters.counter import CounterSnapshot
from sim.ground.profiles.counters.events import PointsTotalled
from sim.ground.profiles.counters.profile import BATTLEFORCE
from sim.ground.specials.special import rules_in
from sim.ground.state.battle import BattleState

PROFILE = attrs.evolve(
    BATTLEFORCE,
    clauses=(*BATTLEFORCE.clauses, RESERVE),
    specials={**BATTLEFORCE.specials, **rules_in(linking)},
)


@attrs.frozen(kw_only=True)
class LinkedSnapshot(CounterSnapshot):
    results: tuple[Outcome, ...] = attrs.field(default=(), metadata=OPTIONAL | PUBLIC)  # of the battles that are over
    earned: tuple[int, int] = attrs.field(default=(0, 0), metadata=OPTIONAL | PUBLIC)  # by side, before this battle


class LinkedMatch(CampaignMatch):
    """A turn without fighting comes between two battles, in which the sides may give their orders for the next."""

    scenario: LinkedScenario

    def restore(self, snapshot: Any) -> None:
        self.earned = snapshot.earned
        super().restore(snapshot)

    def snapshot(self) -> LinkedSnapshot:
        return LinkedSnapshot(**self.snapshot_fields(), results=self.results, earned=self.earned)

    def step(self, orders: Mapping[int, Order], scripts: Sequence[Script] = ()) -> dict[int, Order]:
        if len(self.results) > self.stage_number:
            return self._regroup(orders)
        given = super().step(orders, scripts)
        if self.close_stage():
            self.battle.emit(PointsTotalled(self.totals))
        return given

    @property
    def totals(self) -> tuple[int, int]:
        first, second = (self.earned[side] + self.battle.stage.victory.points_of(self.battle, side) for side in (0, 1))
        return first, second

    @property
    def standing(self) -> Outcome:
        table, sides, totals = self.scenario.table, self.scenario.sides, self.totals
        is_cut_short = any(each.reason == AT_THE_LIMIT for each in self.results)
        reason = "the last battle is over" + ", but one reached its turn limit" * is_cut_short
        return table.outcome(sides, float(totals[table.scored_for] - totals[1 - table.scored_for]), NOBODY, reason)

    def _regroup(self, orders: Mapping[int, Order]) -> dict[int, Order]:
        self.staff.write_orders(self.battle, orders)
        last, given = self.battle, orders_given(self.battle)
        self.earned, self.stage_number, self.began = self.totals, self.stage_number + 1, self.turn + 1
        returning = self.scenario.returning[self.stage_number]
        comers = [
            piece
            for piece in last.among(returning)
            if piece.fate in returning[piece.id] and not _was_never_had(last, piece.id)
        ]
        self.absent = tuple(sorted(returning.keys() - {piece.id for piece in comers}))
        self.open_stage(last.pieces, comers)
        for piece in self.battle.cast:
            if task_of(piece.order, TaskKind.RESERVE) and piece.status is Status.ACTIVE:
                self.battle.balk(piece, Balk.CANNOT_RESERVE)
        return given if self.log else {}


def _was_never_had(battle: BattleState, unit: int) -> bool:
    """It was for sale, and was not bought."""
    offers = (rule.units for rule in battle.stage.specials if isinstance(rule, linking.Purchases))
    return battle.pieces[unit].status is Status.WAITING and any(unit in units for units in offers)


LINKED = attrs.evolve(
    ground_game(PROFILE, LinkedMatch),
    name=f"{PROFILE.name}-linked",
    read=functools.partial(read_linked, PROFILE),
    snapshot=LinkedSnapshot,
)
