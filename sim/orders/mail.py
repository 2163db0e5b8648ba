"""From a file, or a pasted email, to the lines that are meant."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from sim.core.names import straighten
from sim.core.problems import refusal
from sim.orders.syntax import MAX_LINE, without_inch_marks

MAX_LINES = 30_000  # that say anything
LONG_DASHES = ("\u2013", "\u2014")  # a word processor makes one of these from the two that start a signature
END_OF_REPORT = "Your orders: send back what is below this line, filled in."

_START_OF_REPORT = re.compile(r"Report to the .+ side\b.*")  # under its title
_QUOTE_MARKS = re.compile(r"[>\s]*")
_BEFORE_COMMENT = re.compile(r'(?:[^"#]+|"[^"]*"|")*+')
_ATTRIBUTION = re.compile(r"on .{6,200}\bwrote ?:", re.IGNORECASE)
_FOOTER = re.compile(r"sent from my [\w ]{1,40}|```[a-z]{0,10}", re.IGNORECASE)  # or a forum's fence
_HEADER = re.compile(r"(from|to|cc|reply-to|date|sent|subject):", re.IGNORECASE)


class Mail(NamedTuple):
    """Lines with their numbers, and without quote marks or comments."""

    body: list[tuple[int, str]]
    unread: list[tuple[int, str]]  # the signature, and the report that the email answers
    is_surely_cut: bool  # at "--"; a long dash might be only a rule across the page


def open_mail(text: str, file: str) -> Mail:
    lines = list(itertools.islice(_lines(text), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise refusal(f"the file is too long; the limit is {MAX_LINES:,} lines", file, lines[-1][0])
    cut = next((n for n, (_, line) in enumerate(lines) if line in ("--", *LONG_DASHES)), len(lines))
    start, end = _report_in([line for _, line in lines[:cut]])
    body: list[tuple[int, str]] = []
    for number, line in lines[:start] + lines[end:cut]:
        if _ATTRIBUTION.fullmatch(line) or _FOOTER.fullmatch(line):
            continue
        if not body and _HEADER.match(line):  # no order can come first, so this is none
            continue
        if body and body[-1][0] == number - 1 and _ATTRIBUTION.fullmatch(f"{body[-1][1]} {line}"):
            body.pop()  # it was wrapped
        else:
            body.append((number, line))
    return Mail(body, lines[start:end] + lines[cut + 1 :], cut == len(lines) or lines[cut][1] == "--")


def _report_in(lines: list[str]) -> tuple[int, int]:
    """Where it starts and ends, if it is quoted whole."""
    end = lines.index(END_OF_REPORT) + 1 if END_OF_REPORT in lines else 0
    start = next((n for n in range(end) if _START_OF_REPORT.fullmatch(lines[n][:MAX_LINE])), None)
    return (0, 0) if start is None else (max(0, start - 1), end)


def span(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(re.split(r"\r{0,3}\n|\r", text), 1):
        line = raw[span(_QUOTE_MARKS, raw) :].strip()
        if line not in LONG_DASHES:
            line = without_inch_marks(straighten(line))
            line = " ".join(line[: span(_BEFORE_COMMENT, line)].split())
        if line:
            yield number, line
