"""This module covers MegaMek's names for equipment, and the weapons of ours that they mean."""

import functools
import math
import re
import tomllib
from importlib import resources
from typing import Any, NamedTuple

import attrs

from sim.battlespace.rules.parts import CAPITAL_SCALE
from sim.files.importers.blocks import squash

AR10 = "AR10"
AR10_MISSILES = ("Killer Whale", "White Shark", "Barracuda")  # heaviest first
ARTEMIS_IV = "artemisiv"
ARTEMIS, CLUSTER = "Artemis", "cluster"
SRM_ARTEMIS_BONUS = 2
TUBES_TO_AN_ARTEMIS_POINT = 5
CLUSTER_PERCENT = 60

_ALWAYS_INNER_SPHERE = re.compile(r"[ls]rm[0-9]+|machinegun")
"""Written bare, these are MegaMek's own names for the Inner Sphere's weapon, whoever carries it."""
_AMMUNITION = re.compile(r"ammo|ammunition|(?<=narc)pods")
_ROUNDS = {ARTEMIS: re.compile(r"artemis(iv)?(capable)?$"), CLUSTER: re.compile(r"cluster|(?<=[x0-9])cl$")}
_HALF_BIN = re.compile(r"half|1/2|\(100\)", re.IGNORECASE)
_BIN_SIZE = re.compile(r"\bfull\b|\bhalf\b|\(1/2 ton\)|\([0-9]+\)", re.IGNORECASE)


class Gun(NamedTuple):
    name: str  # ours
    family: str  # the same for its Clan and Inner Sphere makes, and for its ammunition
    bay_class: str

    @property
    def special_round(self) -> str:
        """Return what else the gun can fire."""
        return CLUSTER if self.bay_class == "LB-X" else ARTEMIS if self.family[:3] in ("lrm", "srm") else ""

    @property
    def shots_a_volley(self) -> int:
        return 2 if self.family.startswith("ultra") else 1


class Bin(NamedTuple):
    family: str
    round: str  # ARTEMIS, CLUSTER or nothing
    shots: int  # 0 if it is for no weapon that is played


@attrs.frozen
class Armoury:
    weapons: dict[str, dict[str, Any]]
    guns: dict[tuple[str, bool], Gun]  # by family, and whether it is the Clans'
    shots: dict[str, int]  # to a bin, by family
    spellings: dict[str, str]
    idle: tuple[str, ...]

    def family(self, name: str) -> str:
        family = _without_maker(name)[0]
        return self.spellings.get(family, family)

    def is_idle(self, name: str) -> bool:
        return self.family(name).startswith(self.idle)

    def gun(self, name: str, is_clan_craft: bool) -> Gun | None:
        family, is_clan = self.family(name), _without_maker(name)[1]
        common = self.guns.get((family, False))
        if is_clan is None:
            is_clan = is_clan_craft and not _ALWAYS_INNER_SPHERE.fullmatch(family) and (family, True) in self.guns
        is_shared = common is not None and self.figures(common).get("capital")
        return common if is_shared else self.guns.get((family, is_clan))

    def bin(self, name: str) -> Bin | None:
        """Return None if the name is no ammunition."""
        rest, found = _AMMUNITION.subn("", squash(_BIN_SIZE.sub("", name)))
        if not found:
            return None
        special = next((special for special, pattern in _ROUNDS.items() if pattern.search(rest)), "")
        family = self.family(_ROUNDS[special].sub("", rest) if special else rest)
        return Bin(family, special, self.shots.get(family, 0) // (2 if _HALF_BIN.search(name) else 1))

    def figures(self, gun: Gun, special: str = "") -> dict[str, Any]:
        """Return a gun's figures as our TOML has them, with Artemis IV or cluster rounds counted in."""
        plain = self.weapons[AR10_MISSILES[-1] if gun.name == AR10 else gun.name]
        if special == CLUSTER:
            return plain | {"damage": [each * CLUSTER_PERCENT // 100 for each in plain["damage"]], "to_hit": -1}
        if special == ARTEMIS:
            tubes = int(gun.family[3:])
            bonus = math.ceil(tubes / TUBES_TO_AN_ARTEMIS_POINT) if gun.bay_class == "LRM" else SRM_ARTEMIS_BONUS
            return plain | {"damage": [each + bonus for each in plain["damage"]]}
        return plain

    def short_damage(self, gun: Gun) -> float:
        """Return the damage at short range, in standard points."""
        figures = self.figures(gun)
        return float(figures["damage"][0] * (CAPITAL_SCALE if figures.get("capital") else 1))


@functools.cache
def armoury() -> Armoury:
    shipped, own = (
        tomllib.loads((resources.files("scenarios") / folder / name).read_text("utf-8"))
        for folder, name in (("designs", "battlespace.toml"), ("importing", "megamek.toml"))
    )
    makes = [(*_without_maker(name), name, kind) for kind, names in own["classes"].items() for name in names]
    return Armoury(
        weapons=shipped["weapons"] | own["weapons"],
        guns={(family, bool(is_clan)): Gun(name, family, kind) for family, is_clan, name, kind in makes},
        shots={squash(name): shots for name, shots in own["shots"].items()},
        spellings={squash(other): squash(name) for name, others in own["spellings"].items() for other in others},
        idle=tuple(map(squash, own["idle"])),
    )


def _without_maker(name: str) -> tuple[str, bool | None]:
    """Return the name without its maker, and whether it is the Clans', if the name says."""
    rest, marks = re.subn(r"^(clan|cl)|clan$", "", squash(name))
    if marks:
        return rest, True
    return rest.removeprefix("is"), False if rest.startswith("is") else None
