"""This module says what a scale of play supplies to the ground module."""

import enum
import random
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from sim.core.clauses import Clause
from sim.core.entries import Entry
from sim.core.scenario import Option
from sim.core.status import Worded
from sim.core.unsupported import Unsupported
from sim.ground.events import Balk, Gait
from sim.ground.rules.sight import Optics
from sim.ground.state.piece import Card, GroundSnapshot, Piece, PieceState
from sim.ground.state.terrain import Terrain

if TYPE_CHECKING:
    from sim.ground.specials.special import Special
    from sim.ground.state.battle import BattleState


STANDING = 1_000  # the strength of a building that nothing can attack


class Blow(Worded):
    """A blow is a way of attacking."""

    WEAPONS = enum.auto()
    INDIRECT = enum.auto()
    POINT_BLANK = enum.auto()
    BOMB = enum.auto()
    MELEE = enum.auto()
    CHARGE = enum.auto()
    DEATH_FROM_ABOVE = enum.auto()
    CLOSE_COMBAT = enum.auto()  # between counters


PHYSICAL = frozenset((Blow.MELEE, Blow.CHARGE, Blow.DEATH_FROM_ABOVE))


@attrs.define(kw_only=True)
class Attack:
    """This is an attack that could be made now. Each profile adds what it needs to resolve it."""

    attacker: Any
    target: Any
    blow: Blow
    expected: float  # damage

    @property
    def chance(self) -> float:
        """Return the chance that it hits."""
        return 1.0

    @property
    def recoil(self) -> float:
        """Return the damage that the attacker should expect to do to itself."""
        return 0.0


@attrs.frozen(kw_only=True)
class Scale:
    """A scale holds a scenario's options."""

    settings: tuple[Option, ...]
    toughness: int = 1  # times the card's own armour and structure
    unsupported: Unsupported = attrs.field(factory=lambda: Unsupported(is_ignored=False), eq=False)
    blinds: tuple[Card, ...] = ()  # if it has them: the cards that stand in for one on the ground, and one that flies

    @property
    def has_blinds(self) -> bool:
        return bool(self.blinds)


@attrs.frozen(kw_only=True)
class Profile:
    name: str
    version: int
    kinds: Mapping[str, str]  # of unit, each with its noun
    clauses: tuple[Clause, ...]  # of the order language, besides those of every profile
    specials: Mapping[str, "type[Special]"]
    state: type[PieceState]
    snapshot: type[GroundSnapshot]
    piece: type[Piece]
    optics: Callable[[bool], Optics]
    """This gives the optics, by whether it is dark."""
    building_strength: Callable[[Terrain, Scale], int] = lambda terrain, scale: STANDING
    standing_rules: "Callable[[Scale], Mapping[str, type[Special]]]" = lambda scale: {}
    """These rules apply without being named."""
    drawbacks: Mapping[Gait, str] = attrs.Factory(dict)
    """This gives the drawbacks to warn a commander of. Each follows "It"."""
    has_mines: bool = False
    has_drops: bool = False
    unfold: Callable[[Entry], Sequence[Entry]] = lambda entry: [entry]
    """This turns an item of a side's units into a table for each unit."""

    most_sides: int = 2
    side_keys: tuple[str, ...] = ()
    read_camp: Callable[[dict[str, Entry], Sequence[Any], Any, Sequence[Any]], Any] = lambda *_: None
    """This reads what a side brings besides its units, from its table, its cards, the scale and the camps before it."""
    is_contest: bool = False  # each side has points of its own, which only its rules give
    ledger: Callable[[int], Any] = lambda sides: None
    """This makes what the rules keep besides the pieces, before set-up, for so many sides.

    It is frozen, and has `sides`.
    """

    known_ledger: Callable[[Any, int], Any] = lambda ledger, side: None
    """It returns as much of a ledger as a side knows."""
    drawn_ledger: Callable[[Any, Sequence[Any], random.Random], Any] = lambda ledger, camps, lots: ledger
    """It fills in the rest of that, given what each side brings."""

    read_options: Callable[[Entry], Scale]
    read_card: Callable[[Entry, Scale], Card]
    """This reads a card from a table of `designs`; or, if the profile has none, from a unit's `design` itself."""
    has_designs: bool = True
    crew_keys: tuple[str, ...]
    with_crew: Callable[[Any, dict[str, Entry]], Card]
    """This makes a unit's own card, from its design's and those keys of its table."""
    harm_keys: tuple[str, ...]
    read_harm: Callable[[Any, dict[str, Entry]], dict[str, Any]]
    """This reads the fields of a unit's state that those keys give."""
    write_harm: Callable[[Any, Any], dict[str, Any]]
    """This writes the keys of a unit's harm, from its card and a state."""

    play_turn: Callable[["BattleState"], None]
    plan_attack: Callable[["BattleState", Any, Any, Blow], Attack | Balk]
    resolve: Callable[["BattleState", Any], None]
    demolish: Callable[["BattleState", Any, int], Balk | None]
    """Attack this hex, which has a structure unless the attacker is artillery."""
    settle: Callable[["BattleState", Any], None]
    """Let a piece's damage take effect."""
    can_charge: Callable[[Any], bool] = lambda piece: False
    charges_wait: bool = True  # for their target to move, and are made by one unit at most
    steer: Callable[["BattleState", Any], None] | None = None
    aim: Callable[["BattleState", Any], None] | None = None
    """This aims in place of the captain, for a profile that has more to think about."""
    advise_attack: Callable[["BattleState", Any], int | None] = lambda battle, attack: 0
    """This tells the captain how far to overheat in an attack, or None to hold fire instead."""
