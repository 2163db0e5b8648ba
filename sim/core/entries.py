"""This module covers strict reading of a scenario's data. A bad value is reported with its line, and reading goes on.

Each reader hands back a harmless stand-in for a bad value, so that one pass finds every problem.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import attrs

from sim.core.names import MAX_NAME, fold, quote, suggest
from sim.core.problems import Problem, Problems, refusal

T = TypeVar("T")

MAX_COORDINATE = 1_000_000
MAX_CATALOGUE = 1000
MAX_TEXT = 10_000
MAX_DEPTH = 16

Address = tuple[str | int, ...]
Table = dict[str, Any]
"""A table holds data as a file would."""


@attrs.frozen
class Entry:
    """An entry is a value and where it was written.

    A table's value is a dict of entries, and a list's a list of them.
    """

    value: Any  # None for a key that is missing
    key: str
    file: str
    line: int
    problems: Problems

    def __bool__(self) -> bool:
        return self.value is not None

    def refuse(self, message: str) -> None:
        self.problems.add(Problem(self.file, self.line, message))

    def rule_out(self, message: str) -> None:
        """Refuse what makes no sense in a whole scenario, but may be true of a part of one."""
        if not self.problems.is_of_a_part:
            self.refuse(message)

    def warn(self, message: str) -> None:
        self.problems.warnings.append(Problem(self.file, self.line, message))

    def expect(self, wanted: str) -> None:
        if self:
            self.refuse(f"{self.key} is {_shown(self.value)}; expected {wanted}")
        else:
            self.refuse(f"{self.key} is missing; expected {wanted}")

    def bare(self) -> Any:
        """Return the value as ordinary data."""
        if isinstance(self.value, dict):
            return {key: entry.bare() for key, entry in self.value.items()}
        if isinstance(self.value, list):
            return [entry.bare() for entry in self.value]
        return self.value

    def integer(self, low: int, high: int, default: int | None = None) -> int:
        if not self and default is not None:
            return default
        if _is_number(self.value, low, high) and self.value == int(self.value):
            return int(self.value)
        self._expect_figure(f"a whole number from {low:,} to {high:,}")
        return low

    def number(self, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE) -> float:
        if _is_number(self.value, low, high):
            return float(self.value)
        self._expect_figure(f"a number from {low:,} to {high:,}")
        return low

    def _expect_figure(self, wanted: str) -> None:
        is_quoted = isinstance(self.value, str) and re.fullmatch(r"[-+. 0-9]*[0-9] *", self.value[:MAX_NAME])
        self.expect(f"{wanted}, without quotes" if is_quoted else wanted)

    def point(self) -> tuple[float, float]:
        pair = self.bare()
        if isinstance(pair, list) and len(pair) == 2 and all(map(_is_number, pair)):
            return float(pair[0]), float(pair[1])
        self.expect(f"[x, y], two numbers within {MAX_COORDINATE:,} of zero")
        return 0.0, 0.0

    def flag(self, default: bool) -> bool:
        if isinstance(self.value, bool):
            return self.value
        if self:
            self.expect("true or false")
        return default

    def text(self, default: str | None = None) -> str:
        """Return prose, with its line breaks and spacing evened out."""
        if not self and default is not None:
            return default
        if isinstance(self.value, str) and len(self.value) <= MAX_TEXT:
            text = " ".join(self.value.split())
            if not re.search(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", text):
                return text
        self.expect(f"text in quotes, of at most {MAX_TEXT:,} characters, with no control characters")
        return ""

    def name(self) -> str:
        if isinstance(self.value, str) and fold(self.value) and len(self.value) <= MAX_NAME:
            return self.text()
        self.expect(f"a name in quotes, of 1 to {MAX_NAME} characters")
        return ""

    def key_as_name(self) -> str:
        return attrs.evolve(self, key="a table's name", value=self.key).name()

    def choice(self, choices: Mapping[str, T], default: T | None = None) -> T | None:
        """Return what the word stands for, or else the default. With no default the key is required."""
        if isinstance(self.value, str):
            for word, meaning in choices.items():
                if fold(word) == fold(self.value):
                    return meaning
            self.refuse(f"unknown {self.key} {quote(self.value)}; {suggest(self.value, choices)}")
        elif self or default is None:
            self.expect(suggest("", choices).removeprefix("expected ") + ", in quotes")
        return default

    def items(self, most: int) -> list[Entry]:
        if not self:
            return []
        if not isinstance(self.value, list):
            self.expect("a list: [...] after the key, or [[double brackets]] round each table's heading")
            return []
        if len(self.value) > most:
            self.refuse(f"{self.key} has {len(self.value):,} entries; the limit is {most:,}")
            return []
        return self.value

    def one_or_more(self, most: int = 20) -> list[Entry]:
        """Return a list's items, or a lone word as the only one."""
        return [self] if isinstance(self.value, str) else self.items(most)

    def members(self) -> dict[str, Entry]:
        """Return a table's entries, by folded key."""
        if not isinstance(self.value, dict):
            if self:
                self.expect("a table of keys and values")
            return {}
        members: dict[str, Entry] = {}
        for key, entry in self.value.items():
            if fold(key) in members:
                entry.refuse(f"{quote(key)} is given twice (letter case, spaces and dashes do not count); keep one")
            members[fold(key)] = entry
        return members

    def catalogue(self, read: Callable[[Entry], T]) -> dict[str, T]:
        """Read a table of named things, by folded name."""
        members = self.members()
        if len(members) > MAX_CATALOGUE:
            self.refuse(f"{self.key} has {len(members):,} entries; the limit is {MAX_CATALOGUE:,}")
            self.problems.raise_any()
        return {key: read(member) for key, member in members.items()}

    def table(self, keys: Iterable[str]) -> dict[str, Entry]:
        """Return an entry for each of these keys, present or not. Any other key is refused."""
        members = self.members()
        # What is no table has been reported once, and need not also lack every key.
        is_table = isinstance(self.value, dict)
        missing = attrs.evolve(self, value=None, problems=self.problems if is_table else Problems())
        table = {key: attrs.evolve(members.pop(fold(key), missing), key=key) for key in keys}
        for entry in members.values():
            entry.refuse(f"unknown key {quote(entry.key)}; {suggest(entry.key, table)}")
        return table


def place_data(data: Any, file: str, problems: Problems, lines: dict[Address, int] | None = None) -> Entry:
    """Wrap data in entries. Without lines, problems name only the file."""

    def wrap(value: Any, key: str, address: Address, line: int) -> Entry:
        line = lines.get(address, line) if lines else line
        if len(address) > MAX_DEPTH:
            raise refusal(f"nested too deeply; the limit is {MAX_DEPTH} levels", file, line)
        if isinstance(value, dict):
            value = {name: wrap(item, name, (*address, name), line) for name, item in value.items()}
        elif isinstance(value, list):
            value = [wrap(item, f"an item of {key}", (*address, n), line) for n, item in enumerate(value)]
        return Entry(value, key, file, line, problems)

    return wrap(data, "the scenario", (), 0 if lines is None else 1)


def _is_number(value: Any, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE) -> bool:
    return type(value) in (int, float) and low <= value <= high


def _shown(value: Any) -> str:
    match value:
        case str():
            return quote(value)
        case bool():
            return str(value).lower()
        case dict():
            return "a table"
        case list():
            return "[" + ", ".join(_shown(entry.value) for entry in value[:4]) + (", ...]" if value[4:] else "]")
        case int() if value.bit_length() > 64:
            return "a huge number"
    return str(value)
