"""What a scale of play supplies to the ground module."""

import enum
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from sim.core.entries import Entry
from sim.core.scenario import Option
from sim.core.status import Worded
from sim.ground.events import Balk
from sim.ground.piece import Card, GroundSnapshot, Piece, PieceState

if TYPE_CHECKING:
    from sim.ground.battle import Battle
    from sim.ground.specials.special import Special


class Blow(Worded):
    """A way of attacking."""

    WEAPONS = enum.auto()
    INDIRECT = enum.auto()
    POINT_BLANK = enum.auto()
    BOMB = enum.auto()
    MELEE = enum.auto()
    CHARGE = enum.auto()
    DEATH_FROM_ABOVE = enum.auto()


PHYSICAL = frozenset((Blow.MELEE, Blow.CHARGE, Blow.DEATH_FROM_ABOVE))


@attrs.define(kw_only=True)
class Attack:
    """One that could be made now. Each profile adds what it needs to resolve it."""

    attacker: Any
    target: Any
    blow: Blow
    expected: float  # damage


@attrs.frozen(kw_only=True)
class Scale:
    """A scenario's options."""

    settings: tuple[Option, ...]
    toughness: int = 1  # times the card's own armour and structure


@attrs.frozen(kw_only=True)
class Profile:
    name: str
    version: int
    kinds: Mapping[str, str]  # of unit, each with its noun
    clauses: tuple[str, ...]  # of the order language, besides those of every profile
    specials: Mapping[str, "type[Special]"]
    state: type[PieceState]
    snapshot: type[GroundSnapshot]
    piece: type[Piece]
    blinding_woods: int

    read_options: Callable[[Entry], Scale]
    read_card: Callable[[Entry, Scale], Card]
    crew_keys: tuple[str, ...]
    with_crew: Callable[[Any, dict[str, Entry]], Card]
    """A unit's own card, from its design's and those keys of its table."""
    harm_keys: tuple[str, ...]
    read_harm: Callable[[Any, dict[str, Entry]], dict[str, Any]]
    """The fields of its state that those keys give."""
    write_harm: Callable[[Any], dict[str, Any]]
    """And those keys, from a state."""

    play_turn: Callable[["Battle"], None]
    plan_attack: Callable[["Battle", Any, Any, Blow], Attack | Balk]
    resolve: Callable[["Battle", Any], None]
    demolish: Callable[["Battle", Any, int], Balk | None]
    """Attack the structure of this number."""
    settle: Callable[["Battle", Any], None]
    """Let a piece's damage take effect."""
    can_charge: Callable[[Any], bool]
    advise_attack: Callable[["Battle", Any], int | None]
    """For the captain: how far to overheat in an attack, or None to hold fire instead."""
