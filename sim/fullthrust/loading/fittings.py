"""This module reads a system as a design lists it."""

import re

from sim.core.names import fold, listed, quote, suggest
from sim.fullthrust.rules.arcs import AFT, LETTERS, are_adjacent, covers
from sim.fullthrust.rules.designs.design import MAX_MASS, Design
from sim.fullthrust.rules.editions import TITLES, Edition
from sim.fullthrust.rules.fighters.traits import ROLES, WORDS
from sim.fullthrust.rules.rows import Listing
from sim.fullthrust.rules.systems import BUILT_IN, NAMES, Fitting, Kind, is_among

MAX_SIZE = 4 * MAX_MASS
OTHER_EDITION = (
    "is of the Fleet Book, and a design is one only if it gives its hull boxes, as in hull = 12",
    "is of 2nd edition, and a design that gives its hull is of the Fleet Book",
)
EXAMPLE_ARCS = ("F P S", "FP F FS")

_KINDS = {fold(name).replace(" ", ""): kind for kind, name in NAMES.items()}
_COUNT = "(?:([0-9]{1,3}) ?[x*\u00d7]? ?)?"
_FITTING = re.compile(rf"{_COUNT}({'|'.join(' ?'.join(name) for name in sorted(_KINDS, key=len, reverse=True))})(.*)")
_TRAITS = {fold(word): trait for word, trait in WORDS.items()}
_GROUP = re.compile(rf"{_COUNT}((?:(?:{'|'.join(_TRAITS)}|standard) )*)(?:fighter ?)?groups?")


def parse_fittings(text: str, rules: type[Design]) -> list[Fitting]:
    """Read "B battery F P S", "2 x PDAF" or "magazine 3". Raises ValueError with what would be accepted."""
    words = " ".join(re.sub("[,/()]", " ", fold(text)).split())
    if found := _GROUP.fullmatch(words):
        traits = sum(trait for word, trait in _TRAITS.items() if word in found[2])
        if (traits & ROLES).bit_count() > 1:
            raise ValueError(f"{quote(text)} has two roles; expected one of interceptor, attack and torpedo")
        return [Fitting(Kind.FIGHTER_GROUP, traits=traits)] * int(found[1] or 1)
    if (found := _FITTING.fullmatch(words)) is None:
        raise ValueError(f"unknown system {quote(text)}; {suggest(text, [NAMES[kind] for kind in rules.catalogue])}")
    kind, rest = _KINDS[found[2].replace(" ", "")], found[3].strip().upper()
    if kind not in rules.catalogue and not is_among(kind, BUILT_IN):
        raise ValueError(f"{quote(text)} {OTHER_EDITION[rules.edition]}")
    listing = rules.catalogue.get(kind, Listing())
    if listing.arcs != (0,):
        fitting = Fitting(kind, _read_arcs(text, rest or listing.usual_arcs.upper(), kind, rules))
    elif listing.usual_size is not None:
        fitting = Fitting(kind, size=_read_size(text, rest, kind, listing.usual_size))
    elif rest:
        name = NAMES[kind]
        raise ValueError(f'{quote(text)} has something after its name; expected "{name}", or "2 x {name}" for two')
    else:
        fitting = Fitting(kind)
    return [fitting] * int(found[1] or 1)


def _read_arcs(text: str, given: str, kind: Kind, rules: type[Design]) -> int:
    edition, listing, name = rules.edition, rules.catalogue[kind], NAMES[kind]
    letters = LETTERS[edition]
    words = list(letters if given == "ALL" else given.replace(" ", "") if edition == Edition.SECOND else given.split())
    example = f'expected "{name} {listing.usual_arcs or EXAMPLE_ARCS[edition]}"'
    arcs = sum(1 << letters[word] for word in set(words) & letters.keys())
    if listing.is_fore_only and words != ["F"]:
        raise ValueError(f"{quote(text)}: a {name} fires through the fore arc only; {example}")
    if not words or arcs.bit_count() < len(words):
        raise ValueError(f"{quote(text)} needs its arcs, each once, from {listed(letters)}; {example}")
    if len(words) not in listing.arcs:
        counts = listed(map(str, listing.arcs), "or")
        raise ValueError(f"{quote(text)}: in {TITLES[edition]} the number of its arcs is {counts}; {example}")
    if not are_adjacent(arcs):
        raise ValueError(f"{quote(text)}: its arcs must lie side by side; {example}")
    if not listing.may_face_aft and covers(arcs, AFT):
        raise ValueError(f"{quote(text)}: a {name} cannot face aft; {example}")
    return arcs


def _read_size(text: str, given: str, kind: Kind, usual: int) -> int:
    if usual and given in ("", str(usual)):
        return usual
    if usual:
        raise ValueError(f'{quote(text)}: in 2nd edition it always holds {usual}; expected "{NAMES[kind]}"')
    if not re.fullmatch("[0-9]{1,4}", given) or not 1 <= int(given) <= MAX_SIZE:
        raise ValueError(f'{quote(text)} needs how much it holds, from 1 to {MAX_SIZE:,}; expected "{NAMES[kind]} 3"')
    return int(given)
