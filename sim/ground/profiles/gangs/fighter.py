"""This module holds a fighter on the board. Its damage is the wounds that it has lost, and then its flesh wounds."""

from typing import Any

import attrs

from sim.core.entries import Entry
from sim.core.events import OPTIONAL
from sim.core.scenario import Unit
from sim.core.status import Status
from sim.core.view import WeaponView
from sim.ground.events import Gait
from sim.ground.loading.lasting_state import Lasting, read_lasting, write_lasting
from sim.ground.profiles.gangs.figures import FISTS, PISTOL, FighterCard, Weapon
from sim.ground.profiles.gangs.odds import USUAL_TOUGHNESS, chance_to_hit, chance_to_wound, mean_hits
from sim.ground.state.piece import NEVER, Mobility, Piece, PieceState

ACTIONS = 2
MOVE_ACTIONS = {Gait.WALK: 1, Gait.CRAWL: 1, Gait.SPRINT: 2}

CONDITION = {"pinned": Lasting("is_prone"), "seriously_injured": Lasting("is_down"), "broken": Lasting("is_broken")}
HARM_KEYS = ("damage", "out_of_ammunition", *CONDITION)


@attrs.frozen(kw_only=True)
class FighterState(PieceState):
    is_prone: bool = attrs.field(default=False, metadata=OPTIONAL)
    is_down: bool = attrs.field(default=False, metadata=OPTIONAL)  # seriously injured
    is_broken: bool = attrs.field(default=False, metadata=OPTIONAL)
    has_fled: bool = attrs.field(default=False, metadata=OPTIONAL)
    empty: tuple[int, ...] = attrs.field(default=(), metadata=OPTIONAL)  # weapons
    experience: int = attrs.field(default=0, metadata=OPTIONAL)  # from enemies taken out

    @property
    def word(self) -> str:
        if not self.on_field:
            words = {Status.DESTROYED: "out of action", Status.WITHDRAWN: "fled" if self.has_fled else "escaped"}
            return "not in the crew" if self.called_for == NEVER else words.get(self.status, self.status.word)
        notes = {"seriously injured": self.is_down, "broken": self.is_broken, "pinned": self.is_prone}
        return next((word for word, holds in notes.items() if holds), "active")

    @property
    def is_impaired(self) -> bool:
        return self.is_prone or self.is_broken

    def details(self, unit: Unit) -> dict[str, Any]:
        return super().details(unit) | {"condition": self.word}


@attrs.define(kw_only=True, eq=False)
class Fighter(Piece):
    card: FighterCard
    is_prone: bool = False
    is_down: bool = False
    is_broken: bool = False
    has_fled: bool = False
    empty: tuple[int, ...] = ()
    experience: int = 0

    # These last an activation.
    actions_spent: int = 0  # other than in moving
    surge: int = 0  # the inches that a charge adds

    def begin_turn(self) -> None:
        super().begin_turn()
        self.actions_spent = self.surge = 0

    @property
    def is_in_crew(self) -> bool:
        return self.called_for != NEVER

    @property
    def is_steady(self) -> bool:
        return self.status is Status.ACTIVE and not (self.is_down or self.is_broken)

    @property
    def toughness(self) -> int:
        return min(self.card.stats.toughness, self.hull_left)

    @property
    def actions_left(self) -> int:
        """A fighter that is prone must first stand up."""
        is_busy = not self.is_steady and self.status is not Status.WAITING
        left = ACTIONS - self.is_prone - self.actions_spent - MOVE_ACTIONS.get(self.gait, 0)
        return 0 if is_busy or self.surge else left

    @property
    def guns(self) -> dict[int, Weapon]:
        """Return the guns that are loaded."""
        return {n: each for n, each in enumerate(self.card.weapons) if each.ranges[1] and n not in self.empty}

    @property
    def hand_weapons(self) -> list[Weapon]:
        """Return the weapons for close combat, the best first."""
        blades = [each for each in self.card.weapons if not each.ranges[1]]
        pistols = [each for each in self.guns.values() if PISTOL in each.traits]
        return [*sorted(blades, key=lambda each: -(each.strength + each.piercing + each.damage)), *pistols] or [FISTS]

    @property
    def is_lamed(self) -> bool:
        return False

    @property
    def mobility(self) -> Mobility:
        move = self.card.stats.move
        if self.is_down:
            return Mobility(move // 2, move // 2, is_mobile=True)
        is_slowed = self.surge or self.is_prone or self.actions_spent
        return Mobility(move + self.surge, move + self.surge if is_slowed else ACTIONS * move, is_mobile=True)

    @property
    def reach(self) -> int:
        return 0 if self.is_down else max((each.ranges[1] for each in self.guns.values()), default=1)

    @property
    def weapons(self) -> list[WeaponView]:
        ready = (each for number, each in enumerate(self.card.weapons) if number not in self.empty)
        return [WeaponView(each.name, each.ranges[1] or 1) for each in ready]

    @property
    def losses(self) -> list[str]:
        return [f"ammunition for {self.card.weapons[number].name}" for number in self.empty]

    def firepower(self, distance: int) -> float:
        stats = self.card.stats
        if self.is_down or distance == 1:
            return 0.0 if self.is_down else stats.attacks * chance_to_hit(stats.weapon_skill, 0) / 2
        return max(
            (
                chance_to_hit(stats.ballistic_skill, gun.accuracy[distance > gun.ranges[0]])
                * mean_hits(gun.rapid_fire)
                * chance_to_wound(gun.strength, USUAL_TOUGHNESS)
                * gun.damage
                for gun in self.guns.values()
                if distance <= gun.ranges[1]
            ),
            default=0.0,
        )


def read_harm(card: FighterCard, table: dict[str, Entry]) -> dict[str, Any]:
    harm = read_lasting({"damage": Lasting("damage", range(card.hull))} | CONDITION, table)
    if given := table["out_of_ammunition"]:
        places = given.items(len(card.weapons)) if isinstance(given.value, list) else [given]
        harm["empty"] = tuple(dict.fromkeys(each.integer(1, len(card.weapons)) - 1 for each in places))
    return harm | ({"is_prone": True} if harm.get("is_down") else {})


def write_harm(card: FighterCard, state: FighterState) -> dict[str, Any]:
    harm = {"damage": state.damage, "out_of_ammunition": [place + 1 for place in state.empty]}
    return {key: value for key, value in harm.items() if value} | write_lasting(CONDITION, state)
