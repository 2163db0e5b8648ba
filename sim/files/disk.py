"""Reading and writing users' files."""

import contextlib
import itertools
import os
import re
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from sim.core.problems import refusal

MEGABYTE = 1_000_000
MAX_TYPED_FILE = 2 * MEGABYTE
"""For scenarios and orders."""
MAX_FILE_WORD = 40


def read_text(path: Path, limit: int = MAX_TYPED_FILE) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise refusal(f"cannot read it: {error.strerror}", str(path)) from None
    if len(content) > limit:
        raise refusal(f"the file is over the limit of {limit // MEGABYTE} MB", str(path))
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise refusal("this is not UTF-8 text; save the file with the encoding UTF-8", str(path), line) from None


@contextlib.contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Blame this file for whatever the system refuses."""
    try:
        yield
    except OSError as error:
        raise refusal(f"cannot write it: {error.strerror or error}", str(path)) from None


@contextlib.contextmanager
def _draft_of(path: Path) -> Iterator[tuple[Path, Path]]:
    """An empty file, and beside it the one that the path leads to."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".jumppoint-{secrets.token_hex(4)}.tmp"
    try:
        with writing_to(path):
            if target.exists() and not target.is_file():
                raise refusal("cannot write it: it is not an ordinary file", str(path))
            draft.touch(exist_ok=False)
            yield draft, target
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def check_writable(path: Path) -> None:
    """Refuse it now, and not after the work is done."""
    with _draft_of(path):
        pass


@contextlib.contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """An empty file to write, which takes the place of `path` only when it is complete."""
    with _draft_of(path) as (draft, target):
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    with drafting(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield file


def file_word(text: str) -> str:
    """Users' text as part of a file's name. It may come out empty."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:MAX_FILE_WORD]


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in itertools.count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))
