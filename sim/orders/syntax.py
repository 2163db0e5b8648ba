"""This module parses a line, and says where that failed."""

import contextlib
import functools
import re
import zlib
from collections.abc import Iterator
from importlib import resources
from typing import Any

import lark

from sim.core.clauses import DECLARED, Clause, Takes
from sim.core.names import fold, listed, quote, straighten, suggest
from sim.core.plans import Subject
from sim.core.vocabulary import Vocabulary

MAX_LINE = 1000
BLANK = "..."  # in a template, where no order has been written
EVERYONE = {"prizes": Subject.PRIZES, "all": Subject.ALL, "others": Subject.OTHERS}
FOR_THE_SIDE = re.compile(r"break[ _-]?off|refuse surrender[^:;]*", re.IGNORECASE)
Tree = Any  # lark.Tree, whose children only the grammar can vouch for
_INCH_MARK = re.compile(r'(?<![0-9])("[^"]*")|(?<=[0-9])"')
_HEAD = re.compile(r'(?:[^":]+|"[^"]*")*+:')
_ARGUMENTS = {
    Takes.NOTHING: "",
    Takes.STATION: "",
    Takes.NUMBER: "NUMBER",
    Takes.MOVE: "MOVE",
    Takes.PLACE: "(POINT | name)",
    Takes.TARGETS: "(POINT | TARGETS)",
    Takes.WEAPONS: "(POINT | TARGETS)",
    Takes.SYSTEMS: "NAME",
    Takes.DIRECTION: "NAME",
}
NEEDS = {
    Takes.NUMBER: "a number",
    Takes.RANGE: "a number",
    Takes.MOVE: "a move",
    Takes.SYSTEMS: "a system",
    Takes.DIRECTION: "a direction",
    Takes.STATION: 'a place, such as "astern 3 port 2",',
}


class OrderError(ValueError):
    """An order error says what is wrong with one line; there may be several things."""


@contextlib.contextmanager
def gathering(faults: list[str]) -> Iterator[None]:
    """Note what is wrong, and go on to look for more."""
    try:
        yield
    except OrderError as error:
        faults += error.args


def spelling_of(clause: Clause) -> str:
    """Return the name by which the grammar knows a clause. Games may give one spelling different meanings."""
    return f"k{zlib.crc32(f'{clause.spelt or clause.keyword} {clause.bare}'.encode())}"


@functools.cache
def _parser(declared: int) -> lark.Lark:
    """It is built again if more clauses have been declared."""
    clauses, rules, terminals = {spelling_of(each): each for each in DECLARED[:declared]}, [], []
    for name, clause in clauses.items():
        argument, token = _ARGUMENTS.get(clause.takes, "name"), name.upper()
        if argument or not clause.bare:
            pattern = clause.spelt or clause.keyword + r"\b" * bool(argument)
            is_longer = any(
                clause.keyword.startswith(f"{other.keyword} ") for other in clauses.values() if not other.bare
            )
            terminals.append(f"{token}{'.2' * is_longer}: /{pattern}/i")
            rules.append(f"| {token} {argument} -> {name}")
        if clause.bare:
            terminals.append(f"{token}_BARE.2: /{clause.bare}(?= ?([;,]|$))/i")
            rules.append(f"| {token}_BARE -> {name}")
    grammar = resources.files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    grammar = re.sub(r"// syntax.py adds.*", lambda _: "\n".join(rules), grammar) + "\n".join(terminals) + "\n"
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
    """Split the text at any of these words, as in "or|then", unless it is in quotes."""
    parts = re.split(rf' (?:{words}) (?=(?:[^"]*"[^"]*")*[^"]*$)', text, flags=re.IGNORECASE)
    return [part.strip() for part in parts]


def parse(text: str, start: str) -> Tree:
    return _parser(len(DECLARED)).parse(text, start)


def accepted(vocabulary: Vocabulary) -> str:
    if not vocabulary.has_courses:
        return f'expected {listed(vocabulary.keywords, "or")}, with ";" between them'
    example = "TP3,MD6" if vocabulary.is_on_vectors else "P2 +4"
    return f'expected a move such as "{example}" or "-", {listed(vocabulary.keywords, "or")}, with ";" between them'


def explain_clauses(text: str, error: lark.UnexpectedInput, vocabulary: Vocabulary, start: int = 0) -> OrderError:
    """Name the clause at which reading stopped. The clauses begin at `start`."""
    stop = len(text) if getattr(error, "token", None) == "" else error.pos_in_stream or 0
    begin = max(start, *(text.rfind(mark, 0, stop) + 1 for mark in ";,"))
    clause = text[begin:].split(";")[0].strip()
    if not clause:
        return OrderError(f"no order is given; {accepted(vocabulary)}")
    if meant := next((each for each in vocabulary.clauses if each.keyword == fold(clause)), None):
        return OrderError(f"{quote(clause)} needs {NEEDS.get(meant.takes, 'a name')} after it")
    hint = suggest(" ".join(clause.split()[:2]), vocabulary.keywords)
    return OrderError(f"cannot read {quote(clause)}; {hint if hint.endswith('?') else accepted(vocabulary)}")
