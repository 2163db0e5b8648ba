"""This package covers other tools' files, read into the tables of our own. A kind of file is known by its suffix."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sim.core.names import listed
from sim.core.problems import refusal
from sim.files.disk import MAX_VALUES, MEGABYTE, TOO_MANY_VALUES, as_typed, read_text
from sim.files.importers.blk import read_blk
from sim.files.importers.board import read_board_file
from sim.files.importers.ftjava import read_ftjava
from sim.files.importers.ftlibship import read_ftlibship
from sim.files.importers.imported import Imported
from sim.games import BATTLESPACE, FULL_THRUST, GAMES

MAX_IMPORTED_FILE = 10 * MEGABYTE


class Importer(NamedTuple):
    read: Callable[[str, str], Imported]  # from the file's text and its path
    what: str  # for messages
    lends: str  # "designs" or "maps"
    rules: tuple[str, ...]  # that can use it


def _read_json(text: str, file: str) -> Imported:
    """A value takes a hundred times the memory that it took in the file, so they are counted first, by their commas."""
    if re.sub(r'"(?:[^"\\]+|\\.)*+"?', "", text).count(",") >= MAX_VALUES:
        raise refusal(TOO_MANY_VALUES, file)
    return read_ftlibship(text, file)


_GROUND = tuple(name for name in GAMES if name not in (FULL_THRUST, BATTLESPACE))
IMPORTERS = {
    ".json": Importer(_read_json, "an ftLibShip ship or fleet", "designs", (FULL_THRUST,)),
    ".xml": Importer(read_ftjava, "an FTJava ship or fleet", "designs", (FULL_THRUST,)),
    ".blk": Importer(read_blk, "a MegaMek spacecraft", "designs", (BATTLESPACE,)),
    ".board": Importer(read_board_file, "a MegaMek map", "maps", _GROUND),
}


def importer_of(name: str | Path) -> Importer | None:
    return IMPORTERS.get(Path(name).suffix.lower())


def import_file(path: Path) -> Imported:
    """Read another tool's file, or raise InputError."""
    if (importer := importer_of(path)) is None:
        kinds = listed((f"{each.what} ({suffix})" for suffix, each in IMPORTERS.items()), "or")
        raise refusal(f"by its name, this is no file that can be imported; expected {kinds}", str(path))
    text = as_typed(read_text(path, MAX_IMPORTED_FILE))
    if not text.strip():
        raise refusal(f"the file is empty; expected {importer.what}", str(path))
    return importer.read(text, str(path))
