"""This module covers MegaMek's equipment, and the weapons of ours that it means."""

import fnmatch
import functools
import re
import tomllib
from importlib import resources
from typing import Any, NamedTuple

from sim.battlespace.rules.parts import CAPITAL_SCALE
from sim.files.importers.blocks import squash
from sim.files.importers.imported import Table
from sim.files.importers.megamek_names import Speller, without_maker

AR10 = "AR10"
AR10_MISSILES = ("Killer Whale", "White Shark", "Barracuda")  # heaviest first
CLUSTER, SRM_LOAD, HIGH_EXPLOSIVE, EXTENDED_RANGE = "cluster", "SRM", "HE", "ER"
BARRED = "it may not be fired at a spacecraft"

_ALWAYS_INNER_SPHERE = re.compile(r"[ls]rm[0-9]+|machinegun")
"""Written bare, these are MegaMek's own names for the Inner Sphere's weapon, whoever carries it."""
_AMMUNITION = re.compile(r"ammunition|ammo|(?<=narc)pods")
_GUIDED = re.compile(r"artemis(iv|v)?(capable)?$")
_LOADS = {
    CLUSTER: re.compile(r"cluster|(?<=[x0-9])cl$"),
    SRM_LOAD: re.compile(r"(?<=mml[0-9])srm"),
    HIGH_EXPLOSIVE: re.compile(r"(?<=[0-9])he$"),
    EXTENDED_RANGE: re.compile(r"(?<=[0-9])er$"),
    "": re.compile(r"(?<=mml[0-9])lrm|narccapable$"),
}
_ONE_SHOT = re.compile(r"(?<=[0-9])i?os$")
_HALF_BIN = re.compile(r"half|1/2|\(100\)", re.IGNORECASE)
_BIN_SIZE = re.compile(r"\bfull\b|\bhalf\b|\(1/2 ton\)|\([0-9]+\)", re.IGNORECASE)
_SHOTS_A_VOLLEY = {"Ultra": 2, "rotary": 6}


class Gun(NamedTuple):
    name: str  # ours
    family: str  # the same for its Clan and Inner Sphere makes, and for its ammunition
    bay_class: str
    has_one_shot: bool = False

    @property
    def shots_a_volley(self) -> int:
        return next((shots for word, shots in _SHOTS_A_VOLLEY.items() if word in self.name), 1)


class Bin(NamedTuple):
    family: str
    load: str  # if it is not the usual
    is_guided: bool  # by Artemis, if its launcher has that
    shots: int  # 0 if it is for no weapon that is played
    why_idle: str = ""


class Armoury:
    def __init__(self, shipped: Table, own: Table) -> None:
        self._own, self.weapons = own, {}
        figures = {name: each for name, each in shipped.items() if not name.endswith(("Artemis", CLUSTER))} | own[
            "weapons"
        ]
        self.speller = Speller(own["words"], [*figures, AR10])
        self.guns: dict[tuple[str, bool], Gun] = {}
        for name in (*figures, AR10):
            kind, traits = next(each for each in own["classes"].items() if _is_among(name, each[1]["names"]))
            self.guns[self.family(name), name.startswith("Clan")] = Gun(
                name, self.family(name), traits.get("shares", kind)
            )
            if name != AR10:
                self.weapons[name] = figures[name] | {
                    key: traits[key] for key in ("type", "point_defence") if key in traits
                }
        self._shots = {
            (self.family(name.removesuffix(" SRM")), name.endswith(" SRM"), name.startswith("Clan")): int(shots)
            for shots, names in own["shots"].items()
            for name in names
        }
        self._barred = re.compile("|".join(sorted(map(squash, own["barred"]), reverse=True)))

    def family(self, name: str) -> str:
        return self.speller.family(without_maker(name)[0])

    def why_idle(self, name: str) -> str:
        return next((why for why, names in self._own["idle"].items() if self.speller.matches(name, names)), "")

    def difference(self, gun: Gun) -> str:
        """Say how it is not played as its rules have it."""
        return next((how for how, names in self._own["stand_ins"].items() if gun.name in names), "")

    def is_aimed(self, gun: Gun) -> bool:
        """Say whether a targeting computer helps it."""
        figures = self.figures(gun)
        is_direct = figures.get("type", "energy") == "energy" and not _is_capital(figures)
        return is_direct and not self.speller.matches(gun.name, self._own["not_aimed"])

    def needs_ammunition(self, gun: Gun) -> bool:
        return (gun.family, False, False) in self._shots and not gun.has_one_shot

    def gun(self, name: str, is_clan_craft: bool) -> Gun | None:
        letters, is_clan = without_maker(name)
        letters, is_one_shot = _ONE_SHOT.subn("", letters)
        family = self.speller.family(letters)
        common, clans = self.guns.get((family, False)), self.guns.get((family, True))
        if is_clan is None:
            is_clan = bool(clans) and (not common or (is_clan_craft and not _ALWAYS_INNER_SPHERE.fullmatch(letters)))
        is_shared = common and (_is_capital(self.figures(common)) or common.name.endswith(("cannon", "launcher")))
        gun = clans if is_clan and not is_shared else common
        return gun and gun._replace(has_one_shot=bool(is_one_shot) or gun.bay_class == "rocket")

    def bin(self, name: str) -> Bin | None:
        """Return None if the name is no ammunition."""
        rest, found = _AMMUNITION.subn("", squash(_BIN_SIZE.sub("", name)))
        if not found:
            return None
        rest, is_clan = without_maker(rest)
        rest, is_guided = _GUIDED.subn("", rest)
        load = next((load for load, pattern in _LOADS.items() if pattern.search(rest)), "")
        family = self.speller.family(_LOADS[load].sub("", rest))
        shots = (self._shots.get((family, load == SRM_LOAD, make), 0) for make in (bool(is_clan), False))
        if whole := next(filter(None, shots), 0):
            return Bin(family, load, bool(is_guided), whole // (2 if _HALF_BIN.search(name) else 1))
        return Bin(family, load, False, 0, self.why_idle(rest) or BARRED * bool(self._barred.search(rest)))

    def figures(self, gun: Gun) -> dict[str, Any]:
        """Return a gun's figures as our TOML has them."""
        return dict(self.weapons[AR10_MISSILES[-1] if gun.name == AR10 else gun.name])

    def short_damage(self, gun: Gun) -> float:
        """Return the damage at short range, in standard points."""
        figures = self.figures(gun)
        return float(figures["damage"][0] * (CAPITAL_SCALE if _is_capital(figures) else 1))


def _is_capital(figures: Table) -> bool:
    return bool(figures.get("capital") or figures.get("sub_capital"))


def _is_among(name: str, patterns: list[str]) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)


@functools.cache
def armoury() -> Armoury:
    shipped, own = (
        tomllib.loads((resources.files("scenarios") / folder / name).read_text("utf-8"))
        for folder, name in (("designs", "battlespace.toml"), ("importing", "megamek.toml"))
    )
    return Armoury(shipped["weapons"], own)
