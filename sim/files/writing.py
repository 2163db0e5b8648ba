"""This writes a file: by one writer at a time, whole or not at all, and never over what could not be made again."""

import contextlib
import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from sim.core.problems import InputError, Problem, refusal
from sim.files.kinds import what_is

LONGEST_WAIT = 120  # seconds, for another writer

_held: set[tuple[int, Path]] = set()


class Output(NamedTuple):
    """An output is a kind of file that Jumppoint writes."""

    name: str
    is_earlier: Callable[[Path], bool]
    """This says whether an existing file is of this kind, and such that a command could make it again."""


NEW = Output("", lambda _: False)
"""It replaces nothing."""
OWN = Output("", lambda _: True)
"""The caller has just read the file, or wrote it, and is bringing it up to date."""


def why_irreplaceable(path: Path, kind: Output) -> str | None:
    """This is the one rule: an output replaces only an earlier one of its kind, or an empty file."""
    if not os.path.lexists(path):
        return None
    if kind is NEW:
        return "it exists already; choose another name"
    if not os.path.exists(path):  # noqa: PTH110, a link to nothing
        return None
    if not path.is_file():
        return "cannot write it: it is not an ordinary file"
    if not os.access(path, os.W_OK):
        return "cannot write it: it is read-only"
    with contextlib.suppress(InputError, OSError, ValueError, RecursionError):
        if path.stat().st_size == 0 or kind.is_earlier(path):
            return None
    what = what_is(path) or f"not {kind.name} as Jumppoint wrote it, but a file"
    return f"this is {what}, which would be lost; expected another name to write to"


def check_outputs(kind: Output, *paths: Path) -> None:
    """Refuse them now, and not after the work is done."""
    if faults := [Problem(str(path), 0, why) for path in paths if (why := why_irreplaceable(path, kind))]:
        raise InputError(faults)
    for path in paths:
        with holding(path):
            pass


@contextlib.contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Blame this file for whatever the system refuses."""
    try:
        yield
    except OSError as error:
        raise refusal(f"cannot write it: {error.strerror or error}", str(path)) from None


def _beside(target: Path, suffix: str) -> Path:
    """The name is the same each time, so a writer that was killed leaves nothing that the next will not clear."""
    return target.parent / f".jumppoint-{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:12]}.{suffix}"


@contextlib.contextmanager
def holding(path: Path) -> Iterator[None]:
    """Keep every other writer waiting. To change a file, hold it from the read to the write."""
    import filelock  # which is slow to import, and most commands write nothing

    mark = _beside(Path(os.path.realpath(path)), "lock")
    key = threading.get_ident(), mark
    with contextlib.ExitStack() as stack:
        if key not in _held:
            with writing_to(path):
                mark.parent.stat()  # or the lock would make the folder
                try:
                    stack.enter_context(filelock.FileLock(mark, timeout=LONGEST_WAIT))
                except filelock.Timeout:
                    raise refusal("another command is writing it; try again when that has ended", str(path)) from None
            stack.callback(_remove, mark)  # whoever waits on it sees that it has gone, and makes another
            _held.add(key)
            stack.callback(_held.discard, key)
        yield


@contextlib.contextmanager
def drafting(path: Path, kind: Output) -> Iterator[Path]:
    """Give an empty file to write, which takes the place of `path`, and its mode, only when it is complete."""
    target = Path(os.path.realpath(path))
    draft = _beside(target, "tmp")
    with holding(path), writing_to(path):
        check_outputs(kind, path)
        try:
            _remove(draft)
            draft.touch(0o600 if target.exists() else 0o666, exist_ok=False)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            _remove(draft)


def write_files(files: Mapping[Path, tuple[Output, str]]) -> None:
    """No file is replaced until all have been written."""
    with contextlib.ExitStack() as drafts:
        for path, (kind, text) in sorted(files.items()):
            drafts.enter_context(drafting(path, kind)).write_bytes(text.encode())


def write_file(path: Path, kind: Output, text: str) -> None:
    write_files({path: (kind, text)})


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise refusal(f"cannot make this folder: {error.strerror}", str(folder)) from None


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
