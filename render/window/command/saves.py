"""Autosaves: a record, and beside it an order file of what has yet to be committed."""

import contextlib
from pathlib import Path

import platformdirs

from sim.files.disk import file_word, make_folder, unused_path, write_files
from sim.files.records import Record, save_record

MOST_LISTED = 12


def saves_folder() -> Path:
    return platformdirs.user_data_path("jumppoint") / "saves"


def recent_saves() -> list[Path]:
    with contextlib.suppress(OSError):
        return sorted(saves_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime)[:MOST_LISTED]
    return []


def pending_orders_of(save: Path) -> Path:
    return save.with_suffix(".txt")


class Autosave:
    """It only ever adds turns to a file, so taking over at an earlier turn starts another."""

    def __init__(self, continuing: Path | None) -> None:
        is_ours = continuing is not None and continuing.resolve().parent == saves_folder().resolve()
        self.path = continuing if is_ours else None
        self._saved: Record | None = None

    def keep(self, record: Record, side: int, pending_orders: str) -> None:
        if self.path is None:
            make_folder(saves_folder())
            stem = f"{file_word(record.scenario.name)}-{file_word(record.scenario.sides[side])}"
            self.path = unused_path(saves_folder(), stem, ".json")
        if record is not self._saved:
            save_record(record, self.path)
            self._saved = record
        write_files({pending_orders_of(self.path): pending_orders})
