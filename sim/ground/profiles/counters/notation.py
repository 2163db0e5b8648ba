"""This module holds the book's roster notation: `A2-VT-(25)+2Arm/+2Fp, *L1-RG-(6)B30, M6-RG-(16)**`,
with any headings between.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sim.core.names import listed, quote, straighten, suggest
from sim.ground.profiles.counters.types import AIR, CHIT_PRICES, EXTRA_MECH, GRADES, MECH, TYPES

MOST_LOSSES = 3
FORMS = 'expected a type, a grade and a price, and then any chits, such as "H2-EL-(18)ECM/+2Fp"'

_COUNTER = re.compile(
    r"""(?P<star>\*\s*)?(?<![\w'])(?P<type>[a-z]{1,2}\s?[0-9]{1,2}|leopard|union)[\s-]*(?P<grade>[a-z]{2})(?![a-z])
    (?:[\s-]*\(\s*(?P<price>[0-9]{1,3})\s*\))?""",
    re.IGNORECASE | re.VERBOSE,
)
_CHIT = re.compile(r"[\s/]*(\+?\s?2\s?(?:fp|arm|esr)|ecm|esr|aep|extra\s*'?\s*mech|b\s?[0-9]{1,3})(?![a-z0-9])", re.I)
_LOSSES = re.compile(r"\*+|\s+\*+(?![\s*]*\w)")
_HEADING = re.compile(r"[\s,;:\u2022.]+|(?:[0-9]+(?:st|nd|rd|th)|[^\W\d_]+(?:'[^\W\d_]*)?)(?![\w(/])")
_MEANINGFUL = re.compile(
    "extra|arm|armou?r|fp|firepower|bombs?|leopard|union|overlord|green|regular|veteran|elite|gr|rg|vt|el|x"
    "|two|three|four|five|six|seven|eight|nine|ten|twice|each",
    re.IGNORECASE,
)
_ORDINAL = re.compile(r"[0-9](st|nd|rd|th)$", re.IGNORECASE)


class Printed(NamedTuple):
    type: str
    grade: str
    price: int
    chits: tuple[str, ...] = ()
    bombs: int = 0
    losses: int = 0

    @property
    def text(self) -> str:
        """Return the counter's text without its losses."""
        return f"{self.type}-{self.grade}-({self.price})" + "/".join(
            (*self.chits, *[f"B{self.bombs}"] * bool(self.bombs))
        )


class NotationError(ValueError):
    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset


def read_roster(line: str) -> list[Printed]:
    text, at, counters = straighten(line), 0, []
    while at < len(text):
        found = _COUNTER.match(text, at)
        if found and not _ORDINAL.search(found[0]):
            counter, at = _with_chits(_bare(found), text, found.end())
            counters.append(counter)
        elif (heading := _HEADING.match(text, at)) and not _is_no_heading(heading[0]):
            at = heading.end()
        else:
            raise NotationError(at, f"cannot read {quote(_word_at(text, at))}; {FORMS}")
    if not counters:
        raise NotationError(0, f"there is no counter in {quote(line)}; {FORMS}")
    return counters


def _bare(found: re.Match[str]) -> Printed:
    name, grade = "".join(found["type"].split()).capitalize(), found["grade"].upper()
    price = int(found["price"]) if found["price"] else None
    names = list(_readings(name, bool(found["star"]), price))
    if not names:
        written = "*" * bool(found["star"]) + name
        raise NotationError(found.start(), f"unknown type {quote(written)}; {suggest(written, TYPES)}")
    if grade not in GRADES:
        raise NotationError(
            found.start("grade"), f"unknown grade {quote(found['grade'])}; expected {listed(GRADES, 'or')}"
        )
    return Printed(names[0], grade, TYPES[names[0]].price if price is None else price)


def _readings(name: str, is_starred: bool, price: int | None) -> Iterator[str]:
    """The book stars some 'Mechs as if they flew, and prints some Long Toms as trucks. The price gives each away."""
    usual = TYPES.get(name)
    if name == "V1" and price == TYPES["Ar2"].price:
        yield "Ar2"
    if usual and (not is_starred or (usual.kind == MECH and price == usual.price)):
        yield name
    if is_starred and f"*{name}" in TYPES:
        yield f"*{name}"


def _with_chits(counter: Printed, text: str, at: int) -> tuple[Printed, int]:
    spelt = {re.sub(r"\W", "", chit).lower(): chit for chit in CHIT_PRICES}
    while found := _CHIT.match(text, at):
        word = re.sub(r"\W", "", found[1]).lower()
        chit, kind = spelt.get(word, "bombs"), TYPES[counter.type].kind
        if chit in counter.chits or (chit == "bombs" and counter.bombs):
            raise NotationError(found.start(1), f"{quote(found[1])} is given twice; keep one")
        if kind != {"bombs": AIR, EXTRA_MECH: MECH}.get(chit, kind):
            raise NotationError(found.start(1), f"{counter.type} cannot have {quote(found[1])}")
        counter = (
            counter._replace(bombs=int(word[1:])) if chit == "bombs" else counter._replace(chits=(*counter.chits, chit))
        )
        at = found.end()
    if not counter.losses and (stars := _LOSSES.match(text, at)):
        if stars[0].count("*") > MOST_LOSSES:
            raise NotationError(stars.start(), f"a counter can start with {MOST_LOSSES} step losses at most")
        return _with_chits(counter._replace(losses=stars[0].count("*")), text, stars.end())
    if text[at : at + 1].strip().strip(",;."):
        word = _word_at(text, at).lstrip("/")
        raise NotationError(at, f"cannot read {quote(word)}; {suggest(word, [*CHIT_PRICES, 'B30'])}")
    return counter, at


def _is_no_heading(word: str) -> bool:
    """A heading is ignored, so nothing that may be meant for a counter must pass for one."""
    is_slip = len(word) == 3 and any(sum(map(str.__eq__, word.upper(), chit)) >= 2 for chit in ("ECM", "ESR", "AEP"))
    return is_slip or _MEANINGFUL.fullmatch(word) is not None


def _word_at(text: str, at: int) -> str:
    return re.split("[,;\n]", text[at:])[0].strip()
