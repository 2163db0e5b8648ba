"""This module compares MegaMek's names for equipment, which are spelt in many ways."""

import fnmatch
import re
from collections.abc import Iterable, Mapping

from sim.files.importers.blocks import squash


def without_maker(name: str) -> tuple[str, bool | None]:
    """Return a name's letters and digits without its maker, and whether it is the Clans', if the name says."""
    rest, marks = re.subn(r"clan(?!ti|gel)|^cl", "", squash(name))
    if marks:
        return rest, True
    return rest.removeprefix("is"), False if rest.startswith("is") else None


class Speller:
    """A speller knows other ways of writing a word, and the words of our names."""

    def __init__(self, words: Mapping[str, Iterable[str]], names: Iterable[str]) -> None:
        self._others = [(re.compile("|".join(others)), word) for word, others in words.items()]
        ours = {self.plain(word) for name in names for word in re.findall("[A-Za-z]+", name)} | {"mg"}
        self._word = re.compile(
            "|".join([*sorted(filter(None, ours), key=lambda word: (-len(word), word)), "[0-9]+", "."])
        )

    def plain(self, letters: str) -> str:
        letters = squash(letters)
        for others, word in self._others:
            letters = others.sub(word, letters)
        return letters

    def family(self, letters: str) -> str:
        """Return what is the same for all the spellings of a weapon, its makes and its ammunition."""
        return " ".join(sorted(self._word.findall(self.plain(letters))))

    def matches(self, name: str, patterns: Iterable[str]) -> bool:
        letters = self.plain(without_maker(name)[0])
        return any(fnmatch.fnmatchcase(letters, "*".join(map(squash, each.split("*")))) for each in patterns)
