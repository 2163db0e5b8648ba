"""This module covers telling what a line of an email is: part of the order language, something that may
be meant as that, or prose.
"""

import difflib
import enum
import re
from collections.abc import Collection, Iterable

import attrs
import lark

from sim.core.names import MAX_NAME, fold
from sim.core.orders import Order
from sim.core.rule import NOBODY
from sim.orders import setup
from sim.orders.clauses import read_order
from sim.orders.groups import DEFINITION
from sim.orders.names import Names
from sim.orders.syntax import BLANK, EVERYONE, FOR_THE_SIDE, MAX_LINE, OrderError, Tree, head_of, parse, subjects_in

MOST_WORDS_IN_A_NAME = 6
WORDS_LOOKED_AT = 60

_HEADING = re.compile(r"side|turn|always|set[ -]?up|deployment|game|player", re.IGNORECASE)
_MOVE = re.compile(r"[+-] ?[0-9]{1,2}\b|(p|s|md|t[ps]|p[psr]|port|starboard) ?[0-9]{1,2}\b|[0-9]{1,2}[ps]\b", re.I)
_PLACE = re.compile(r"\b(at|from|to) [(\[]?-?[0-9.]+, ?-?[0-9]", re.IGNORECASE)
_LABEL = re.compile(r"(p\.? ?)+s\.? ?:|.*\b(n\.?b\.?|note|btw|tel|phone|mobile|cell|fax|e-?mail|web|https?):", re.I)
_LONG_NUMBER = re.compile(r"[-+ 0-9:,]*[0-9]{3}[-+ 0-9:,]*")  # a telephone's or a date's, and no move


class Sort(enum.Enum):
    STAMP = enum.auto()
    SIDE = enum.auto()
    PLAYER = enum.auto()
    TURNS = enum.auto()  # or "always", or "set-up"
    BLANK = enum.auto()  # a line of a template, left as it was
    ORDER = enum.auto()
    OTHER = enum.auto()


SORTS = {"stamp": Sort.STAMP, "side": Sort.SIDE, "player": Sort.PLAYER}


def heading_in(text: str) -> Tree | None:
    try:
        return parse(text, "heading") if _HEADING.match(text) and len(text) <= MAX_LINE else None
    except lark.UnexpectedInput:
        return None


def _is_like(word: str, choices: Iterable[str], likeness: float = 0.75) -> bool:
    return bool(difflib.get_close_matches(word[:MAX_NAME], list(choices), 1, likeness))


@attrs.frozen
class Judge:
    names: Names
    groups: Collection[str]  # folded

    def is_subject(self, folded: str) -> bool:
        is_prize = folded.startswith("prize ") and self.names.listed.has_secret_units
        return (
            is_prize
            or folded.removeprefix("prize ") in self.names.numbers
            or folded in EVERYONE
            or folded in self.groups
        )

    def sort(self, text: str) -> Sort:
        head = head_of(text)
        subjects, rest = subjects_in(head), text[len(head) :].strip()
        if head and rest == BLANK:
            return Sort.BLANK
        if head and self.is_subject(subjects[0]) and (rest or all(map(self.is_subject, subjects))):
            return Sort.ORDER
        if any(form.fullmatch(text[:MAX_LINE]) for form in (DEFINITION, setup.MINES, setup.BUILDING, FOR_THE_SIDE)):
            return Sort.ORDER
        if (heading := heading_in(text)) is None:
            return Sort.OTHER
        if heading.data in ("side", "player"):
            name = str(heading.children[0]).rstrip(": ")
            is_a_side = fold(name) in map(fold, self.names.scenario.sides)
            if not is_a_side and (":" in name or (heading.data == "side" and len(name.split()) > 3)):
                return Sort.OTHER
        return SORTS.get(heading.data, Sort.TURNS)

    def order_in(self, clauses: str) -> Order | None:
        if not re.search(r"\w", clauses) or _LONG_NUMBER.fullmatch(clauses):
            return None
        try:
            return read_order(clauses, NOBODY, self.names)
        except OrderError:
            return None

    def is_sound(self, text: str) -> bool:
        """Say whether it is a whole order or group, with every name in it known."""
        if definition := DEFINITION.fullmatch(text):
            return all(map(self.is_subject, subjects_in(definition[3] + ":")))
        head = head_of(text)
        return bool(head) and all(map(self.is_subject, subjects_in(head))) and bool(self.order_in(text[len(head) :]))

    def could_be_a_turn(self, text: str) -> bool:
        words = re.findall(r"[^\W\d]+|[0-9]+", fold(text[:MAX_NAME]))
        return bool(words) and _is_like(words[0], ["turn"]) and (len(words) <= 2 or words[1].isdigit())

    def could_be_meant(self, text: str) -> bool:
        """Say whether a line that cannot be read may be a slip for an order or a heading, other than a turn's."""
        text = text[:MAX_LINE].strip("*_ ")
        words = re.findall(r"[^\s,;:.!?()]+", text)[:WORDS_LOOKED_AT]
        if not re.search(r"\w", text) or not words:
            return False
        return self._is_like_a_heading(text, words) or self._is_like_an_order(text, words) or bool(_PLACE.search(text))

    def has_the_shape_of_an_order(self, text: str) -> bool:
        head = head_of(text)
        return 0 < len(head.split()) <= 3 and head != text and not _LABEL.fullmatch(head)

    def starts_with_a_subject(self, text: str) -> bool:
        return self._subject_at(re.findall(r"[^\s,;:.!?()]+", text[:MAX_LINE]), 0, is_roughly=True) > 0

    def _is_like_a_heading(self, text: str, words: list[str]) -> bool:
        first, rest = fold(words[0]), fold(" ".join(words[1:]))
        is_bare = len(words) <= 4 and text[-1] not in ".,!?"
        return (
            _is_like(fold(" ".join(words)), ["always", "set up", "break off", "refuse surrender"], 0.8)
            or (_is_like(first, ["side"]) and _is_like(rest, map(fold, self.names.scenario.sides)))
            or (_is_like(first, ["player"], 0.8) and is_bare and bool(rest))
            or (_is_like(first, ["game"]) and re.search(r"\b(?=[a-f]*[0-9])[0-9a-f]{6,}\b", rest) is not None)
            or (_is_like(first, ["group", "formation"]) and any(self.is_subject(fold(word)) for word in words[1:]))
        )

    def _is_like_an_order(self, text: str, words: list[str]) -> bool:
        head, verbs = head_of(text), {clause.split()[0] for clause in self.names.scenario.vocabulary.keywords}
        if any(self.order_in(re.split("[;!?]", each)[0].rstrip(". ")) for each in (text, text[len(head) :])):
            return True
        if (length := self._subject_at(words, 0, is_roughly=True)) and length < len(words):
            is_whole_head = length >= len(head.split()) > 0 and not self.is_subject(fold(head[:-1]))
            if is_whole_head or _is_like(fold(words[length]), [*verbs, "when", "at", "course"]):
                return True
        for start in range(len(words)):
            length = self._subject_at(words, start, is_roughly=start == 0)
            is_named = length > 0 and (start == 0 or fold(words[start]) not in EVERYONE)
            if is_named and self._follows_a_verb(words, start):
                return True
            tails = range(start + length, start + length + 3) if is_named else [start] * (1 <= start <= 3)
            if any(self._is_a_clause(words[tail:], is_named) for tail in tails):
                return True
        return False

    def _follows_a_verb(self, words: list[str], start: int) -> bool:
        before = {fold(" ".join(words[max(0, start - count) : start])) for count in (1, 2)}
        return not before.isdisjoint(self.names.scenario.vocabulary.keywords)

    def _is_a_clause(self, words: list[str], is_after_a_name: bool) -> bool:
        """A word such as "strike" is common prose, unless it follows a ship's name."""
        text = " ".join(words)
        if _MOVE.match(text):
            return is_after_a_name or not (re.search("[0-9]{3}", text) or self.order_in(words[0]) is None)
        return (is_after_a_name or len(words) > 1) and not text[:1].isdigit() and self.order_in(text) is not None

    def _subject_at(self, words: list[str], start: int, is_roughly: bool) -> int:
        """Return how many words from there name a ship or a group, or 0."""
        lengths = range(min(MOST_WORDS_IN_A_NAME, len(words) - start), 0, -1)
        phrases = {length: fold(" ".join(words[start : start + length])) for length in lengths}
        exact = next((length for length, phrase in phrases.items() if self.is_subject(phrase)), 0)
        known = [*self.names.numbers, *self.groups, *EVERYONE]
        rough = (length for length in reversed(lengths) if length <= 3 and _is_like(phrases[length], known, 0.8))
        return exact or (next(rough, 0) if is_roughly else 0)
