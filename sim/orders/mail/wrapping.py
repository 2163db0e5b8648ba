"""This module mends the lines that a mail program broke because they were long."""

from sim.orders.mail.prose import Judge, Sort
from sim.orders.mail.quoting import MailLine, Part

MARGINS = range(68, 82)  # the columns at which mail programs wrap
MOST_PIECES = 5


def unwrapped(lines: list[MailLine], judge: Judge) -> list[MailLine]:
    """Join pieces only if they then make a sound order. Lines that hold only a comment are left out."""
    mended, place = [], 0
    while place < len(lines):
        line, end = lines[place], place + 1
        while end < min(len(lines), place + MOST_PIECES) and _may_run_on(lines[end - 1], lines[end]):
            end += 1
        pieces = lines[place:end]
        count = 1 if line.has_comment or len(pieces) == 1 else _pieces_of_an_order(pieces, judge)
        line.text = " ".join(each.text for each in pieces[:count])
        if len(pieces) > count and (pieces[count - 1].has_comment or pieces[count - 1].is_prose):
            tail = pieces[count]
            tail.is_prose = judge.sort(tail.text) is Sort.OTHER and not judge.starts_with_a_subject(tail.text)
        mended += [line] * bool(line.text)
        place += count
    return mended


def _may_run_on(line: MailLine, below: MailLine) -> bool:
    """Say whether the next line's first word would have passed the margin."""
    is_alike = line.part is below.part is Part.TEXT and line.depth == below.depth and not below.follows_a_gap
    word = below.text.partition(" ")[0]
    return is_alike and bool(word) and line.width < MARGINS.stop and line.width + 1 + len(word) > MARGINS.start


def _pieces_of_an_order(pieces: list[MailLine], judge: Judge) -> int:
    if judge.sort(pieces[1].text) is not Sort.OTHER and judge.sort(pieces[0].text) is not Sort.OTHER:
        return 1
    counts = (count for count in range(len(pieces), 1, -1) if not any(each.has_comment for each in pieces[: count - 1]))
    return next((count for count in counts if judge.is_sound(" ".join(each.text for each in pieces[:count]))), 1)
