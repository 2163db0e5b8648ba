"""This module holds a batch's CSV: a row for each seed."""

import contextlib
import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from sim.batch.chunks import Row
from sim.files.writing import Output

HEADER = ("seed", "winner", "level", "score", "turns", "reason")
PARTIAL, BOOKMARK = ".partial.csv", ".resume.json"  # the ends of the names of the files of a batch under way


def _holds_only_rows(path: Path) -> bool:
    """A column or a note that somebody has added is not to be lost, and nor are an interrupted batch's rows."""
    if path.name.endswith(PARTIAL) and path.with_name(path.name.removesuffix(PARTIAL) + BOOKMARK).exists():
        return False
    with path.open(encoding="utf-8-sig", newline="") as file, contextlib.suppress(csv.Error):
        rows = filter(any, csv.reader(file))
        return tuple(next(rows, ())) == HEADER and all(len(row) == len(HEADER) and row[0].isdigit() for row in rows)
    return False


ROWS = Output("a batch's CSV", _holds_only_rows)


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def cells(row: Row) -> tuple[object, ...]:
    outcome = row.outcome
    if row.error:
        return row.seed, row.winner, "", "", "", f"error: {row.error}"
    if outcome is None:
        return row.seed, row.winner, "", "", row.turns, ""
    return (
        row.seed,
        _inert(row.winner),
        _inert(outcome.level),
        f"{outcome.score:.15g}",
        row.turns,
        _inert(outcome.reason),
    )


def _inert(text: str) -> str:
    """Keep a spreadsheet from taking a name for a formula."""
    return "'" + text if text.startswith(("=", "+", "-", "@")) else text
