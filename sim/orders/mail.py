"""From a file, or a pasted email, to the lines that are meant."""

import re
from collections.abc import Iterator

from sim.core.names import straighten
from sim.orders.syntax import without_inch_marks

_QUOTE_MARKS = re.compile(r"[>\s]*")
_BEFORE_COMMENT = re.compile(r'(?:[^"#]+|"[^"]*"|")*+')
_MAILERS_OWN = re.compile(r"on .{6,200} wrote ?:|sent from my [\w ]{1,40}", re.IGNORECASE)


def meant_lines(text: str) -> Iterator[tuple[int, str]]:
    """With their numbers, and without quote marks, comments or the signature."""
    for number, raw in enumerate(re.split(r"\r*\n|\r", text), 1):
        line = raw[span(_QUOTE_MARKS, raw) :]
        plain = straighten(line).strip()
        if plain == "--" or line.strip() in ("\u2013", "\u2014"):  # a word processor makes one long dash of two
            return
        plain = without_inch_marks(plain)
        plain = plain[: span(_BEFORE_COMMENT, plain)].strip()
        if plain and not _MAILERS_OWN.fullmatch(" ".join(plain.split())):
            yield number, plain


def span(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0
