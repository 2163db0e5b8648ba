"""This module holds a unit with an Alpha Strike card, and the figures that damage and heat leave it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from sim.core.dice import chance_of
from sim.core.entries import Entry
from sim.core.events import OPTIONAL
from sim.core.scenario import Unit
from sim.ground.loading.lasting_state import Lasting, read_lasting, write_lasting
from sim.ground.profiles.strike.abilities import MINIMAL, Values
from sim.ground.profiles.strike.cards import ALTITUDES, StrikeCard
from sim.ground.profiles.strike.events import Critical
from sim.ground.profiles.strike.kinds import FIGHTER, MECH, PROTOMECH, TROOPS, VEHICLE, WITH_HEAT
from sim.ground.state.piece import FURTHEST_JAMMING, GroundSnapshot, Mobility, Piece, PieceState

BANDS = (3, 12, 21, 30)  # the longest range of each; only fighters have the last
BAND_AT = tuple(sum(distance > most for most in BANDS) for distance in range(BANDS[-1] + 1))
SHUTDOWN = 4
PROBES = {"PRB": 9, "LPRB": 6}
HEXES_TO_A_THRUST = 2
USUAL_TMM = 2
MAX_CRITICALS = 50
LASTING = (
    *(Critical.ENGINE, Critical.FIRE_CONTROL, Critical.WEAPON, Critical.MOVEMENT),
    *(Critical.DRIVE_SLOWED, Critical.DRIVE_HALVED, Critical.IMMOBILISED),
)
MOST_ATTACKS = 1000
CONDITION = {
    "stunned": Lasting("is_stunned"),
    "beacon": Lasting("has_beacon"),
    "attacks_left": Lasting("ammunition", range(MOST_ATTACKS + 1)),
}
HARM_KEYS = ("damage", "criticals", "heat", "bombs_dropped", "climbed", *CONDITION)


class Figures(NamedTuple):
    move: int
    jump: int
    tmm: int
    damage: Values
    fire_control: int  # hits
    steps_lost: int  # from each damage value, the specials' too
    has_engine_hit: bool
    is_fire_halved: bool


def figures_of(card: StrikeCard, criticals: Sequence[Critical], is_out_of_ammunition: bool) -> Figures:
    move, jump, tmm = card.move, card.jump, card.tmm
    for hit in criticals:
        is_engine = hit == Critical.ENGINE and card.kind in (VEHICLE, FIGHTER)
        if is_engine or hit in (Critical.MOVEMENT, Critical.DRIVE_HALVED):
            move, jump, tmm = move // 2, jump // 2, tmm // 2
        elif hit == Critical.DRIVE_SLOWED:
            move, jump, tmm = max(0, move - 1), max(0, jump - 1), max(0, tmm - 1)
        elif hit == Critical.IMMOBILISED:
            move = jump = tmm = 0
    steps = criticals.count(Critical.WEAPON) + is_out_of_ammunition
    has_engine_hit = Critical.ENGINE in criticals
    is_halved = has_engine_hit and card.kind == VEHICLE
    damage = tuple(weakened(value, is_halved, steps) for value in card.damage)
    return Figures(move, jump, tmm, damage, criticals.count(Critical.FIRE_CONTROL), steps, has_engine_hit, is_halved)


def weakened(value: float, is_halved: bool, steps: int) -> float:
    """Halve a damage value, rounding down, and then step it down: 2, 1, 0*, 0."""
    value = value // 2 if is_halved else value
    left = value - steps
    return left if left > 0 else MINIMAL if left == 0 and value >= 1 else 0


@attrs.frozen(kw_only=True)
class ElementState(PieceState):
    heat: int = attrs.field(default=0, validator=attrs.validators.in_(range(SHUTDOWN + 1)), metadata=OPTIONAL)
    criticals: tuple[Critical, ...] = attrs.field(default=(), metadata=OPTIONAL)
    is_stunned: bool = attrs.field(default=False, metadata=OPTIONAL)
    has_beacon: bool = attrs.field(default=False, metadata=OPTIONAL)
    ammunition: int | None = attrs.field(default=None, metadata=OPTIONAL)  # attacks left at full strength
    bombs_dropped: int = attrs.field(default=0, metadata=OPTIONAL)
    climbed: int = attrs.field(default=0, metadata=OPTIONAL)  # from the altitude at which it started

    def details(self, unit: Unit) -> dict[str, Any]:
        return super().details(unit) | {"heat": self.heat, "criticals": [hit.word for hit in self.criticals]}


@attrs.frozen(kw_only=True)
class StrikeSnapshot(GroundSnapshot):
    units: tuple[ElementState, ...]


@attrs.define(kw_only=True, eq=False)
class Element(Piece):
    card: StrikeCard
    heat: int = 0
    criticals: tuple[Critical, ...] = ()
    is_stunned: bool = False
    has_beacon: bool = False
    ammunition: int | None = None
    bombs_dropped: int = 0
    climbed: int = 0

    figures: Figures = attrs.field(init=False)  # as they stood when damage last took effect

    # These last a turn.
    has_fired: bool = False
    heat_taken_on: int = 0
    outside_heat: int = 0
    will_be_stunned: bool = False
    was_hit: bool = False
    engagements: dict[int, bool] = attrs.Factory(dict)  # whether it passed its roll against each other fighter

    def __attrs_post_init__(self) -> None:
        self.take_effect()
        if self.card.is_flying and self.altitude not in range(-1, len(ALTITUDES)):
            raise ValueError("a fighter is at no altitude")

    def take_effect(self) -> None:
        self.figures = figures_of(self.card, self.criticals, self.ammunition == 0)

    def begin_turn(self) -> None:
        super().begin_turn()
        self.has_fired = self.will_be_stunned = self.was_hit = False
        self.heat_taken_on = self.outside_heat = 0
        self.engagements.clear()

    @property
    def altitude(self) -> int:
        return self.card.altitude + self.climbed

    @property
    def bombs(self) -> int:
        return self.card.bombs - self.bombs_dropped

    @property
    def is_helpless(self) -> bool:
        return self.heat >= SHUTDOWN or self.is_stunned

    @property
    def is_lamed(self) -> bool:
        return not (self.figures.move or self.figures.jump or self.card.is_flying)

    @property
    def has_hot_myomer(self) -> bool:
        return self.heat > 0 and "TSM" in self.card.specials

    @property
    def mobility(self) -> Mobility:
        if self.is_helpless or self.is_lamed:
            return Mobility()
        if self.card.is_flying:
            return Mobility(HEXES_TO_A_THRUST * max(1, self.figures.move - self.bombs), is_mobile=True)
        walk = max(0, self.figures.move - self.heat + self.has_hot_myomer)
        return Mobility(walk, -(-3 * walk // 2), self.figures.jump, is_mobile=True)

    @property
    def reach(self) -> int:
        damage = self.figures.damage
        return next((BANDS[band] for band in (3, 2, 1, 0) if damage[band]), 1)

    def firepower(self, distance: int) -> float:
        if self.is_helpless or distance >= len(BAND_AT):
            return 0.0
        band, need = BAND_AT[distance], self.card.skill + USUAL_TMM
        fire = self.figures.damage[band] * chance_of(need + 2 * band + self.heat + 2 * self.figures.fire_control)
        can_strike = distance == 1 and self.card.kind in (MECH, PROTOMECH)
        return max(fire, self.card.size * chance_of(need)) if can_strike else fire

    @property
    def has_a_rear(self) -> bool:
        return not (self.card.kind in TROOPS or self.card.is_flying)

    @property
    def losses(self) -> list[str]:
        return [hit.word for hit in self.criticals]

    def special_damage(self, special: str, band: int = 0) -> float:
        """Return what is left of one of the card's other attacks, such as IF or REAR."""
        return weakened(self.card.value(special, band), self.figures.is_fire_halved, self.figures.steps_lost)

    def probe_range(self, is_dark: bool) -> int:
        return max(reach if name in self.card.specials else 0 for name, reach in PROBES.items())

    def jamming_range(self) -> int:
        return FURTHEST_JAMMING if "ECM" in self.card.specials and not self.is_helpless else 0


def read_harm(card: StrikeCard, table: dict[str, Entry]) -> dict[str, Any]:
    """Read only the keys that are given."""
    hits = {hit.word: hit for hit in LASTING}
    given = table["criticals"]
    if isinstance(given.value, str):
        given = attrs.evolve(given, value=[attrs.evolve(given, value=word) for word in given.value.split(",")])
    criticals = [hit for each in given.items(MAX_CRITICALS) if (hit := each.choice(hits))]
    if criticals.count(Critical.ENGINE) > 1:
        table["criticals"].refuse("a second engine hit destroys a unit; expected one at most")
    harm = {
        "damage": table["damage"].integer(0, card.hull - 1, default=0),
        "criticals": tuple(criticals),
        "heat": table["heat"].integer(0, SHUTDOWN if card.kind in WITH_HEAT else 0, default=0),
        "bombs_dropped": table["bombs_dropped"].integer(0, card.bombs, default=0),
        "climbed": table["climbed"].integer(-1 - card.altitude, len(ALTITUDES) - 1 - card.altitude, default=0),
    }
    return {key: value for key, value in harm.items() if table[key]} | read_lasting(CONDITION, table)


def write_harm(card: StrikeCard, state: ElementState) -> dict[str, Any]:
    harm = {key: getattr(state, key) for key in ("damage", "heat", "bombs_dropped", "climbed")}
    harm["criticals"] = [hit.word for hit in state.criticals[:MAX_CRITICALS]]
    is_dry = {"attacks_left": 0} if state.ammunition == 0 else {}
    return {key: value for key, value in harm.items() if value} | write_lasting(CONDITION, state) | is_dry
