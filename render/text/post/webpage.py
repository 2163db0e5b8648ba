"""This module writes a private report as one web page, which needs no other file and runs no script."""

import base64
import itertools
from collections.abc import Iterator
from importlib import resources

import jinja2
from rich.text import Text

from render.text.page import TableRow
from render.text.post.dispatch import Dispatch
from render.text.sheet import Gauge
from render.text.webpages import sealed_page


def as_webpage(dispatch: Dispatch, map_png: bytes) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.tests["gauge"] = lambda part: isinstance(part, Gauge)
    page = environment.from_string(resources.files(__package__).joinpath("report.html").read_text(encoding="utf-8"))
    blocks = [(kind, list(texts)) for kind, texts in itertools.groupby(filter(None, dispatch.news), _kind_of)]
    return sealed_page(
        page.render(dispatch=dispatch, blocks=blocks, runs=_runs, map=base64.b64encode(map_png).decode())
    )


def _kind_of(text: Text) -> str:
    return "table" if isinstance(text, TableRow) else "heading" if text.style == "bold" else "prose"


def _runs(text: Text) -> Iterator[tuple[str, str]]:
    """Yield the text's runs, each with its styles, which are the page's class names."""
    edges = sorted({0, len(text), *(edge for span in text.spans for edge in span[:2])})
    for start, end in itertools.pairwise(edges):
        styles = [text.style, *(span.style for span in text.spans if span.start <= start < span.end)]
        yield text.plain[start:end], " ".join(map(str, styles)).strip()
