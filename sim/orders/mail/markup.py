"""This module holds the text of an email that came only as HTML."""

import re
from html.parser import HTMLParser

BLOCKS = {"p", "div", "li", "tr", "pre", "blockquote", "hr", "table", "h1", "h2", "h3"}
UNSEEN = {"style", "script", "title"}
DEEPEST_QUOTE = 20


def plain_text(html: str) -> str:
    """A block quote becomes lines that start with >."""
    parser = _Parser()
    parser.feed(html)
    parser.close()
    parser.end_line()
    return "\n".join(parser.lines)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._open = dict.fromkeys((*UNSEEN, "pre", "blockquote"), 0)

    def end_line(self, even_if_blank: bool = False) -> None:
        text = "".join(self._pieces).strip()
        self._pieces.clear()
        if text or even_if_blank:
            self.lines.append(">" * min(DEEPEST_QUOTE, self._open["blockquote"]) + text)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in BLOCKS or tag == "br":
            self.end_line(even_if_blank=tag == "br")
        if tag in self._open:
            self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if tag in BLOCKS:
            self.end_line()
        if tag in self._open:
            self._open[tag] = max(0, self._open[tag] - 1)

    def handle_data(self, data: str) -> None:
        if not any(self._open[tag] for tag in UNSEEN):
            first, *rest = data.split("\n") if self._open["pre"] else [re.sub(r"\s+", " ", data)]
            self._pieces.append(first)
            for line in rest:
                self.end_line(even_if_blank=True)
                self._pieces.append(line)
