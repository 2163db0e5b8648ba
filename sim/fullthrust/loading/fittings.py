"""This module reads a system as a design lists it."""

import functools
import re
from collections.abc import Iterable

from sim.core.names import fold, listed, quote, suggest
from sim.fullthrust.rules.arcs import AFT, LETTERS, are_adjacent, covers
from sim.fullthrust.rules.armoury import STOCK_WEAPONS
from sim.fullthrust.rules.designs.design import MAX_MASS, Design
from sim.fullthrust.rules.editions import TITLES, Edition
from sim.fullthrust.rules.fighters.traits import ROLES, WORDS
from sim.fullthrust.rules.fitting import Fitting, mounted
from sim.fullthrust.rules.rows import Listing, Weapon
from sim.fullthrust.rules.systems import BOLTS, BUILT_IN, GUNS, NAMES, Kind, is_among

MAX_SIZE = 4 * MAX_MASS
OTHER_EDITION = (
    "is of the Fleet Book, and a design is one only if it gives its hull boxes, as in hull = 12",
    "is of 2nd edition, and a design that gives its hull is of the Fleet Book",
)
EXAMPLE_ARCS = ("F P S", "FP F FS")

_COUNT = "(?:([0-9]{1,3}) ?[x*\u00d7]? ?)??"
_TRAITS = {fold(word): trait for word, trait in WORDS.items()}
_GROUP = re.compile(rf"{_COUNT}((?:(?:{'|'.join(_TRAITS)}|standard) )*)(?:fighter ?)?groups?")


def _words_of(text: str) -> str:
    return " ".join(re.sub("[,/()]", " ", fold(text)).split())


def spelling_of(name: str) -> str:
    return _words_of(name).replace(" ", "")


_KINDS = {spelling_of(name): kind for kind, name in NAMES.items() if not is_among(kind, GUNS | BOLTS)}
_KINDS |= dict.fromkeys(("shroud", "vaporshroud"), Kind.VAPOUR_SHROUD)


def is_another_system(name: str) -> bool:
    return spelling_of(name) in _KINDS or bool(_GROUP.fullmatch(_words_of(name)))


@functools.lru_cache(maxsize=8)
def _pattern_for(spellings: frozenset[str]) -> re.Pattern[str]:
    names = (" ?".join(map(re.escape, name)) for name in sorted(spellings, key=lambda name: (-len(name), name)))
    return re.compile(rf"{_COUNT}({'|'.join(names)})(.*)")


class Outfitter:
    """An outfitter knows what a design of one edition may list."""

    def __init__(self, rules: type[Design], weapons: Iterable[Weapon] = ()) -> None:
        self.rules = rules
        self._weapons = {spelling_of(name): each for each in weapons for name in (*each.other_names, each.name)}
        self._pattern = _pattern_for(_STOCK_SPELLINGS.union(self._weapons))

    def parse(self, text: str) -> list[Fitting]:
        """Read "B battery F P S", "2 x PDAF" or "magazine 3". Raises ValueError with what would be accepted."""
        words = _words_of(text)
        if found := _GROUP.fullmatch(words):
            traits = sum(trait for word, trait in _TRAITS.items() if word in found[2])
            if (traits & ROLES).bit_count() > 1:
                raise ValueError(f"{quote(text)} has two roles; expected one of interceptor, attack and torpedo")
            return [Fitting(Kind.FIGHTER_GROUP, traits=traits)] * int(found[1] or 1)
        if (found := self._pattern.fullmatch(words)) is None:
            names = [*(each.name for each in self._weapons.values()), *(NAMES[kind] for kind in self.rules.catalogue)]
            raise ValueError(f"unknown system {quote(text)}; {suggest(text, dict.fromkeys(names))}")
        return [self._fitting(text, found[2].replace(" ", ""), found[3].strip().upper())] * int(found[1] or 1)

    def _fitting(self, text: str, spelling: str, rest: str) -> Fitting:
        weapon, kind, edition = self._weapons.get(spelling), _KINDS.get(spelling), self.rules.edition
        if weapon:
            return mounted(weapon, _read_arcs(text, rest, weapon.name, weapon, edition))
        if kind is None or not (kind in self.rules.catalogue or is_among(kind, BUILT_IN)):
            raise ValueError(f"{quote(text)} {OTHER_EDITION[edition]}")
        listing = self.rules.catalogue.get(kind, Listing())
        if listing.usual_size is not None:
            return Fitting(kind, size=_read_size(text, rest, kind, listing.usual_size))
        return Fitting(kind, _read_arcs(text, rest, NAMES[kind], listing, edition))


_STOCK_SPELLINGS = frozenset(
    [*_KINDS, *(spelling_of(name) for each in STOCK_WEAPONS for name in (each.name, *each.other_names))]
)


def _read_arcs(text: str, given: str, name: str, line: Weapon | Listing, edition: Edition) -> int:
    if line.arcs == (0,):
        if given:
            raise ValueError(f'{quote(text)} has something after its name; expected "{name}", or "2 x {name}" for two')
        return 0
    letters, given = LETTERS[edition], given or line.usual_arcs.upper()
    words = list(letters if given == "ALL" else given.replace(" ", "") if edition == Edition.SECOND else given.split())
    example = f'expected "{name} {line.usual_arcs or EXAMPLE_ARCS[edition]}"'
    arcs = sum(1 << letters[word] for word in set(words) & letters.keys())
    if isinstance(line, Weapon) and line.is_fore_only and words != ["F"]:
        raise ValueError(f"{quote(text)}: a {name} fires through the fore arc only; {example}")
    if not words or arcs.bit_count() < len(words):
        raise ValueError(f"{quote(text)} needs its arcs, each once, from {listed(letters)}; {example}")
    if len(words) not in line.arcs:
        counts = listed(map(str, line.arcs), "or")
        raise ValueError(f"{quote(text)}: in {TITLES[edition]} the number of its arcs is {counts}; {example}")
    if not are_adjacent(arcs):
        raise ValueError(f"{quote(text)}: its arcs must lie side by side; {example}")
    if isinstance(line, Weapon) and not line.may_face_aft and covers(arcs, AFT):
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
