"""This module matches names as people type them, and quotes their text safely."""

import difflib
import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

MAX_NAME = 80
MAX_QUOTED = 100
MAX_LISTED = 12

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", None)
)


def straighten(text: str) -> str:
    """Undo a word processor's dashes, quotes and special spaces."""
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


def fold(name: str) -> str:
    """Return the form in which names and keys are compared: letter case, spacing, dashes and quotes do not count."""
    return _folded(name) if len(name) <= MAX_NAME else _folded.__wrapped__(name)


@functools.lru_cache(maxsize=10_000)
def _folded(name: str) -> str:
    return re.sub(r'[\s_"-]+', " ", straighten(name).casefold()).strip()


def stem(word: str) -> str:
    """Return the form in which a word's singular and plural are the same."""
    return re.sub("(?<=o)es$|ies$|[sy]$", "", fold(word))


def plainly_keyed(table: Mapping[str, Any]) -> dict[str, Any]:
    """Return the table with its keys as the manual spells them."""
    return {fold(key).replace(" ", "_"): value for key, value in table.items()}


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def quote(text: str) -> str:
    shown = text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "..."
    return '"' + printable(shown).replace("\n", " ") + '"'


def listed(words: Iterable[str], last: str = "and") -> str:
    """Return a list in prose, as "a, b and c"."""
    *most, final = list(words) or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:,.10g} {noun if number == 1 else plural or noun + 's'}"


def suggest(word: str, accepted: Iterable[str]) -> str:
    """Say what would be accepted in place of a word: its near miss, or else the choices."""
    choices = {fold(choice): choice for choice in accepted}
    if close := difflib.get_close_matches(fold(word[:MAX_NAME]), choices, n=1):
        return f"did you mean {choices[close[0]]}?"
    words = list(choices.values())
    if len(words) > MAX_LISTED:
        words[MAX_LISTED:] = [f"one of {len(words) - MAX_LISTED} more"]
    return f"expected {listed(words, 'or')}"


def split_count(text: str) -> tuple[int, str]:
    """Return the 2 and the name in "2 x Sabre". With no number, there is one."""
    found = re.fullmatch(r"\s*([1-9][0-9]{0,2})(?: ?[*\u00d7] ?| ?x | )(.*)", text, re.IGNORECASE)
    return (int(found[1]), found[2].strip()) if found else (1, text.strip())


def with_counts(names: Iterable[str]) -> list[str]:
    return [name if count == 1 else f"{count} x {name}" for name, count in Counter(names).items()]
