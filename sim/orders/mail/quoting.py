"""This module holds the layout of an email: how deeply each line is quoted, and which are headers, a
signature or a quoted report.
"""

import enum
import itertools
import re
from collections.abc import Iterator

import attrs

from sim.core.names import straighten
from sim.core.problems import refusal
from sim.orders.mail.message import Numbered, address_in
from sim.orders.syntax import MAX_LINE, span, without_inch_marks

MAX_LINES = 30_000  # that say anything
LONG_DASHES = ("\u2013", "\u2014")  # a word processor makes one of these from the two that start a signature
END_OF_REPORT = "Your orders: send back what is below this line, filled in."

_START_OF_REPORT = re.compile(r"Report to the .+ side\b.*")  # under its title
_START_OF_ORDERS = re.compile(r"game [0-9a-f]{8} turn [0-9]+|side [^.,:]{1,80}", re.IGNORECASE)
_QUOTE_MARKS = re.compile(r"[>\s]*")
_BEFORE_COMMENT = re.compile(r'(?:[^"#]+|"[^"]*"|")*+')
_WROTE = "wrote|writes|schrieb|a écrit|escribió|schreef|skrev|ha scritto|escreveu"
_ATTRIBUTION = re.compile(rf"(?=.*[0-9@]).{{0,300}}\b({_WROTE})\b[^:]{{0,150}}:|on .{{6,200}}\bwrote ?:", re.IGNORECASE)
_OPENS_ATTRIBUTION = re.compile(r"(on|am|le|el|op|den|il|em) .*[0-9]", re.IGNORECASE)
_DIVIDER = re.compile(r"-+ ?(original|forwarded) message ?-+|begin forwarded message:", re.IGNORECASE)
_HEADER = re.compile(r"\*?(from|von|to|an|cc|bcc|reply-to|date|sent|gesendet|subject|betreff|importance) ?:\*?", re.I)
_FENCE = re.compile(r"```[a-z]{0,10}")  # a forum's
_RULE = re.compile(r"_{10,}")  # as Outlook draws above an earlier mail


class Part(enum.Enum):
    TEXT = enum.auto()
    HEADER = enum.auto()  # or whatever else introduces an earlier mail
    SIGNATURE = enum.auto()
    BELOW_A_DASH = enum.auto()  # which may be a signature, or may follow only a rule across the page
    REPORT = enum.auto()


@attrs.define(eq=False)
class MailLine:
    number: int
    text: str  # without its quote marks or its comment
    marks: int
    width: int  # as it came
    has_comment: bool
    follows_a_gap: bool
    depth: int = 0  # its marks, and the earlier mails that it is in without any
    mail: int = 0  # how many have been introduced above it
    part: Part = Part.TEXT
    is_prose: bool = False  # whatever it says, such as the wrapped end of a comment


def lay_out(numbered: Numbered, file: str) -> tuple[list[MailLine], str]:
    """Return the lines that are not blank, and the sender if headers were pasted above them."""
    lines = list(_tidied(numbered, file))
    top = list(itertools.takewhile(lambda line: _HEADER.match(line.text) and not line.marks, lines))
    sender = next((address_in(line.text.partition(":")[2]) for line in top if _is_from(line)), "")
    lines = [line for line in lines[len(top) :] if not _RULE.fullmatch(line.text)]
    _find_headers(lines)
    _measure_depths(lines)
    _find_signatures(lines)
    _find_reports(lines)
    return [line for line in lines if line.part is not Part.HEADER], sender


def _tidied(numbered: Numbered, file: str) -> Iterator[MailLine]:
    follows_a_gap, count, after_comment = True, 0, None
    for number, raw in numbered:
        marks = span(_QUOTE_MARKS, raw)
        whole = text = raw[marks:].strip()
        if whole and whole not in LONG_DASHES:
            whole = without_inch_marks(straighten(whole))
            text = whole[: span(_BEFORE_COMMENT, whole)]
        if whole and not _FENCE.fullmatch(text):
            words = " ".join(text.split())
            line = MailLine(number, words, raw.count(">", 0, marks), len(raw.rstrip()), text != whole, follows_a_gap)
            if words:
                count += 1
                if count > MAX_LINES:
                    raise refusal(f"the file is too long; the limit is {MAX_LINES:,} lines", file, number)
                yield from [after_comment, line] if after_comment else [line]
            after_comment = None if words else line  # of a run of comments, only the last can have been wrapped
        follows_a_gap = not whole


def _is_from(line: MailLine) -> bool:
    found = _HEADER.match(line.text)
    return found is not None and found[1].lower() in ("from", "von")


def _find_headers(lines: list[MailLine]) -> None:
    for is_header, run in itertools.groupby(lines, lambda line: bool(_HEADER.match(line.text))):
        block = list(run)
        for line in block if is_header and len(block) > 1 and any(map(_is_from, block)) else ():
            line.part = Part.HEADER
    for place, line in enumerate(lines):
        above = lines[place - 1] if place and not line.follows_a_gap else line
        if not line.text.endswith((":", "-")) or len(line.text) > MAX_LINE:
            continue
        is_wrapped = above is not line and above.marks == line.marks and _OPENS_ATTRIBUTION.match(above.text[:MAX_LINE])
        if is_wrapped and above.part is Part.TEXT and _ATTRIBUTION.fullmatch(f"{above.text[:MAX_LINE]} {line.text}"):
            above.part = line.part = Part.HEADER
        elif _DIVIDER.fullmatch(line.text) or _ATTRIBUTION.fullmatch(line.text):
            line.part = Part.HEADER


def _measure_depths(lines: list[MailLine]) -> None:
    """Outlook puts no marks on an earlier mail, and a copy from a web page loses them. It then runs to the end."""
    unmarked, mail = list[int](), 0
    for above, line in zip([None, *lines], lines, strict=False):
        while unmarked and unmarked[-1] > line.marks:
            unmarked.pop()
        if above and above.part is Part.HEADER and line.part is not Part.HEADER:
            mail += 1
            unmarked += [line.marks] * (line.marks == above.marks)
        line.depth, line.mail = line.marks + len(unmarked), mail


def _find_signatures(lines: list[MailLine]) -> None:
    for _, run in itertools.groupby(lines, lambda line: (line.depth, line.mail, line.part is Part.HEADER)):
        part = Part.TEXT
        for line in run:
            if part is Part.TEXT and line.text in ("--", *LONG_DASHES):
                part, line.part = Part.SIGNATURE if line.text == "--" else Part.BELOW_A_DASH, Part.HEADER
            elif line.part is Part.TEXT:
                line.part = part


def _find_reports(lines: list[MailLine]) -> None:
    """A report runs from its title to the line above its orders, though a reply may have cut off either end."""
    by_depth: dict[int, list[MailLine]] = {}
    for line in lines:
        if line.part is Part.TEXT and line.text:
            by_depth.setdefault(line.depth, []).append(line)
    for depth, layer in by_depth.items():
        for start, end in _reports_in(layer, is_quoted=depth > 0):
            for line in layer[start:end]:
                line.part = Part.REPORT


def _reports_in(layer: list[MailLine], is_quoted: bool) -> Iterator[tuple[int, int]]:
    """Yield where each starts and ends."""
    start, floor = None, 0
    for place, line in enumerate(layer):
        if start is None and _START_OF_REPORT.fullmatch(line.text[:MAX_LINE]):
            start = place - (place > floor and not line.follows_a_gap)
        elif line.text == END_OF_REPORT:
            yield start if start is not None else floor if is_quoted else place, place + 1
            start, floor = None, place + 1
        elif start is not None and line.follows_a_gap and _START_OF_ORDERS.fullmatch(line.text):
            yield start, place
            start, floor = None, place
    if start is not None:
        yield start, len(layer)
