"""This module covers other tools' files in a scenario: named in designs_from or maps_from, or in place
of a design or a mapsheet.
"""

import os
from collections.abc import Callable
from pathlib import Path

import attrs

from sim.core.entries import Entry, place_data
from sim.core.names import fold, listed, quote, split_count
from sim.core.problems import InputError, Problems
from sim.files.importers import importer_of
from sim.files.importers.imported import Imported, Table, kept_apart
from sim.files.shelf import Shelf

MAX_NAMED_FILES = 500
ANY = ""
PLACES = (("sides", ANY, "ships", ANY, "design"), ("sides", ANY, "ships", ANY, "fighters"), ("field", "sheets"))
"""A file may be named directly in these places."""

Members = dict[str, Entry]


def lent_by(imported: Imported, problems: Problems) -> Members:
    """Return what an imported file lends, as if the file were ours."""
    problems.warnings += imported.warnings
    return place_data(imported.tables, imported.file, problems).members()


def warn_of_hidden(lent: Members, own: Members, what: str) -> None:
    """A file's name need not say what its ship is called, so a clash is easily missed."""
    others = own[what].members() if what in own else {}
    for key, entry in lent[what].members().items():
        if key in others and others[key].bare() != entry.bare():
            entry.warn(f"{quote(entry.key)} is not used, since {others[key].file} has another of that name")


def check_rules(members: Members, rules: str, scenario: str) -> None:
    """Under the wrong rules, all that an imported file holds would look wrong. `scenario` is its own file."""
    tables = [members[what].value for what in ("designs", "maps") if what in members]
    files = {entry.file: entry for table in tables if isinstance(table, dict) for entry in table.values()}
    for entry in files.values():
        if entry.file != scenario and (importer := importer_of(entry.file)) and rules not in importer.rules:
            wanted = listed(map(quote, importer.rules), "or")
            entry.refuse(
                f"{importer.what} cannot be used under {rules}; expected the scenario to have rules = {wanted}"
            )
            entry.problems.raise_any()


@attrs.define
class NamedFiles:
    """This puts the name of a file's design or map in place of its path, and gathers what those files lend."""

    members: Members
    shelf: Shelf
    lent: list[Members] = attrs.Factory(list)
    _names: dict[Path, str] = attrs.Factory(dict)
    _taken: dict[str, Table] = attrs.Factory(dict)

    def resolved(self) -> Members:
        for what in self.members.keys() & {"designs", "maps"}:
            if isinstance(table := self.members[what].value, dict):
                self._taken[what] = {fold(name): entry.bare() for name, entry in table.items()}
        members = dict(self.members)
        for first, *rest in PLACES:
            if first in members:
                change = self._squadron if rest[-1] == "fighters" else self._name
                members[first] = _changed(members[first], rest, change)
        return members

    def _squadron(self, entry: Entry) -> Entry:
        count, name = split_count(entry.value)
        named = self._name(attrs.evolve(entry, value=name)).value
        return entry if named == name else attrs.evolve(entry, value=f"{count} x {named}")

    def _name(self, entry: Entry) -> Entry:
        importer = importer_of(entry.value.strip())
        if importer is None or fold(entry.value) in self._taken.get(importer.lends, ()):
            return entry
        path = Path(entry.file).parent / entry.text()
        if path not in self._names:
            if len(self._names) == MAX_NAMED_FILES:
                entry.refuse(f"too many files are named; the limit is {MAX_NAMED_FILES}")
            elif not os.path.isfile(path):  # noqa: PTH113, since Path's raises for too long a name
                entry.refuse(f"there is no file {quote(entry.value)}; expected a path from this file's folder")
            if entry.problems.faults:
                raise InputError(entry.problems.faults)
            imported = kept_apart(self.shelf.imported(path), self._taken)
            if len(names := list(imported.tables[importer.lends])) != 1:
                entry.refuse(f"{quote(entry.value)} has several; put it in {importer.lends}_from, and name one here")
                raise InputError(entry.problems.faults)
            self._names[path] = names[0]
            self.lent.append(lent_by(imported, entry.problems))
        return attrs.evolve(entry, value=self._names[path])


def _changed(entry: Entry, keys: list[str], change: Callable[[Entry], Entry]) -> Entry:
    """Return the entry with each text at the end of these keys changed.

    Whatever is amiss is left for the rules' reader.
    """
    if isinstance(entry.value, str) and not keys:
        return change(entry)
    if isinstance(entry.value, list) and keys[:1] in ([], [ANY]):
        return attrs.evolve(entry, value=[_changed(item, keys[1:], change) for item in entry.value])
    if isinstance(entry.value, dict) and keys:
        inner = {key: _changed(e, keys[1:], change) if fold(key) == keys[0] else e for key, e in entry.value.items()}
        return attrs.evolve(entry, value=inner)
    return entry
