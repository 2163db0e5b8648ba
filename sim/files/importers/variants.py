"""This module counts a weapon's rounds and its fire control into its figures, under a name that tells them."""

import itertools
import math
import re
from typing import NamedTuple

from sim.files.importers.armoury import CLUSTER, EXTENDED_RANGE, HIGH_EXPLOSIVE, SRM_LOAD, Gun, armoury
from sim.files.importers.imported import Table

ARTEMIS, ARTEMIS_V, APOLLO = "Artemis", "Artemis V", "Apollo"
GUIDANCE = {"artemisiv": ARTEMIS, "artemisv": ARTEMIS_V, "apollo": APOLLO, "mrmapollo": APOLLO}
GUIDED = {"LRM": (ARTEMIS_V, ARTEMIS), "SRM": (ARTEMIS_V, ARTEMIS), "MML": (ARTEMIS_V, ARTEMIS), "MRM": (APOLLO,)}
SRM_ARTEMIS_BONUS = 2
TUBES_TO_AN_ARTEMIS_POINT = 5
CLUSTER_PERCENT = 60


class Variant(NamedTuple):
    gun: Gun
    loads: tuple[str, ...] = ("",)  # of which the best at each range is fired
    guidance: str = ""
    has_computer: bool = False
    has_recoil: bool = False
    is_odd: bool = False  # it fires only what its fellows cannot share

    @property
    def name(self) -> str:
        usual = {"MML": "LRM", "ATM": "standard"}.get(self.gun.bay_class, "") if len(self.loads) > 1 else ""
        loads = "/".join(load or usual for load in self.loads)
        more = (
            "with " + " and ".join(words)
            if (words := ["computer"] * self.has_computer + ["recoil"] * self.has_recoil)
            else ""
        )
        return " ".join(filter(None, (self.gun.name, loads, self.guidance, more)))

    @property
    def figures(self) -> Table:
        figures = armoury().figures(self.gun)
        guided = [each + self._artemis_bonus for each in figures["damage"]]
        figures["damage"] = list(
            map(max, itertools.zip_longest([], *(_loaded(guided, load) for load in self.loads), fillvalue=0))
        )
        easier = self.has_computer + (self.guidance in (ARTEMIS_V, APOLLO)) + (CLUSTER in self.loads) - self.has_recoil
        to_hit = figures.pop("to_hit", 0) - easier
        return figures | ({"to_hit": to_hit} if to_hit else {})

    @property
    def _artemis_bonus(self) -> int:
        if self.guidance not in (ARTEMIS, ARTEMIS_V) or self.gun.name == "MML 3":
            return 0
        tubes = int(re.findall("[0-9]+", self.gun.name)[0])
        return SRM_ARTEMIS_BONUS if self.gun.bay_class == "SRM" else math.ceil(tubes / TUBES_TO_AN_ARTEMIS_POINT)


def _loaded(damage: list[int], load: str) -> list[int]:
    if load == CLUSTER:
        return [each * CLUSTER_PERCENT // 100 for each in damage]
    others = {SRM_LOAD: [2 * damage[0]], HIGH_EXPLOSIVE: [damage[0] * 3 // 2], EXTENDED_RANGE: [damage[0] // 2] * 4}
    return others.get(load, damage)
