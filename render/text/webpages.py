"""This module covers knowing a web page that Jumppoint wrote, so that a later one may replace it."""

import re
from pathlib import Path

from sim.files.disk import MEGABYTE, read_text
from sim.files.seals import IN_HTML, is_edited, sealed
from sim.files.writing import Output

MAX_PAGE = 100 * MEGABYTE
_OPENING = re.compile(
    r"\s*<!DOCTYPE html>.{1,300}<title>(.{1,1000}?)</title>\s*<style>\s*body {[^}]*#0b0e1a", re.DOTALL
)


def sealed_page(page: str) -> str:
    return sealed(page.rstrip() + "\n", IN_HTML)


def _page_titled(name: str, title: str) -> Output:
    """Return the kind of page whose title ends in this pattern."""

    def is_earlier(path: Path) -> bool:
        text = read_text(path, MAX_PAGE)
        opening = _OPENING.match(text)
        return bool(opening and re.search(f": {title}$", opening[1])) and not is_edited(text, IN_HTML)

    return Output(name, is_earlier)


BATCH_PAGE = _page_titled("a batch's page", "[0-9,]+ battles")
SWEEP_PAGE = _page_titled("a sweep's page", "a sweep of .+")
REVIEW_PAGE = _page_titled("a review's page", "a review for .+")
REPORT_PAGE = _page_titled("a side's report", "Report to the .+")
