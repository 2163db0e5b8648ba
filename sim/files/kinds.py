"""This module covers telling what a file holds, without reading it as that."""

import contextlib
import json
from enum import Enum
from pathlib import Path
from typing import Any

from sim.core.problems import InputError
from sim.files.disk import MEGABYTE, read_text
from sim.files.folding import checksum_of
from sim.files.importers import import_file, importer_of

RECORD_FORMAT = "jumppoint record"
RECORD_VERSION = 2
PLAYER = "a player"
"""This stands among a record's commanders for a side that somebody commands in the window."""
MAX_RECORD = 500 * MEGABYTE
HEAD = 10_000  # characters; a record says what it is in far fewer, even with its keys sorted


def is_record(path: Path) -> bool:
    """Say whether a file is meant as one, sound or not. JSON opens with a brace, which TOML never does."""
    try:
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            head = file.read(HEAD)
    except OSError:
        return False
    return head.lstrip().startswith("{") and f'"{RECORD_FORMAT}"' in head


class Origin(Enum):
    """An origin says how a record came to be. Each value says so to somebody who is about to overwrite it."""

    FOUGHT = "the record of a battle"
    SCRIPTED = "the record of a battle that was given orders as it went"
    PLAYED = "a battle that somebody has played"
    GAME = "a game by email"
    DAMAGED = "a record that has been edited or cut short, or is of a later release"


def origin_of(path: Path) -> tuple[Origin, dict[str, Any]]:
    """Return a record's origin and its content."""
    try:
        content = json.loads(read_text(path, MAX_RECORD))
        if "post" in content:
            return Origin.GAME, content
        if content.pop("checksum") != checksum_of(content) or content["version"] > RECORD_VERSION:
            return Origin.DAMAGED, {}
        if PLAYER in content["commanders"]:
            return Origin.PLAYED, content
        return Origin.FOUGHT if content.get("is_repeatable", True) else Origin.SCRIPTED, content
    except (ValueError, RecursionError, LookupError, TypeError):
        return Origin.DAMAGED, {}


def what_is(path: Path) -> str | None:
    """Name a file's kind, if it is one that Jumppoint reads."""
    with contextlib.suppress(InputError):
        if is_record(path):
            return origin_of(path)[0].value
        if importer := importer_of(path):
            import_file(path)
            return importer.what
    return "a scenario, or part of one" if path.suffix.lower() == ".toml" else None
