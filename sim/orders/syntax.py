"""Parsing a line, and saying where that failed."""

import contextlib
import functools
import re
from collections.abc import Iterator
from importlib import resources
from typing import Any

import lark

from sim.core.names import fold, listed, quote, straighten, suggest
from sim.core.plans import Subject
from sim.core.scenario import Vocabulary

MAX_LINE = 1000
BLANK = "..."  # in a template, where no order has been written
EVERYONE = {"prizes": Subject.PRIZES, "all": Subject.ALL, "others": Subject.OTHERS}
FOR_THE_SIDE = re.compile(r"break[ _-]?off|refuse surrender[^:;]*", re.IGNORECASE)
Tree = Any  # lark.Tree, whose children only the grammar can vouch for
_INCH_MARK = re.compile(r'(?<![0-9])("[^"]*")|(?<=[0-9])"')
_HEAD = re.compile(r'(?:[^":]+|"[^"]*")*+:')
NEEDS = {
    **dict.fromkeys(["after", "heat", "speed", "thrust", "keep", "close to"], "a number"),
    "then": "a move",
    "repair": "a system",
    "aim for": "a system",
    "face": "a direction",
    "station": 'a place, such as "astern 3 port 2",',
}


class OrderError(ValueError):
    """What is wrong with one line; there may be several things."""


@contextlib.contextmanager
def gathering(faults: list[str]) -> Iterator[None]:
    """Note what is wrong, and go on to look for more."""
    try:
        yield
    except OrderError as error:
        faults += error.args


@functools.cache
def _parser() -> lark.Lark:
    grammar = resources.files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, parser="lalr", start=["heading", "order", "clauses"], maybe_placeholders=True)


def tidy(text: str) -> str:
    if len(text) > MAX_LINE:
        raise OrderError(f"the line has {len(text):,} characters; the limit is {MAX_LINE:,}")
    return " ".join(without_inch_marks(straighten(text)).split())


def without_inch_marks(text: str) -> str:
    return _INCH_MARK.sub(lambda found: found[1] or "", text)


def span(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0


def head_of(text: str) -> str:
    """Return a line up to and with its colon, or nothing."""
    return text[: span(_HEAD, text[:MAX_LINE])]


def subjects_in(head: str) -> list[str]:
    """Return the folded names that a line's head starts with, as far as can be told without parsing it."""
    names = re.split(r' (?:when|if) (?=(?:[^"]*"[^"]*")*[^"]*$)', head[:-1], maxsplit=1, flags=re.IGNORECASE)[0]
    return [fold(name) for name in re.findall(r'(?:[^",]|"[^"]*")+', names)] or [""]


def split_list(text: str, words: str) -> list[str]:
    """At any of these words, as in "or|then", unless it is in quotes."""
    parts = re.split(rf' (?:{words}) (?=(?:[^"]*"[^"]*")*[^"]*$)', text, flags=re.IGNORECASE)
    return [part.strip() for part in parts]


def parse(text: str, start: str) -> Tree:
    return _parser().parse(text, start)


def accepted(vocabulary: Vocabulary) -> str:
    if vocabulary.is_ground:
        return f'expected {listed(vocabulary.clauses, "or")}, with ";" between them'
    example = "TP3,MD6" if vocabulary.is_on_vectors else "P2 +4"
    return f'expected a move such as "{example}" or "-", {listed(vocabulary.clauses, "or")}, with ";" between them'


def explain_clauses(text: str, error: lark.UnexpectedInput, vocabulary: Vocabulary, start: int = 0) -> OrderError:
    """Name the clause at which reading stopped. The clauses begin at `start`."""
    stop = len(text) if getattr(error, "token", None) == "" else error.pos_in_stream or 0
    begin = max(start, *(text.rfind(mark, 0, stop) + 1 for mark in ";,"))
    clause = text[begin:].split(";")[0].strip()
    if not clause:
        return OrderError(f"no order is given; {accepted(vocabulary)}")
    if fold(clause) in vocabulary.clauses:
        return OrderError(f"{quote(clause)} needs {NEEDS.get(fold(clause), 'a name')} after it")
    hint = suggest(" ".join(clause.split()[:2]), vocabulary.clauses)
    return OrderError(f"cannot read {quote(clause)}; {hint if hint.endswith('?') else accepted(vocabulary)}")
