"""This holds a scenario made whole: merged with its bases, with what it borrows, and with the battles of its series."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import attrs

from sim.core.entries import Entry
from sim.core.names import quote
from sim.core.problems import InputError
from sim.core.scenario import MAX_BATTLES
from sim.files.borrowing import Members, NamedFiles, lent_by, warn_of_hidden
from sim.files.importers import importer_of
from sim.files.shelf import SHIPPED, Shelf, find_file

T = TypeVar("T")

MAX_BASES = 8
MAX_LENDERS = 20
MERGED_BY_KEY = ("options", "field", "designs", "weapons", "maps", "terrain tables")
LENT = {"designs": {"designs", "weapons"}, "maps": {"maps", "terrain tables"}}
"""This is what designs_from and maps_from take from a file. The shipped ones are in folders of these names."""


def made_whole(file: Entry, path: Path, shelf: Shelf) -> Members:
    members = _with_named_files(_with_bases(file, path, (), shelf), shelf)
    if "battles" in members:
        members["battles"] = _with_battles_whole(members["battles"], Path(members["battles"].file), shelf)
    return members


def merged(base: Members, own: Members) -> Members:
    members = base | own
    for key in base.keys() & own.keys() & set(MERGED_BY_KEY):
        members[key] = holding(own[key], base[key].members() | own[key].members())
    return members


def holding(table: Entry, members: Members) -> Entry:
    """Return the table with these members in place of its own."""
    return attrs.evolve(table, value={entry.key: entry for entry in members.values()})


def _open_named(entry: Entry, shipped: Path, beside: Path, read: Callable[[Path], T]) -> tuple[T, Path]:
    """Open the file that an entry names. Without it, what follows would be a flood of false faults."""
    try:
        if name := entry.text():
            path = find_file(name, shipped, beside.parent)
            return read(path), path
        entry.expect("a shipped name or a path")
    except LookupError as error:
        entry.refuse(str(error))
    except InputError as error:
        entry.problems.faults += error.problems
    raise InputError(entry.problems.faults)


def _with_bases(file: Entry, path: Path, descendants: tuple[Path, ...], shelf: Shelf) -> Members:
    own = file.members()
    for what in LENT:
        if (borrowing := own.pop(f"{what} from", None)) is not None:
            own = _with_borrowed(own, what, borrowing, path, shelf)
    if (based_on := own.pop("based on", None)) is None:
        return own
    base_file, base_path = _open_named(based_on, SHIPPED, path, shelf.scenario)
    lineage = (*descendants, path.resolve())
    if base_path.resolve() in lineage or len(lineage) > MAX_BASES:
        based_on.refuse(f"based_on goes round in a circle, or through more than {MAX_BASES} files")
        raise InputError(file.problems.faults)
    base = _with_bases(base_file, base_path, lineage, shelf)
    for key in ("title", "summary", "briefing", "lesson") if "sides" in own else ("title",):
        base.pop(key, None)
    return merged(base, own)


def _with_borrowed(own: Members, what: str, borrowing: Entry, path: Path, shelf: Shelf) -> Members:
    def read(lender: Path) -> Members:
        return lent_by(shelf.imported(lender), shelf.problems) if importer_of(lender) else shelf.ours(lender).members()

    for source in reversed([borrowing] if isinstance(borrowing.value, str) else borrowing.items(MAX_LENDERS)):
        lender, its_path = _open_named(source, SHIPPED / what, path, read)
        if (importer := importer_of(its_path)) and importer.lends != what:
            source.refuse(f"{quote(source.text())} is {importer.what}; name it in {importer.lends}_from")
            raise InputError(source.problems.faults)
        if importer:
            warn_of_hidden(lender, own, what)
        elif what not in lender:
            source.refuse(f"{quote(source.text())} has no {what}; expected a file with a [{what}] table")
        own = merged({key: table for key, table in lender.items() if key in LENT[what]}, own)
    return own


def _with_named_files(members: Members, shelf: Shelf) -> Members:
    files = NamedFiles(members, shelf)
    members = files.resolved()
    for lent in files.lent:
        members = merged(lent, members)
    return members


def _with_battles_whole(battles: Entry, path: Path, shelf: Shelf) -> Entry:
    """Each battle that is named, or is based on another, is replaced by all that its files say."""

    def whole(entry: Entry) -> Entry:
        is_named = isinstance(entry.value, str)
        file, its_path = _open_named(entry, SHIPPED, path, shelf.scenario) if is_named else (entry, path)
        return holding(file, _with_named_files(_with_bases(file, its_path, (path.resolve(),), shelf), shelf))

    if not isinstance(battles.value, list) or len(battles.value) > MAX_BATTLES:
        return battles
    return attrs.evolve(
        battles, value=[whole(each) if isinstance(each.value, str | dict) else each for each in battles.value]
    )
