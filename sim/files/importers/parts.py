"""This module reads the keys of a ship or a system in another tool's file, however they are spelt."""

import re

import attrs

from sim.core.entries import Entry
from sim.core.names import fold


def as_key(text: object) -> str:
    return fold(str(text)).replace(" ", "")


def unquoted(entry: Entry) -> Entry:
    is_figure = isinstance(entry.value, str) and re.fullmatch(r"\s*[0-9]{1,9}(\.0)?\s*", entry.value)
    return attrs.evolve(entry, value=int(float(entry.value))) if is_figure else entry


class Part:
    """A part is a JSON object or an XML element, with its keys in any spelling, and its numbers in quotes or not."""

    def __init__(self, entry: Entry, owner: str) -> None:
        self._owner, self._missing = owner, attrs.evolve(entry, value=None)
        self.members = {as_key(key): member for key, member in entry.members().items() if member}

    def __getitem__(self, key: str) -> Entry:
        entry = self.members.get(as_key(key), self._missing)
        return unquoted(attrs.evolve(entry, key=f"{key} of {self._owner}"))

    def word(self, key: str, *blanks: str) -> str:
        word = as_key(self[key].bare()) if self[key] else ""
        return "" if word in ("none", "undefined", "false", "0", "[]", "{}", *blanks) else word
