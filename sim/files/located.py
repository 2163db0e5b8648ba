"""This module covers TOML with the line of every value, which tomllib does not give."""

import functools
import re
import tomllib
from collections import Counter
from typing import Any

import attrs

from sim.core.entries import MAX_DEPTH, Address, Entry, place_data
from sim.core.names import quote
from sim.core.problems import Problems, refusal
from sim.files.disk import MAX_VALUES, TOO_MANY_VALUES, as_typed

MAX_KEYS = 5000

_TOKEN = re.compile(
    r""""{3}(?:[^"\\]+|\\.|"(?!""))*+"{0,5} | '{3}(?:[^']+|'(?!''))*+'{0,5}
    | "(?:[^"\\\n]+|\\.)*+"? | '[^'\n]*+'?
    | \#[^\n]* | [\[\]{}=,.\n] | [^\s\[\]{}=,.\#"']+""",
    re.VERBOSE | re.DOTALL,
)


def read_toml(text: str, file: str, problems: Problems) -> Entry:
    data, lines = _parsed(as_typed(text), file)
    return place_data(data, file, problems, lines)


@functools.lru_cache(maxsize=4)  # one file of designs serves many scenarios
def _parsed(text: str, file: str) -> tuple[dict[str, Any], dict[Address, int]]:
    lines = _Locator(file).locate(text)  # first, so that tomllib never meets deep nesting
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", str(error))
        rows = text.rstrip().split("\n")
        line = min(int(place[1]), len(rows)) if place and place[1] else len(rows) if place else 0
        cause = str(error)[: place.start()] if place else "a number is too long"
        shown = f" in {quote(rows[line - 1].strip())}" if line else ""
        hint = 'expected key = value, with text in straight "quotes", or a [table] heading'
        raise refusal(f"not valid TOML: {cause}{shown}; {hint}", file, line) from None
    return data, lines


@attrs.define
class _Locator:
    """A locator follows a document's shape without judging it; tomllib does that."""

    file: str
    lines: dict[Address, int] = attrs.Factory(dict)
    keys: Counter[Address] = attrs.Factory(Counter)  # in each table
    line: int = 1
    table: Address = ()
    counts: dict[Address, int] = attrs.Factory(dict)  # of each [[array of tables]]
    opened: list[Address] = attrs.Factory(list)  # each open list, up to its present item, and each inline table
    brackets: list[str] = attrs.Factory(list)
    key: list[str] = attrs.Factory(list)
    value: Address | None = None  # whose value comes next; None while a key is being read
    heading: int = 0  # the brackets that opened the heading being read

    def locate(self, text: str) -> dict[Address, int]:
        for found in _TOKEN.finditer(text):
            token = found[0]
            if token == "\n" and not self.opened:
                self.key, self.value, self.heading = [], None, 0
            elif token[0] not in "#.\n":
                self._take(token)
            if len(self.key) + len(self.opened) > MAX_DEPTH:
                raise refusal(f"nested too deeply; the limit is {MAX_DEPTH} levels", self.file, self.line)
            if len(self.lines) > MAX_VALUES:
                raise refusal(TOO_MANY_VALUES, self.file, self.line)
            self.line += token.count("\n")
        return self.lines

    def _note(self, address: Address) -> None:
        if address not in self.lines:
            self.lines[address] = self.line
            self.keys[address[:-1]] += isinstance(address[-1], str)
            if self.keys[address[:-1]] > MAX_KEYS:
                limit = f"the limit is {MAX_KEYS:,}; is this the right kind of file?"
                raise refusal(f"one table holds too many keys; {limit}", self.file, self.line)

    def _take(self, token: str) -> None:
        if token in ("]", "}") and self.opened:
            self.brackets.pop()
            self.value = self.opened.pop()
        elif token == "," and self.opened:
            *container, index = self.opened[-1]
            if self.brackets[-1] == "[" and isinstance(index, int):
                self.value = self.opened[-1] = (*container, index + 1)
            else:
                self.key, self.value = [], None
        elif self.value is None:
            self._take_key(token)
        else:
            self._note(self.value)
            if token in ("[", "{"):
                self.brackets.append(token)
                self.opened.append((*self.value, 0) if token == "[" else self.value)
                self.value = self.opened[-1] if token == "[" else None

    def _take_key(self, token: str) -> None:
        if token == "[":
            self.heading += 1
        elif token == "]" and self.key:
            self.table, self.key = self._open_table(), []
        elif token == "=" and self.key:
            self.value = self.opened[-1] if self.opened else self.table
            for part in self.key:
                self.value = (*self.value, part)
                self._note(self.value)
            self.key = []
        elif token != "]":
            self.key.append(token[1:-1] if token[0] in "\"'" else token)

    def _open_table(self) -> Address:
        address: Address = ()
        for depth, part in enumerate(self.key, 1):
            address = (*address, part)
            self._note(address)
            if depth == len(self.key) and self.heading == 2:
                self.counts[address] = self.counts.get(address, 0) + 1
            if address in self.counts:
                address = (*address, self.counts[address] - 1)
                self._note(address)
        return address
