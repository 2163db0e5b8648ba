"""A batch's CSV: a row for each seed."""

import csv
import io
from collections.abc import Iterable, Sequence

from sim.batch.chunks import Row

HEADER = ("seed", "winner", "level", "score", "turns", "reason")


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
