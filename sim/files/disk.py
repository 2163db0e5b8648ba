"""Reading and writing users' files."""

import contextlib
import itertools
import os
import re
import secrets
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TextIO

from sim.core.problems import InputError, Problem, refusal

MEGABYTE = 1_000_000
MAX_TYPED_FILE = 2 * MEGABYTE
"""For scenarios and orders."""
MAX_VALUES = 250_000
TOO_MANY_VALUES = f"the file holds too many values; the limit is {MAX_VALUES:,}"
MAX_FILE_WORD = 40
_SPACES = str.maketrans("\u00a0\u2007\u202f\u3000", "    ")


def read_text(path: Path, limit: int = MAX_TYPED_FILE) -> str:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # which for a pipe is 0
            content = b"" if size > limit else file.read((size or limit) + 1)
    except OSError as error:
        raise refusal(f"cannot read it: {error.strerror}", str(path)) from None
    if max(size, len(content)) > limit:
        raise refusal(f"the file is over the limit of {limit // MEGABYTE} MB", str(path))
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise refusal("this is not UTF-8 text; save the file with the encoding UTF-8", str(path), line) from None


def as_typed(text: str) -> str:
    """Without the spaces, line ends and fence of a copy from a web page or a forum, which TOML and JSON forbid."""
    text = text.translate(_SPACES).replace("\r\n", "\n").replace("\r", "\n")
    is_fenced = text.lstrip().startswith("```")
    return re.sub(r"(?m)^```[a-z]* *$", "", text) if is_fenced else text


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


def write_files(contents: Mapping[Path, str]) -> None:
    """None is replaced until all have been written."""
    with contextlib.ExitStack() as drafts:
        for path, content in contents.items():
            drafts.enter_context(replacing(path)).write(content)


def check_unused(paths: Iterable[Path]) -> None:
    if taken := [path for path in paths if os.path.lexists(path)]:
        raise InputError(Problem(str(path), 0, "it exists already; choose another name") for path in taken)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise refusal(f"cannot make this folder: {error.strerror}", str(folder)) from None


def file_word(text: str) -> str:
    """Users' text as part of a file's name. It may come out empty."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:MAX_FILE_WORD]


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in itertools.count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))
