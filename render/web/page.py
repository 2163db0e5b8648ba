"""This module fills in the one page that players, spectators and the referee are all given."""

import functools
from importlib import resources

import jinja2

STATIC = resources.files(__package__) / "static"


@functools.cache
def _template() -> jinja2.Template:
    return jinja2.Environment(autoescape=True).from_string(
        (resources.files(__package__) / "page.html").read_text("utf-8")
    )


def page_for(title: str, whose: str) -> str:
    return _template().render(title=title, whose=whose)
