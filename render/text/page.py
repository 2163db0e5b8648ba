"""This module holds the pieces that reports are made of. Users' text is never read as markup."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text

SIDE_STYLES = ("cyan", "red", "bright_yellow", "purple", "chartreuse3", "pink1", "dodger_blue3", "plum4")

Page = list[Text]


class TableRow(Text):
    """It needs letters of one width."""


def line(*parts: str | Text | tuple[str, str], indent: int = 0) -> Text:
    return Text.assemble(" " * indent, *parts)


def heading(text: str) -> Page:
    return [Text(), Text(text, style="bold")]


def joined(parts: Iterable[str | Text], last: str = " and ") -> Text:
    *most, final = [Text.assemble(part) for part in parts]
    return Text.assemble(Text(", ").join(most), last, final) if most else final


def columns(header: Sequence[str], rows: Iterable[Sequence[str | Text]], align: str) -> Page:
    """Lay out a table. `align` has a < or > for each column."""
    cells = [[Text(title, style="dim") for title in header], *([Text.assemble(cell) for cell in row] for row in rows)]
    widths = [max(cell_len(row[column].plain) for row in cells) for column in range(len(header))]
    page: Page = []
    for row in cells:
        text = TableRow()
        for cell, width, side in zip(row, widths, align, strict=True):
            padding = " " * (width - cell_len(cell.plain))
            text.append_text(line(*((cell, padding) if side == "<" else (padding, cell)), indent=2))
        text.rstrip()
        page.append(text)
    return page


def figure(number: float) -> str:
    return f"{number + 0:,.10g}"


def place(x: float, y: float) -> str:
    return f"({round(x, 1) + 0:.10g}, {round(y, 1) + 0:.10g})"
