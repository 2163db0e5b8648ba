"""This module covers autosaves: a record, and beside it an order file of what has yet to be committed."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from sim.core.problems import InputError
from sim.files.disk import file_word, unused_path
from sim.files.kinds import Origin, is_record, origin_of
from sim.files.records import Record, load_record, write_record
from sim.files.writing import OWN, Output, holding, make_folder, write_file

MOST_LISTED = 12


def saves_folder() -> Path:
    return platformdirs.user_data_path("jumppoint") / "saves"


def recent_saves() -> list[Path]:
    with contextlib.suppress(OSError):
        return sorted(saves_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime)[:MOST_LISTED]
    return []


def pending_orders_of(save: Path) -> Path:
    return save.with_suffix(".txt")


def _has_no_turns(path: Path) -> bool:
    origin, content = origin_of(path) if is_record(path) else (None, {})
    return origin is Origin.FOUGHT and len(content["turns"]) == 1


BATTLE_IN_PLAY = Output("a record", _has_no_turns)
"""Whoever watches may take over and play, so what the window keeps never replaces turns that have been fought."""


class KeptRecord:
    """This is a file that is written again after each turn, for as long as nobody else has written it."""

    def __init__(self, path: Path, is_continued: bool = False) -> None:
        self.path, self._left_as = path, _version_of(path) if is_continued else None
        self._saved: Record | None = None

    @property
    def is_ours(self) -> bool:
        return self._left_as is not None and self._left_as == _version_of(self.path)

    def keep(self, record: Record) -> None:
        with holding(self.path):
            if record is not self._saved:
                write_record(record, self.path, OWN if self.is_ours else BATTLE_IN_PLAY)
                self._saved, self._left_as = record, _version_of(self.path)


def _version_of(path: Path) -> tuple[int, ...] | None:
    with contextlib.suppress(OSError):
        facts = path.stat()
        return facts.st_ino, facts.st_size, facts.st_mtime_ns
    return None


class Autosave:
    """It only ever adds turns to a file. Taking over at an earlier turn starts another, as does a second window."""

    def __init__(self, source: Path | None, record: Record, turn: int) -> None:
        """The record came from `source`, and play goes on after that turn."""
        self._kept = None
        if source and source.resolve().parent == saves_folder().resolve() and record.post is None:
            with contextlib.suppress(InputError), holding(source):
                if load_record(source).turns == record.turns[: turn + 1]:
                    self._kept = KeptRecord(source, is_continued=True)

    @property
    def path(self) -> Path | None:
        return self._kept.path if self._kept else None

    def keep(self, record: Record, sides: Sequence[int], pending_orders: str) -> None:
        if self._kept is None or not self._kept.is_ours:
            make_folder(saves_folder())
            stem = "-".join(map(file_word, [record.scenario.name, *(record.scenario.sides[side] for side in sides)]))[
                :120
            ]
            self._kept = KeptRecord(unused_path(saves_folder(), stem, ".json", ".txt"))
        self._kept.keep(record)
        write_file(pending_orders_of(self._kept.path), OWN, pending_orders)
