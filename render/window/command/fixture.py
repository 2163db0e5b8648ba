"""This module holds a battle as the window was given it."""

from pathlib import Path

import attrs

from render.window.command.saves import KeptRecord
from sim.battle.seen import SeenRecord
from sim.files.kinds import PLAYER
from sim.files.records import Record


@attrs.frozen
class Fixture:
    record: Record
    source: Path | None = None  # the file that the record came from
    keep_in: KeptRecord | None = None  # a file that the user wants kept up to date

    @property
    def players(self) -> tuple[int, ...]:
        """Return the sides that have been commanded in a window."""
        return tuple(side for side, commander in enumerate(self.record.commanders) if commander == PLAYER)

    @property
    def is_whole(self) -> bool:
        """Say whether it is the battle itself, and not only what a side has been sent of it."""
        return not isinstance(self.record, SeenRecord)
