"""A batch's CSV: a row for each seed."""

import csv
from collections.abc import Iterable
from typing import TextIO

from sim.batch.chunks import Row

HEADER = ("seed", "winner", "level", "score", "turns", "reason")


class RowWriter:
    def __init__(self, file: TextIO) -> None:
        self._writer = csv.writer(file, lineterminator="\n")
        self._writer.writerow(HEADER)

    def write(self, rows: Iterable[Row]) -> None:
        self._writer.writerows(map(_cells, rows))


def _cells(row: Row) -> tuple[object, ...]:
    outcome = row.outcome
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
