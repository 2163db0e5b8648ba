"""This module covers an Alpha Strike card, and reading one."""

import bisect
import re
from collections.abc import Mapping

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, straighten
from sim.core.scenario import Option
from sim.core.unsupported import read_unsupported_option
from sim.ground.profile import Scale
from sim.ground.profiles.strike.abilities import VALUES, Values, read_abilities, values_of
from sim.ground.profiles.strike.kinds import (
    BATTLE_ARMOUR,
    DRIVES,
    FIGHTER,
    INFANTRY,
    MECH,
    NOUNS,
    PROTOMECH,
    VEHICLE,
    WALKING,
)
from sim.ground.state.piece import Card
from sim.ground.state.selection import read_kind

USUAL_SKILL, WORST_SKILL = 4, 8
MAX_TOUGHNESS = 10
MAX_FIGURE = 200
TMM_FROM = (5, 9, 13, 19, 35)  # inches
ALTITUDES = ("low", "middle", "high", "extreme")
MISSILES = frozenset(("IF", "LRM", "SRM"))
CREW_KEYS = ("skills", "searchlight", "bombs", "altitude")

UNIT_TYPES = {
    **dict.fromkeys(("bm", "im", "battlemech", "industrialmech"), MECH),
    **dict.fromkeys(("cv", "sv", "combat vehicle", "support vehicle"), VEHICLE),
    **dict.fromkeys(("af", "cf"), FIGHTER),
    "pm": PROTOMECH,
    "ba": BATTLE_ARMOUR,
    "ci": INFANTRY,
}
"""These are the Master Unit List's words for our kinds."""
OTHER_DRIVES = {"v": "VTOL", "g": "WiGE", "n": "naval", "s": "submarine", "r": "rail", "p": "spheroid", "i": "airship"}
"""None of these is played. A unit that fights without it goes as a hovercraft, on foot or as a fighter."""
LETTERS = {VEHICLE: "twhvgnsr", FIGHTER: "api", MECH: "", PROTOMECH: "g", INFANTRY: "fmtwhvs", BATTLE_ARMOUR: "fmvs"}

_MOVE = re.compile(r"([0-9]{1,3})([a-ik-z]?)(?:\([bm]\))?(?:(j)|/([0-9]{1,3})(j|[svg]))?")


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
    idle_specials: tuple[str, ...]
    skill: int = USUAL_SKILL
    skills: str = ""  # as the scenario gives them
    bombs: int = 0
    altitude: int = 1

    def value(self, special: str, band: int = 0) -> float:
        values = self.specials.get(special, ())
        return values[band] if band < len(values) else 0


def read_options(entry: Entry) -> Scale:
    table = entry.table(["toughness", "unsupported"])
    toughness = table["toughness"].integer(1, MAX_TOUGHNESS, default=1)
    meaning = "how many times its card's armour and structure each unit has"
    unsupported = read_unsupported_option(table["unsupported"])
    settings = Option("toughness", toughness, f"1 to {MAX_TOUGHNESS}", meaning), unsupported.option
    return Scale(toughness=toughness, unsupported=unsupported, settings=settings)


def read_card(entry: Entry, scale: Scale) -> StrikeCard:
    keys = ("kind", "size", "move", "armour", "structure", "damage", "overheat", "points", "specials", "advanced")
    table = entry.table(keys)
    kind = UNIT_TYPES.get(fold(str(table["kind"].value))) or read_kind(table["kind"], NOUNS) or MECH
    inches, jump_inches, drive, unplayed = _read_move(table["move"], kind)
    armour, structure = table["armour"].integer(0, MAX_FIGURE), table["structure"].integer(1, MAX_FIGURE)
    specials, printed, idle, unsupported = read_abilities(table["specials"])
    drive = "h" if drive in OTHER_DRIVES and kind == VEHICLE else drive
    return StrikeCard(
        name=entry.key_as_name(),
        kind=kind,
        points=table["points"].integer(1, 10 * MAX_FIGURE),
        hull=(armour + structure) * scale.toughness,
        size=table["size"].integer(1, 4),
        height=2 if kind == MECH else 1,
        locomotion=DRIVES.get(drive, DRIVES["t"]) if kind == VEHICLE or drive in DRIVES else WALKING[kind],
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
        idle_specials=idle,
        unsupported=(*unplayed, *unsupported),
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


def _read_move(entry: Entry, kind: str) -> tuple[int, int, str, list[str]]:
    """Read the inches on the ground and jumping, the letter of the drive, and any way of moving that is not played."""
    found = _MOVE.fullmatch(_squeezed(entry).lower())
    if found is None or found[2] not in LETTERS[kind] or max(int(found[1]), int(found[4] or 0)) > MAX_FIGURE // 2:
        entry.expect('inches up to 100, as the card has them: "8", "8j" or "12/10j"; "6t", "6w" or "6h"; "7a"')
        return 0, 0, "", []
    jump = found[1] if found[3] else found[4] if found[5] == "j" else 0
    unplayed = [f"{OTHER_DRIVES[each]} movement" for each in (found[2], found[5]) if each in OTHER_DRIVES]
    return int(found[1]), int(jump), found[2], unplayed


def _read_damage(entry: Entry) -> Values:
    text = _squeezed(entry)
    if not re.fullmatch(VALUES, text) or text.count("/") < 2:
        entry.expect('short, medium and long, such as "3/2/0*"')
        return 0, 0, 0, 0
    return (*values_of(text), 0)[:4]
