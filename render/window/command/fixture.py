"""This module holds a battle as the window was given it."""

from pathlib import Path

import attrs

from render.window.command.saves import KeptRecord
from sim.files.kinds import PLAYER
from sim.files.records import Record


@attrs.frozen
class Fixture:
    record: Record
    source: Path | None = None  # the file that the record came from
    keep_in: KeptRecord | None = None  # a file that the user wants kept up to date

    @property
    def players_side(self) -> int | None:
        return next((side for side, commander in enumerate(self.record.commanders) if commander == PLAYER), None)
