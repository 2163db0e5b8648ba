"""Telling what a file holds, without reading it as that."""

import contextlib
import json
import os
from pathlib import Path

from sim.core.problems import InputError
from sim.files.disk import MEGABYTE, read_text
from sim.files.importers import import_file, importer_of

RECORD_FORMAT = "jumppoint record"
MAX_RECORD = 500 * MEGABYTE
HEAD = 10_000  # characters; a record says what it is in far fewer, even with its keys sorted


def is_record(path: Path) -> bool:
    """Whether a file is meant as one, sound or not. JSON opens with a brace, which TOML never does."""
    try:
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            head = file.read(HEAD)
    except OSError:
        return False
    return head.lstrip().startswith("{") and f'"{RECORD_FORMAT}"' in head


def irreplaceable(path: Path) -> str | None:
    """What a file is, if it is one that somebody made or played, and that no command could write again."""
    if not os.path.isfile(path):  # noqa: PTH113, since Path's raises for too long a name
        return None
    with contextlib.suppress(InputError, ValueError, RecursionError):
        if is_record(path):
            return "a game by email" if "post" in json.loads(read_text(path, MAX_RECORD)) else None
        if importer := importer_of(path):
            import_file(path)
            return importer.what
    return "a scenario, or part of one" if path.suffix.lower() == ".toml" else None
