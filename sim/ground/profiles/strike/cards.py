"""This module covers an Alpha Strike card, and reading one."""

import bisect
import re
from collections.abc import Mapping

import attrs

from sim.core.entries import Entry
from sim.core.names import quote, straighten, suggest
from sim.core.scenario import Option
from sim.ground.profile import Scale
from sim.ground.profiles.strike.kinds import BATTLE_ARMOUR, DRIVES, FIGHTER, MECH, NOUNS, VEHICLE, WALKING
from sim.ground.state.piece import Card
from sim.ground.state.selection import read_kind

MINIMAL = 0.5
"""This is damage printed as 0*, which is a point on half the rolls of a die."""
USUAL_SKILL, WORST_SKILL = 4, 8
MAX_TOUGHNESS = 10
MAX_FIGURE = 200
TMM_FROM = (5, 9, 13, 19, 35)  # inches
ALTITUDES = ("low", "middle", "high", "extreme")
PLAYED = (
    *("AM", "AMS", "BOMB", "CASE", "CASEII", "ECM", "ENE", "FLK", "HT", "IF", "JMPS", "JMPW", "LPRB", "LRM", "MEC"),
    *("MEL", "OMNI", "OVL", "PRB", "QUAD", "REAR", "SNARC", "SRCH", "SRM", "STL", "TSM", "TUR"),
)
IDLE = ("AC", "C3M", "C3S", "CAR", "EE", "FUEL", "MHQ", "PNT", "RCN", "SPC", "TAG", "VSTOL")
"""These belong to rules that are not played: special ammunition, networks, artillery, transports and campaigns."""
MISSILES = frozenset(("IF", "LRM", "SRM"))
CREW_KEYS = ("skills", "searchlight", "bombs", "altitude")

Values = tuple[float, ...]

_VALUE = r"(?:0\*|[0-9]{1,3}|-)"
_VALUES = rf"{_VALUE}(?:/{_VALUE}){{0,3}}"
_SPECIAL = re.compile(rf"(C3[MS]|[A-Z]+?)(?:({_VALUES})|\(({_VALUES})(?:,[^()]*)?\))?")
_MOVE = re.compile(r"([0-9]{1,3})([twhfma]?)|(?:([0-9]{1,3})[fm]?/)?([0-9]{1,3})j")


@attrs.frozen(kw_only=True)
class StrikeCard(Card):
    move: int  # in hexes, or thrust
    jump: int
    tmm: int
    armour: int
    threshold: int
    damage: Values  # by range band
    specials: Mapping[str, Values] = attrs.field(hash=False)
    printed_specials: tuple[str, ...]
    skill: int = USUAL_SKILL
    skills: str = ""  # as the scenario gives them
    bombs: int = 0
    altitude: int = 1

    def value(self, special: str, band: int = 0) -> float:
        values = self.specials.get(special, ())
        return values[band] if band < len(values) else 0


def read_options(entry: Entry) -> Scale:
    toughness = entry.table(["toughness"])["toughness"].integer(1, MAX_TOUGHNESS, default=1)
    meaning = "how many times its card's armour and structure each unit has"
    return Scale(toughness=toughness, settings=(Option("toughness", toughness, f"1 to {MAX_TOUGHNESS}", meaning),))


def read_card(entry: Entry, scale: Scale) -> StrikeCard:
    keys = ("kind", "size", "move", "armour", "structure", "damage", "overheat", "points", "specials", "advanced")
    table = entry.table(keys)
    kind = read_kind(table["kind"], NOUNS) or MECH
    inches, jump_inches, drive = _read_move(table["move"], kind)
    armour, structure = table["armour"].integer(0, MAX_FIGURE), table["structure"].integer(1, MAX_FIGURE)
    specials, printed = _read_specials(table["specials"])
    return StrikeCard(
        name=entry.key_as_name(),
        kind=kind,
        points=table["points"].integer(1, 10 * MAX_FIGURE),
        hull=(armour + structure) * scale.toughness,
        size=table["size"].integer(1, 4),
        height=2 if kind == MECH else 1,
        locomotion=DRIVES.get(drive, DRIVES["t"]) if kind == VEHICLE else WALKING[kind],
        is_flying=kind == FIGHTER,
        can_ride=kind == BATTLE_ARMOUR and "MEC" in specials,
        can_carry="OMNI" in specials and kind in (MECH, VEHICLE),
        is_advanced=table["advanced"].flag(default=True),
        move=inches if kind == FIGHTER else inches // 2,
        jump=jump_inches // 2,
        tmm=0 if kind == FIGHTER else bisect.bisect_right(TMM_FROM, inches),
        armour=armour * scale.toughness,
        structure=structure * scale.toughness,
        threshold=-(-armour // 3),
        damage=_read_damage(table["damage"]),
        overheat=table["overheat"].integer(0, 4, default=0),
        specials=specials,
        printed_specials=printed,
        has_searchlight="SRCH" in specials,
    )


def with_crew(card: StrikeCard, table: dict[str, Entry]) -> StrikeCard:
    skill, skills = _read_skills(table["skills"])
    altitudes = {word: number for number, word in enumerate(ALTITUDES)}
    if table["altitude"] and not card.is_flying:
        table["altitude"].refuse(f"only a fighter has an altitude, and this is a {NOUNS[card.kind]}")
    return attrs.evolve(
        card,
        skill=skill,
        skills=skills,
        points=points_at(card.points, skill),
        has_searchlight=table["searchlight"].flag(default=card.has_searchlight),
        bombs=table["bombs"].integer(0, int(card.value("BOMB")), default=0),
        altitude=table["altitude"].choice(altitudes, default=card.altitude) or 0,
    )


def points_at(points: int, skill: int) -> int:
    """A card's points are for skill 4."""
    step = 1 + max(0, (points - 3) // 5 if skill < USUAL_SKILL else (points - 5) // 10)
    return max(1, points + step * (USUAL_SKILL - skill))


def _squeezed(entry: Entry) -> str:
    is_text = isinstance(entry.value, str) or type(entry.value) is int
    return re.sub(r'[\s"]+', "", straighten(str(entry.value)[:MAX_FIGURE])) if is_text else ""


def _read_skills(entry: Entry) -> tuple[int, str]:
    if not entry:
        return USUAL_SKILL, str(USUAL_SKILL)
    found = re.fullmatch(rf"\(?([0-{WORST_SKILL}])(?:/([0-{WORST_SKILL}]))?\)?", _squeezed(entry))
    if found is None:
        entry.expect(f'Piloting and Gunnery from 0 to {WORST_SKILL}, such as "4/3", or one skill alone')
        return USUAL_SKILL, ""
    return (int(found[1]) + int(found[2] or found[1])) // 2, found[0].strip("()")


def _read_move(entry: Entry, kind: str) -> tuple[int, int, str]:
    """Read the inches on the ground and jumping, and the letter of the drive."""
    found = _MOVE.fullmatch(_squeezed(entry).lower())
    letters = {VEHICLE: "twh", FIGHTER: "a", MECH: ""}.get(kind, "fm")
    if found is None or (found[2] or "") not in letters or int(found[1] or found[4]) > MAX_FIGURE // 2:
        entry.expect('inches up to 100, as the card has them: "8", "8j" or "12/10j"; "6t", "6w" or "6h"; "7a"')
        return 0, 0, ""
    return int(found[1] or found[3] or found[4]), int(found[4] or 0), found[2] or ""


def _read_damage(entry: Entry) -> Values:
    text = _squeezed(entry)
    if not re.fullmatch(_VALUES, text) or text.count("/") < 2:
        entry.expect('short, medium and long, such as "3/2/0*"')
        return 0, 0, 0, 0
    return (*_values(text), 0)[:4]


def _values(text: str) -> Values:
    return tuple(MINIMAL if each == "0*" else 0 if each == "-" else int(each) for each in text.split("/") if each)


def _read_specials(entry: Entry) -> tuple[dict[str, Values], tuple[str, ...]]:
    specials, printed = {}, []
    for item in entry.one_or_more(50):
        for text in re.findall(r"(?:[^,;\s(]|\([^)]*\)?)+", straighten(item.text()).upper()):
            found = _SPECIAL.fullmatch(text.replace(" ", ""))
            if found is None or found[1] not in (*PLAYED, *IDLE):
                item.refuse(f"unknown special {quote(text)}; {suggest(text.rstrip('0123456789/*-'), (*PLAYED, *IDLE))}")
            else:
                specials[found[1]] = _values(found[2] or found[3] or "")
                printed.append(found[0])
    return specials, tuple(printed)
