"""This module opens and saves a hosted game, in a process that may be slow. It is read again only if it has changed."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

import attrs

from sim.battle.post.links import without_secrets
from sim.core.problems import refusal
from sim.files.records import Post, Record, write_record
from sim.files.writing import OWN, holding
from tools.opening import open_sound_record
from tools.server.bulletin import Bulletin, Stamp, bulletin_of

_opened: dict[Path, tuple[Stamp, Record]] = {}


def stamp_of(path: Path) -> Stamp:
    try:
        facts = path.stat()
    except OSError as error:
        raise refusal(f"cannot read it: {error.strerror}", str(path)) from None
    return facts.st_ino, facts.st_size, facts.st_mtime_ns


def opened(path: Path) -> tuple[Record, Post]:
    stamp = stamp_of(path)
    if path not in _opened or _opened[path][0] != stamp:
        _opened[path] = stamp, open_sound_record(path)
    record = _opened[path][1]
    if record.post is None:
        raise refusal("this record is no game to host; expected a file that `jumppoint start` wrote", str(path))
    return record, record.post


@attrs.define
class Draft:
    record: Record

    @property
    def post(self) -> Post:
        return self.record.post or Post("")

    @post.setter
    def post(self, post: Post) -> None:
        self.record = attrs.evolve(self.record, post=post)


@contextlib.contextmanager
def changing(path: Path, deadline: float | None) -> Iterator[Draft]:
    """No other program can write the game meanwhile. It is on disk, with its clock running, when this ends."""
    with holding(path):
        was, _ = opened(path)
        draft = Draft(was)
        yield draft
        is_over = draft.record.outcome is not None
        due = None if is_over or deadline is None else draft.post.due or time.time() + deadline
        draft.post = attrs.evolve(without_secrets(draft.post) if is_over else draft.post, due=due)
        if draft.post != was.post or draft.record.turns is not was.turns:
            write_record(draft.record, path, OWN)
            _opened[path] = stamp_of(path), draft.record


def bulletin(path: Path) -> Bulletin:
    record, _ = opened(path)
    return bulletin_of(record, _opened[path][0])
