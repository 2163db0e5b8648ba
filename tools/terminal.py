"""This module covers printing. Reports go to standard output; progress and problems go to standard error."""

import json
import logging
import os
import sys
from collections.abc import Iterable
from typing import Any

from rich.console import Console
from rich.text import Text

from sim.core.names import printable

HANGING_INDENT = 4

warned: set[str] = set()
"""The command that is running has given these warnings."""


def print_page(page: Iterable[Text]) -> None:
    """On a terminal, wrap long lines under their own indent. Elsewhere, leave each whole for grep."""
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    if not console.is_terminal:
        sys.stdout.write("".join(text.plain + "\n" for text in page))
        return
    lines = []
    for text in page:
        indent = len(text.plain) - len(text.plain.lstrip(" "))
        indent += HANGING_INDENT if indent else 0
        if text.cell_len <= console.width:
            lines.append(text)
        else:
            first, *rest = text.wrap(console, max(20, console.width - indent))
            lines += [first, *(Text.assemble(" " * indent, part) for part in rest)]
    console.print(Text("\n").join(lines))


def quiet_pygame() -> None:
    """Call it before pygame is imported, or that greets standard output."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def print_json(value: Any) -> None:
    sys.stdout.write(json.dumps(value, indent=2) + "\n")


def tell(message: str) -> None:
    sys.stderr.write(printable(message) + "\n")


def tell_once(message: str) -> None:
    if message not in warned:
        warned.add(message)
        tell(message)


class _Teller(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell_once(record.getMessage())


def tell_what_is_logged() -> None:
    """Have the user told, once, whatever the simulator says that it is busy with."""
    logger = logging.getLogger("sim")
    logger.setLevel(logging.INFO)
    logger.handlers = [_Teller()]


def warn(*warnings: object) -> None:
    """Each warning is given once, though a command may open its file several times."""
    for warning in warnings:
        tell_once(f"warning: {warning}")


def print_lines(*lines: str) -> None:
    print_page(Text(printable(line)) for line in lines)
