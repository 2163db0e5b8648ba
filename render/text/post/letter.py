"""This module writes a private report as plain text, to paste into an email."""

import textwrap
from collections.abc import Iterator

from rich.text import Text

from render.text.page import TableRow
from render.text.post.dispatch import Dispatch
from render.text.post.template import is_untouched
from render.text.sheet import Gauge, Sheet
from sim.files.seals import is_edited, is_sealed, sealed
from sim.orders.mail.quoting import END_OF_REPORT

WIDTH = 72
MOST_BOXES = 25


def as_letter(dispatch: Dispatch) -> str:
    lines = [dispatch.title, *_wrapped(Text(dispatch.subtitle))]
    lines += [part for text in dispatch.news for part in _wrapped(text)]
    lines += ["", "Record sheets"] if dispatch.sheets else []
    for sheet in dispatch.sheets:
        lines += ["", *sheet_lines(sheet)]
    lines += ["", END_OF_REPORT] if dispatch.template else [""]
    return sealed("\n".join(lines) + "\n") + ("\n" + dispatch.template if dispatch.template else "")


def is_a_letter(text: str) -> bool:
    """Say whether it is a report as it was written, with no order filled in."""
    _, is_for_orders, template = text.partition(END_OF_REPORT)
    is_unfilled = is_sealed(text) or not is_for_orders or is_untouched(template)
    return text.partition("\n")[2].startswith("Report to the ") and is_unfilled and not is_edited(text)


def sheet_lines(sheet: Sheet) -> Iterator[str]:
    yield from _wrapped(sheet.title, 2)
    for part in sheet.parts:
        yield from [f"    {_gauge(part)}"] if isinstance(part, Gauge) else _wrapped(part, 4)


def _wrapped(text: Text, indent: int = 0) -> Iterator[str]:
    words = text.plain.lstrip(" ")
    margin = " " * (indent + len(text.plain) - len(words))
    if isinstance(text, TableRow) or not words:
        yield (margin + words).rstrip()
    else:
        hanging = margin + "  " * bool(margin)
        yield from textwrap.wrap(
            words,
            WIDTH,
            initial_indent=margin,
            subsequent_indent=hanging,
            break_on_hyphens=False,
            break_long_words=False,
        )


def _gauge(gauge: Gauge) -> str:
    boxes = "X" * (gauge.whole - gauge.left) + "o" * gauge.left if gauge.whole <= MOST_BOXES else ""
    return f"{gauge.label}: {boxes} {gauge.left}/{gauge.whole}".replace("  ", " ")
