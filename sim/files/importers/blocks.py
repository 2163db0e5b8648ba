"""This module holds the syntax of MegaMek's .blk files: <Tag>, a value to a line, and </Tag>."""

import re
from collections.abc import Iterator

import attrs

from sim.core.entries import Entry
from sim.core.names import quote, straighten
from sim.core.problems import Problem, Problems, refusal
from sim.files.importers.imported import numbered_lines

MAX_LINES = 20_000

_TAG = re.compile(r"<\s?(/?)([^<>]{1,100})>")
_NUMBER = re.compile(r"[+-]?([0-9]{1,3}(,[0-9]{3}){1,4}|[0-9]{1,15})(\.[0-9]{0,20})?(e[0-9])?", re.IGNORECASE)


def squash(name: str) -> str:
    """Return the form in which MegaMek's names are compared: their letters and digits."""
    return re.sub(r"[\W_]+", "", straighten(name).casefold())


def as_number(entry: Entry) -> Entry:
    """Text that is no number is left for the entry's reader to refuse."""
    if not entry or not _NUMBER.fullmatch(text := straighten(entry.value).strip()):
        return entry
    return attrs.evolve(entry, value=float(text.replace(",", "")))


@attrs.frozen
class Blocks:
    """Each block is an entry that holds an entry for each of its lines."""

    file: str
    problems: Problems
    found: dict[str, list[Entry]] = attrs.Factory(dict)  # by squashed tag

    def __contains__(self, tag: str) -> bool:
        return squash(tag) in self.found

    def block(self, tag: str) -> Entry:
        first, *others = self.found.get(squash(tag)) or [Entry(None, f"<{tag}>", self.file, 0, self.problems)]
        for other in (other for other in others if other.bare() != first.bare()):
            other.refuse(f"{first.key} is given twice, here and on line {first.line}; keep one")
        return first

    def lines(self, tag: str) -> list[Entry]:
        return self.block(tag).value or []

    def word(self, tag: str) -> Entry:
        """Return the value of a block that holds one."""
        first, *others = self.lines(tag) or [attrs.evolve(self.block(tag), value=None)]
        if others:
            others[0].refuse(f"{first.key} has {len(others) + 1} lines; expected one")
        return first

    def integer(self, tag: str, low: int, high: int, default: int | None = None) -> int:
        return as_number(self.word(tag)).integer(low, high, default)

    def warn(self, message: str) -> None:
        self.problems.warnings.append(Problem(self.file, 0, message))


def read_blocks(text: str, file: str) -> Blocks:
    blocks, lines = Blocks(file, Problems()), _within_limit(text, file)
    if not any(_TAG.fullmatch(line) for _, line in numbered_lines(text)):
        number, line = next(lines, (0, ""))
        cause = f"it starts with {quote(line)}" if line else "it has only comments, and may be cut short"
        if re.match(r"size\s+[0-9]", line, re.IGNORECASE):
            cause = "it looks like a map, whose name should end in .board"
        raise refusal(f"this is no MegaMek .blk file, which has blocks such as <UnitType>: {cause}", file, number)
    for number, line in lines:
        tag = _TAG.fullmatch(line)
        if tag and not tag[1]:
            block = Entry([], f"<{tag[2].strip()}>", file, number, blocks.problems)
            _read_to_end(block, squash(tag[2]), lines)
            blocks.found.setdefault(squash(tag[2]), []).append(block)
        elif line[0] == "<":
            fault = "closes no block" if tag else "is no whole tag, so the file may be cut short"
            raise refusal(f"{quote(line)} {fault}; expected an opening <Tag> on a line of its own", file, number)
        else:
            blocks.problems.warnings.append(Problem(file, number, f"{quote(line)} is in no block, and is passed over"))
    return blocks


def _within_limit(text: str, file: str) -> Iterator[tuple[int, str]]:
    for count, (number, line) in enumerate(numbered_lines(text)):
        if count == MAX_LINES:
            raise refusal(f"the file is too long; the limit is {MAX_LINES:,} lines", file, number)
        yield number, line


def _read_to_end(block: Entry, name: str, lines: Iterator[tuple[int, str]]) -> None:
    """Prose may hold HTML, so only the block's own closing tag counts."""
    for number, line in lines:
        if (tag := _TAG.fullmatch(line)) and tag[1] and squash(tag[2]) == name:
            return
        block.value.append(attrs.evolve(block, value=line, line=number))
    closing = quote("</" + block.key[1:])
    raise refusal(
        f"the file is truncated, or has lost a line: it ends with {quote(block.key)} still open; expected {closing}",
        block.file,
        block.line,
    )
