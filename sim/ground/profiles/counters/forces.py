"""This module holds a battalion, Cluster or wing as Twilight of the Clans describes it, and the
counters of our own that make it up.
"""

import itertools
import re
from typing import NamedTuple

from sim.core.entries import Entry
from sim.core.names import fold, quote, suggest
from sim.ground.profiles.counters.notation import Printed
from sim.ground.profiles.counters.types import ARMOUR, CHIT_PRICES, ECM, EXTRA_MECH, FIREPOWER, GRADES, MECH, TYPES

ARMS = {
    "assault mech": "A2 A1 A3 H4 A3 H1",
    "heavy mech": "H4 H1 H2 H5 H3 M1",
    "medium mech": "M1 M2 M3 M6 M4 L1",
    "light mech": "L1 M5 L3 L2 M4 L4",
    "assault vehicle": "V3 V3 V4",
    "heavy vehicle": "V3 V4 V5",
    "medium vehicle": "V4 V5 V6",
    "light vehicle": "V5 V6 V7",
    "heavy fighter": "*H2 *H1",
    "medium fighter": "*M2 *M1",
    "light fighter": "*L2 *L1",
    "infantry": "I3 I1 I2 I4",
    "battle armor": "I2",
    "fortress": "V3 Ar1 I3",
}
"""Each arm's types are taken in turn until there are enough."""
SIZES = {"bn": 10, "regiment": 30, "sm cluster": 9, "lg cluster": 12, "trinary": 3, "binary": 2, "wing": 6, "": 6}
CLAN_SIZES = ("sm cluster", "lg cluster", "trinary", "binary")  # in Stars of five, or of ten fighters
COMPANIES = {"bn": 4, "regiment": 10}  # for those on foot
NOVA_STARS = 3  # of Elementals
ARMOURED = ("battle armor", "fortress")
TECHNOLOGY = {"IS": (), "IU": (ECM,), "C2": (FIREPOWER, ECM), "C1": (FIREPOWER, ARMOUR, ECM)}
SPELLINGS = {"battalion": "bn", "small": "sm", "large": "lg", "armour": "armor", "mechs": "mech"}
FORMS = """expected something like "Heavy 'Mech Bn (IU/Elite)" or "Infantry Regiment (Regular)\""""


class Force(NamedTuple):
    arm: str
    size: str
    is_nova: bool
    technology: str
    grade: str

    @property
    def counters(self) -> list[Printed]:
        is_on_foot, is_clan = self.arm in ("infantry", "battle armor"), self.size in CLAN_SIZES
        count = (SIZES | COMPANIES if is_on_foot else SIZES)[self.size] * (1 + (is_clan and "fighter" in self.arm))
        counters = []
        for name in itertools.islice(itertools.cycle(ARMS[self.arm].split()), count):
            chits = {*TECHNOLOGY[self.technology], *(FIREPOWER, ARMOUR) * (self.arm in ARMOURED)}
            chits |= {EXTRA_MECH} if is_clan and TYPES[name].kind == MECH else set()
            counters.append(Printed(name, self.grade, TYPES[name].price, tuple(c for c in CHIT_PRICES if c in chits)))
        elementals = self._replace(arm="battle armor", size="regiment", is_nova=False)
        return counters + (elementals.counters[:NOVA_STARS] if self.is_nova else [])


def parts_of(entry: Entry) -> tuple[str, list[str]]:
    """Return, folded, what comes before the brackets, and what the strokes in them divide."""
    text = re.sub(r"\w+", lambda word: SPELLINGS.get(word[0], word[0]), fold(entry.text()).replace("'", ""))
    found = re.fullmatch(r"([^()]*)\(([^()]*)\)", text)
    return (found[1].strip(), [part.strip() for part in re.split("[/,]", found[2])]) if found else (text, [])


def read_grade(entry: Entry, word: str) -> str:
    grades = {name: code for code, grade in GRADES.items() for name in (grade.word, code.lower())}
    if word not in grades:
        entry.refuse(f"unknown experience {quote(word)}; {suggest(word, [grade.word for grade in GRADES.values()])}")
    return grades.get(word, "RG")


def read_force(entry: Entry) -> Force | None:
    title, notes = parts_of(entry)
    arm = next((arm for arm in ARMS if f"{title} ".startswith(f"{arm} ")), None)
    if arm is None or len(notes) not in (1, 2):
        entry.refuse(f"cannot read the force {quote(str(entry.value))}; {FORMS}")
        return None
    words = title.removeprefix(arm).split()
    size, technology = " ".join(word for word in words if word != "nova"), notes[0].upper() if notes[1:] else "IS"
    if size not in SIZES or bool(size) == (arm == "fortress"):
        entry.refuse(f"unknown size {quote(size)} for {arm}; {suggest(size, filter(None, SIZES))}")
    elif technology not in TECHNOLOGY:
        entry.refuse(f"unknown technology {quote(technology)}; {suggest('', TECHNOLOGY)}")
    else:
        return Force(arm, size, "nova" in words, technology, read_grade(entry, notes[-1]))
    return None
