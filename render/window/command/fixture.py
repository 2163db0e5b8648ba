"""A battle as the window was given it."""

from collections.abc import Mapping
from pathlib import Path

import attrs

from sim.battle.command import bots_after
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
        return bots_after(self.record, self.bots)

    @property
    def players_side(self) -> int | None:
        return next((side for side, commander in enumerate(self.record.commanders) if commander == PLAYER), None)
