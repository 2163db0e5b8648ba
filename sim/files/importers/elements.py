"""This module reads XML as a tree of entries, which know their lines."""

import re
from collections.abc import Iterator
from xml.parsers import expat

import attrs

from sim.core.entries import MAX_DEPTH, Entry
from sim.core.problems import Problems, refusal
from sim.files.disk import MAX_VALUES, TOO_MANY_VALUES
from sim.files.importers.parts import as_key

CUT_SHORT = (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)


@attrs.define
class Element:
    entry: Entry  # its attributes, under its tag as the file spells it
    children: list["Element"] = attrs.Factory(list)
    pieces: list[str] = attrs.Factory(list)

    @property
    def tag(self) -> str:
        return as_key(self.entry.key)

    @property
    def text(self) -> Entry:
        return attrs.evolve(self.entry, value="".join(self.pieces).strip() or None)

    def each(self, tag: str) -> Iterator["Element"]:
        return (child for child in self.children if child.tag == tag)


def read_xml(text: str, file: str, problems: Problems) -> Element:
    if text.count("<") + text.count("=") >= MAX_VALUES:
        raise refusal(TOO_MANY_VALUES, file)
    parser, path = expat.ParserCreate(), [Element(Entry({}, "", file, 0, problems))]

    def start(tag: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber
        if len(path) > MAX_DEPTH:
            raise refusal(f"nested too deeply; the limit is {MAX_DEPTH} levels", file, line)
        members = {key: Entry(value.strip() or None, key, file, line, problems) for key, value in attributes.items()}
        path[-1].children.append(element := Element(Entry(members, tag, file, line, problems)))
        path.append(element)

    def refuse_entities(*_: object) -> None:
        raise refusal("an XML entity is defined here, which a ship never needs", file, parser.CurrentLineNumber)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: path.pop()
    parser.CharacterDataHandler = lambda piece: path[-1].pieces.append(piece)
    parser.EntityDeclHandler = refuse_entities
    try:
        parser.Parse(re.sub(r"(?i)\A(\s*)<\?xml [^>]*>", r"\1", text), True)  # which may not follow a blank line
    except expat.ExpatError as error:
        reason = expat.errors.messages[error.code]
        cause = (
            "the XML ends too soon, as if the file were cut short" if reason in CUT_SHORT else "this is not valid XML"
        )
        raise refusal(f"{cause} ({reason}, column {error.offset + 1})", file, error.lineno) from None
    return path[0].children[0]
