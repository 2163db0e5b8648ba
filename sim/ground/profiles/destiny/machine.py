"""This module holds a machine on the board, with what damage and heat have left of it."""

import itertools
from typing import Any, NamedTuple

import attrs

from sim.core.events import OPTIONAL, SideId
from sim.core.scenario import Unit
from sim.core.view import WeaponView
from sim.ground.profiles.destiny.hardware import BANDS, LEG_PAIR, MECH, Group, Hardware, Location
from sim.ground.profiles.destiny.odds import chance_to_win, mean_damage
from sim.ground.state.piece import Mobility, Piece, PieceState

POINTS_TO_A_MOVEMENT = 3
SLOWED_AT, SPOILS_AIM_AT = 1, 2  # heat
GYRO_PENALTY = 2
USUAL_HEAT = 1  # to which it will fire, unless it is told otherwise

Pips = tuple[tuple[int, int], ...]
"""These are the pips of armour and of structure, by section, unless there are none."""


@attrs.frozen
class Condition:
    """A condition is what can befall a machine and its pilot, besides the loss of pips."""

    wrecked: tuple[int, ...] = ()  # weapon groups
    gyro_hits: int = 0
    engine_hits: int = 0
    movement_lost: int = 0
    head_hits: int = 0
    edge_spent: int = 0
    is_unconscious: bool = False
    is_shut_down: bool = False


@attrs.frozen(kw_only=True)
class MachineState(PieceState):
    lost: Pips = attrs.field(default=(), metadata=OPTIONAL)
    condition: Condition = attrs.field(default=Condition(), metadata=OPTIONAL)
    heat: int = attrs.field(default=0, metadata=OPTIONAL)
    has_jumped: bool = attrs.field(default=False, metadata=OPTIONAL)  # in its last activation
    last_hit_by: SideId | None = attrs.field(default=None, metadata=OPTIONAL)

    @property
    def word(self) -> str:
        notes = {"unconscious": self.condition.is_unconscious, "shut down": self.condition.is_shut_down}
        return next((word for word, holds in notes.items() if holds and self.on_field), super().word)

    @property
    def is_impaired(self) -> bool:
        return self.condition.is_unconscious or self.condition.is_shut_down

    def details(self, unit: Unit) -> dict[str, Any]:
        return super().details(unit) | {"heat": self.heat, "head_hits": self.condition.head_hits}


class GroupInRange(NamedTuple):
    number: int  # of the group
    group: Group  # as much of it as is left
    modifier: int  # for the range


@attrs.define(kw_only=True, eq=False)
class Machine(Piece):
    card: Hardware
    lost: Pips = ()
    condition: Condition = Condition()
    heat: int = 0
    has_jumped: bool = False
    last_hit_by: int | None = None

    heat_built: int = 0  # in this activation

    def suffer(self, **changes: Any) -> None:
        self.condition = attrs.evolve(self.condition, **changes)

    def pips_left(self, location: Location) -> tuple[int, int]:
        """Return the pips of armour and of structure."""
        for number, section in enumerate(self.card.sections):
            if section.location == location:
                armour, structure = self.lost[number] if number < len(self.lost) else (0, 0)
                return max(0, section.armour - armour), max(0, section.structure - structure)
        return 0, 0

    def mark(self, location: Location, armour: int, structure: int) -> None:
        pairs = itertools.zip_longest(self.card.sections, self.lost[: len(self.card.sections)], fillvalue=(0, 0))
        self.lost = tuple((a + armour, s + structure) if each[0] == location else (a, s) for each, (a, s) in pairs)

    def has_lost(self, location: Location) -> bool:
        return bool(self.lost) and self.pips_left(location)[1] <= 0

    @property
    def is_inert(self) -> bool:
        return self.condition.is_shut_down or self.condition.is_unconscious

    @property
    def is_lamed(self) -> bool:
        is_legless = self.card.kind == MECH and all(map(self.has_lost, LEG_PAIR))
        return is_legless or self.condition.gyro_hits > 1 or self.condition.movement_lost >= self.card.movement

    @property
    def movement(self) -> int:
        if self.is_lamed or self.is_inert:
            return 0
        left = self.card.movement - self.condition.movement_lost - (self.heat >= SLOWED_AT)
        return min(left, 1) if self.card.kind == MECH and any(map(self.has_lost, LEG_PAIR)) else left

    @property
    def piloting(self) -> int:
        return self.card.pilot.skill - GYRO_PENALTY * (self.condition.gyro_hits > 0)

    @property
    def mobility(self) -> Mobility:
        points = POINTS_TO_A_MOVEMENT * self.movement
        return Mobility(points, points, points * self.card.can_jump, is_mobile=points > 0)

    @property
    def groups(self) -> dict[int, Group]:
        """A group that is shared between two locations keeps half its damage and heat when it loses one."""
        groups = {}
        for number, group in enumerate(self.card.groups):
            left, whole = sum(not self.has_lost(each) for each in group.mounts), len(group.mounts)
            if left and number not in self.condition.wrecked:
                figures = ("damage", "missile_dice", "most", "heat") if left < whole else ()
                groups[number] = group._replace(**{key: -(-getattr(group, key) * left // whole) for key in figures})
        return groups

    @property
    def reach(self) -> int:
        bands = (
            far
            for group in self.groups.values()
            for far, each in zip(BANDS, group.modifiers, strict=False)
            if each is not None
        )
        return 0 if self.is_inert else max(bands, default=1)

    @property
    def weapons(self) -> list[WeaponView]:
        return [
            WeaponView(
                group.name, max(far for far, each in zip(BANDS, group.modifiers, strict=False) if each is not None)
            )
            for group in self.groups.values()
            if any(each is not None for each in group.modifiers)
        ]

    @property
    def losses(self) -> list[str]:
        lost = [each.location.word for each in self.card.sections if self.has_lost(each.location)]
        return lost + [group.name for number, group in enumerate(self.card.groups) if number not in self.groups]

    def volley(self, distance: int, most_heat: int = USUAL_HEAT, heat_built: int = 0) -> list[GroupInRange]:
        """Return the groups that do most, so far as the machine's heat will then be no more than that."""
        band = next((number for number, far in enumerate(BANDS) if distance <= far), None)
        shots = [
            GroupInRange(number, group, modifier)
            for number, group in self.groups.items()
            if band is not None and (modifier := group.modifiers[band]) is not None
        ]
        spare = most_heat + self.card.dissipation - self.heat - self.condition.engine_hits - heat_built
        chosen = []
        for shot in sorted(shots, key=lambda shot: -mean_damage(shot.group) * chance_to_win(shot.modifier)):
            if self.card.kind != MECH or shot.group.heat <= max(0, spare):
                chosen.append(shot)
                spare -= shot.group.heat
        return chosen

    def firepower(self, distance: int) -> float:
        guns = sum(mean_damage(shot.group) * chance_to_win(shot.modifier) for shot in self.volley(distance))
        return 0.0 if self.is_inert else guns or float(distance == 1)
