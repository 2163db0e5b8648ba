"""This module holds a system as a design lists it."""

import attrs

from sim.fullthrust.rules.arcs import arc_letters
from sim.fullthrust.rules.fighters.traits import group_name
from sim.fullthrust.rules.rows import Weapon
from sim.fullthrust.rules.systems import MISSILES, NAMES, RACKS, STORES, Kind, is_among


@attrs.frozen(order=True)
class Fitting:
    kind: Kind
    own_name: str = attrs.field(default="", kw_only=True)  # if that is not its kind's
    arcs: int = 0
    size: int = 0  # the salvos, mines or cargo that it holds
    traits: int = 0  # of a fighter group
    weapon: Weapon | None = attrs.field(default=None, kw_only=True, order=False, hash=False, repr=False)

    @property
    def name(self) -> str:
        return self.own_name or (group_name(self.traits) if self.kind == Kind.FIGHTER_GROUP else NAMES[self.kind])

    def __str__(self) -> str:
        return " ".join([self.name, *arc_letters(self.arcs), *([str(self.size)] if self.size else [])])

    @property
    def load(self) -> int:
        """Return how often the system can be used, or 0 if there is no limit."""
        if is_among(self.kind, MISSILES | RACKS) or (self.weapon and self.weapon.gun.has_one_shot):
            return 1
        return self.size if is_among(self.kind, STORES) else 0


def mounted(weapon: Weapon, arcs: int = 0) -> Fitting:
    return Fitting(weapon.kind, arcs, own_name="" if weapon.name == NAMES[weapon.kind] else weapon.name, weapon=weapon)
