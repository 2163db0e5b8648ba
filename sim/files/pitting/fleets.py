"""This module opens a fleet: another tool's file, a folder of them, or a file of our own designs."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sim.core.names import fold, listed, plainly_keyed, quote, suggest
from sim.core.problems import Problem, Problems, refusal
from sim.files.importers import IMPORTERS, importer_of
from sim.files.importers.imported import Imported, Table, as_name, kept_apart
from sim.files.shelf import Shelf
from sim.games import BATTLESPACE, FULL_THRUST

MAX_FILES = 500
SHIP_SUFFIXES = [suffix for suffix, each in IMPORTERS.items() if each.lends == "designs"]
FLEET_FILE = re.compile(rf"(.+?(?:{'|'.join(map(re.escape, [*IMPORTERS, '.toml']))}))(?:#(.*))?", re.IGNORECASE)
"""What follows a # names one fleet of a list, as in "presets.json#NAC"."""
GAMES = {FULL_THRUST: "Full Thrust", BATTLESPACE: "BattleSpace"}


class Fleet(NamedTuple):
    name: str
    rules: str
    ships: Sequence[str]  # the design of each
    designs: Table
    weapons: Table

    @property
    def game(self) -> str:
        return GAMES[self.rules]


def open_fleet(source: str, taken: dict[str, Table], problems: Problems) -> Fleet:
    """Two designs of one name are no news here. `taken` keeps them apart."""
    shelf, found = Shelf(problems), FLEET_FILE.fullmatch(source)
    if found is None or os.path.isdir(source):  # noqa: PTH112, since Path's raises for too long a name
        return _open_folder(Path(source), taken, shelf)
    imported, rules = _open_file(Path(found[1]), taken, shelf)
    name, ships = _pick(imported, found[2] or "")
    designs = {name: table for name, table in imported.tables["designs"].items() if name in ships}
    return Fleet(name, rules, ships, designs, imported.tables.get("weapons", {}))


def _open_folder(folder: Path, taken: dict[str, Table], shelf: Shelf) -> Fleet:
    try:
        paths = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    except OSError as error:
        raise refusal(f"cannot read the folder: {error.strerror}", str(folder)) from None
    files = [each for each in paths if each.suffix.lower() in SHIP_SUFFIXES and each.is_file()]
    if not 0 < len(files) <= MAX_FILES:
        wanted = (
            f"from 1 to {MAX_FILES} files that end in {listed(SHIP_SUFFIXES, 'or')}, not counting folders within it"
        )
        raise refusal(f"the folder has {len(files):,} ships' files; expected {wanted}", str(folder))
    if any(each.is_dir() for each in paths):
        shelf.problems.warnings.append(Problem(str(folder), 0, "the folders within it are not read"))
    opened = [_open_file(each, taken, shelf) for each in files]
    if len(games := {GAMES[rules]: Path(imported.file).name for imported, rules in opened}) > 1:
        examples = listed(f"{quote(file)} is for {game}" for game, file in games.items())
        raise refusal(f"the folder mixes two different games: {examples}", str(folder))
    tables = [imported.tables for imported, _ in opened]
    return Fleet(
        as_name(folder.resolve().name) or "Fleet",
        opened[0][1],
        [ship for imported, _ in opened for ships in _fleets_of(imported).values() for ship in ships],
        {name: design for each in tables for name, design in each["designs"].items()},
        {name: weapon for each in tables for name, weapon in each.get("weapons", {}).items()},
    )


def _open_file(path: Path, taken: dict[str, Table], shelf: Shelf) -> tuple[Imported, str]:
    """Return the file and its rules."""
    if (importer := importer_of(path)) and importer.lends != "designs":
        raise refusal(f"this is {importer.what}; only ships can fight with no scenario", str(path))
    imported = shelf.imported(path) if importer else _our_designs(path, shelf)
    shelf.problems.warnings += imported.warnings
    tables = (each for each in imported.tables["designs"].values() if isinstance(each, dict))
    is_on_hexes = any("kind" in plainly_keyed(each) for each in tables)
    return kept_apart(imported, taken), BATTLESPACE if is_on_hexes else FULL_THRUST


def _our_designs(path: Path, shelf: Shelf) -> Imported:
    members = shelf.ours(path).members()
    tables = {
        key: {each.key: each.bare() for each in members[key].members().values()} if key in members else {}
        for key in ("designs", "weapons")
    }
    shelf.problems.raise_any()
    if not tables["designs"]:
        raise refusal("there is no design in it; expected a [designs.NAME] table for each ship", str(path))
    return Imported(file=str(path), tables=tables, summaries=())


def _fleets_of(imported: Imported) -> dict[str, Sequence[str]]:
    """A file that musters no fleet is one, with a ship of each of its designs."""
    return dict(imported.fleets) or {"": list(imported.tables["designs"])}


def _pick(imported: Imported, wanted: str) -> tuple[str, Sequence[str]]:
    fleets = _fleets_of(imported)
    names = [name for name in fleets if fold(wanted) in fold(name)]
    names = [name for name in names if fold(name) == fold(wanted) != ""] or names
    if len(names) != 1:
        problem = f"has no one fleet called {quote(wanted)}" if wanted else "has several fleets; put #NAME after it"
        raise refusal(f"the file {problem}; {suggest(wanted, names or fleets)}", imported.file)
    initials = re.search(r"\((\w+)\)", names[0])  # as in "New Anglian Confederation (NAC)"
    return initials[1] if initials else names[0] or as_name(Path(imported.file).stem), fleets[names[0]]
