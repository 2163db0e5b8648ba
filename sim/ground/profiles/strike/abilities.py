"""This module reads the special abilities on a card, as the Master Unit List spells them."""

import re
from typing import NamedTuple

from sim.core.entries import Entry
from sim.core.names import MAX_NAME, straighten

MINIMAL = 0.5
"""This is damage printed as 0*, which is a point on half the rolls of a die."""
PLAYED = (
    *("AM", "AMS", "BOMB", "CASE", "CASEII", "ECM", "ENE", "FLK", "HT", "IF", "JMPS", "JMPW", "LPRB", "LRM", "MEC"),
    *("MEL", "OMNI", "OVL", "PRB", "QUAD", "REAR", "SNARC", "SRCH", "SRM", "STL", "TSM", "TUR"),
)
PLAYED_AS = {"AECM": "ECM"}
"""Each differs from the other only in countering an enemy's ECM, which is not played."""
WHY_IDLE = {
    "special ammunition is not played": "AC IATM",
    "networks are not played": "C3M C3S C3I C3BSM C3BSS C3EM C3RS NC3",
    "units here carry no cargo, and no troops but battle armour": "CAR CT CK IT MT PT VTM VTH VTS AT ST DT HTC TRN",
    "a battle here is fought in air, above water and without fire": "EE SEAL SOA SPC ATMO TOR SUBS SUBW UMU FF FR FC",
    "fuel and landing are not played": "FUEL VSTOL PAR LG VLG SLG",
    "no weapon here is guided to a target, or shot down": "TAG LTAG PNT",
    "command and reconnaissance are not played": "MHQ RCN RSD",
    "it serves between battles": "MASH MFB ENG SAW BRID ES CRW",
}
IDLE = {name: why for why, names in WHY_IDLE.items() for name in names.split()}

Values = tuple[float, ...]

_VALUE = r"(?:0\*|[0-9]{1,3}|-)"
VALUES = rf"{_VALUE}(?:/{_VALUE}){{0,3}}"
_NAME = re.compile(r"N?C3[A-Z]*|[A-Z]*")
_FIGURES = re.compile(rf"({VALUES})?|\((?:({VALUES})(?=[,)]))?[^()]*\)")
_HOLD = re.compile(r"[0-9.]+(-?D[0-9]+)?")  # tons or bays, and doors


class Abilities(NamedTuple):
    played: dict[str, Values]
    printed: tuple[str, ...]
    idle: tuple[str, ...]
    unsupported: tuple[str, ...]


def values_of(text: str) -> Values:
    return tuple(MINIMAL if each == "0*" else 0 if each == "-" else int(each) for each in text.split("/") if each)


def name_of(printed: str) -> str:
    return found[0] if (found := _NAME.match(printed)) else ""


def read_abilities(entry: Entry) -> Abilities:
    played, printed, idle, unsupported = {}, [], [], []
    for item in entry.one_or_more(50):
        text = re.sub(r"(?<=[^,;]) (?=[0-9(/-])", "", straighten(item.text()).upper())
        for ability in (each.replace(" ", "") for each in re.findall(r"(?:[^,;\s(]|\([^)]*\)?)+", text)):
            name = name_of(ability)
            figures = _FIGURES.fullmatch(ability[len(name) :])
            if figures and PLAYED_AS.get(name, name) in PLAYED:
                played[PLAYED_AS.get(name, name)] = values_of(figures[1] or figures[2] or "")
            elif name in IDLE and (figures or _HOLD.fullmatch(ability[len(name) :])):
                idle.append(ability)
            else:
                unsupported.append(ability[:MAX_NAME])
            printed.append(ability[:MAX_NAME])
    return Abilities(played, tuple(printed), tuple(idle), tuple(unsupported))
