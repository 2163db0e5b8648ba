"""A battle as the window was given it."""

from collections.abc import Mapping
from pathlib import Path

import attrs

from sim.battle.command import STOCK_BOTS, find_side
from sim.files.records import Record
from sim.orders.plan import Plan

PLAYER = "a player"
"""Among a record's commanders."""


@attrs.frozen
class Fixture:
    record: Record
    plans: tuple[Plan, ...] = ()
    bots: Mapping[str, str] = attrs.Factory(dict)
    source: Path | None = None  # the file that the record came from
    keep_in: Path | None = None  # a file that the user wants kept up to date

    @property
    def all_bots(self) -> dict[str, str]:
        """A side goes on under the bot that it had, unless another is named."""
        scenario = self.record.scenario
        had = {side: bot for side, bot in zip(scenario.sides, self.record.commanders, strict=True) if bot in STOCK_BOTS}
        return had | {scenario.sides[find_side(scenario, side)]: bot for side, bot in self.bots.items()}

    @property
    def players_side(self) -> int | None:
        return next((side for side, commander in enumerate(self.record.commanders) if commander == PLAYER), None)
