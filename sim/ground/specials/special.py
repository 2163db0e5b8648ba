"""This module holds a special rule. Each overrides the moments at which it acts."""

import abc
import enum
import random
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import attrs

from sim.core.clauses import Clause
from sim.core.entries import Entry
from sim.core.victory import Reward
from sim.ground.events import Balk
from sim.ground.profile import Attack, Blow
from sim.ground.rules.victory import Objective
from sim.ground.state.grid import Edge, Hex
from sim.ground.state.piece import Piece
from sim.ground.state.selection import Context
from sim.ground.state.terrain import Structure

if TYPE_CHECKING:
    from sim.ground.rules.reach import Route
    from sim.ground.state.battle import BattleState
    from sim.ground.state.board import Board
    from sim.ground.state.scenario import Stage
    from sim.ground.state.zones import Zone

Table = Mapping[str, Entry]
Fields = dict[str, Any]


class Regard(enum.IntEnum):
    """These are the ways in which a unit left to pick its own target may look on one, best first."""

    FAVOURED = enum.auto()  # only ever an opponent in its duel
    USUAL = enum.auto()
    LAST_RESORT = enum.auto()
    UNTHINKABLE = enum.auto()


class WayOut(NamedTuple):
    side: int
    edge: Edge
    is_exit: bool  # or else the edge to which the side withdraws


@attrs.frozen(kw_only=True)
class Special(abc.ABC):
    title: str
    number: int  # of its place in the battle's memory, which starts at 0

    name: ClassVar[str] = ""  # by which a scenario asks for it, unless it always applies
    keys: ClassVar[tuple[str, ...]] = ()
    clauses: ClassVar[tuple[Clause, ...]] = ()  # of the order language, which it adds to its profile's
    precedence: ClassVar[int] = 0  # the lowest is set up first
    deploys: ClassVar[bool] = False  # the units, in place of their sides' own deployment
    has_public_memory: ClassVar[bool] = False
    harms_at_set_up: ClassVar[bool] = False
    brings_darkness: ClassVar[bool] = False

    @classmethod
    def read(cls, table: Table, context: Context) -> Fields:
        """Read the rule's own fields from its keys."""
        return {}

    @abc.abstractmethod
    def words(self, sides: tuple[str, ...]) -> str:
        """Put the rule into words for the briefing."""

    def known_to(self, side: int) -> Self:
        """Return the rule without whatever its table keeps from a side."""
        return self

    def memory_known_to(self, side: int, memory: int) -> int:
        """Return as much of its memory as a side knows, in the form that the rule from `known_to` keeps it."""
        return memory if self.has_public_memory else 0

    def memory_drawn(self, side: int, memory: int, lots: random.Random) -> int:
        """Return that with whatever the side does not know filled in."""
        return memory

    def structures(self) -> Iterable[Structure]:
        return ()

    def battlefield(self, stage: "Stage", layout: int) -> "tuple[Board, tuple[Structure, ...]] | None":
        """Return a battlefield that the rule generates afresh for each battle."""
        return None

    def why_cannot_start(self, stage: "Stage", side: int, card: Any, spot: Hex) -> str | None:
        return None

    def entrance_for(self, battle: "BattleState", piece: Piece) -> "Zone | None":
        """Return a zone that takes the place of the piece's own deployment."""
        return None

    def carried_on(self, data: dict[str, Any]) -> dict[str, Any]:
        """Return the data of a scenario for the survivors, as this rule leaves it."""
        return data

    def ways_out(self) -> Iterable[WayOut]:
        return ()

    def sites_of(self, side: int) -> tuple[Hex, ...]:
        """Return the sites of the structures that the side may move at set-up."""
        return ()

    def sited(self, buildings: list[dict[str, Any]], number: int, position: list[int]) -> None:
        """Change its `buildings`, as a file has them, for a player who has placed this one, counted from 0."""
        buildings[number]["position"] = position

    def sides_that_hide(self, sides: int) -> list[int]:
        return []

    def allows_hiding(self, unit: int) -> bool:
        return False

    def withholds(self, unit: int) -> bool:
        """Say whether the unit enters only when this rule calls for it."""
        return False

    def first_to_move(self) -> int | None:
        return None

    def objectives(self, sides: int) -> Iterable[Objective]:
        return ()

    def goals_for(self, battle: "BattleState", piece: Piece) -> Iterable[Hex]:
        """Tell the captain which hexes the piece would score by standing in."""
        return ()

    def targets_for(self, battle: "BattleState", piece: Piece) -> Iterable[Hex]:
        """Tell the captain which hexes the piece would score by attacking."""
        return ()

    def counsels_silence(self, battle: "BattleState", piece: Piece) -> bool:
        """Tell the captain whether firing would cost more than it gains."""
        return False

    def counsels_waiting(self, battle: "BattleState", piece: Piece) -> bool:
        """Tell the captain whether the piece had better stay off the map."""
        return False

    def counsels_staying(self, battle: "BattleState", piece: Piece) -> bool:
        """Tell the captain whether the piece had better not use an exit that is open."""
        return False

    def counsels_leaving(self, battle: "BattleState", piece: Piece) -> bool:
        """Tell the captain whether the piece had better use an exit that is open, even if its side stays to fight."""
        return False

    def prize_for_exit(self, battle: "BattleState", piece: Piece) -> int:
        """Tell the captain what the rule gives for this piece's exit."""
        return 0

    def victor(self, battle: "BattleState") -> int | None:
        """In a contest, return a side that has won whatever the points."""
        return None

    def reward_for(self, battle: "BattleState", side: int, winner: int | None) -> Reward | None:
        return None

    def points_for(self, battle: "BattleState", side: int) -> int:
        return 0

    def ending(self, battle: "BattleState") -> str | None:
        """Say why the battle is over, if this rule ends it."""
        return None

    def set_up(self, battle: "BattleState") -> None:
        return

    def begin_turn(self, battle: "BattleState") -> None:
        return

    def initiative(self, battle: "BattleState", side: int) -> int:
        return 0

    def exit_for(self, battle: "BattleState", piece: Piece) -> Edge | None:
        return None

    def home_for(self, piece: Piece) -> Edge | None:
        return None

    def allows_retreat(self, battle: "BattleState", piece: Piece) -> bool:
        return True

    def waylay(self, battle: "BattleState", piece: Piece, route: "Route") -> "Route":
        """Return as much of a route as the piece gets to follow."""
        return route

    def after_move(self, battle: "BattleState", piece: Piece) -> None:
        return

    def after_movement(self, battle: "BattleState") -> None:
        return

    def why_cannot_attack(self, battle: "BattleState", piece: Piece, target: Piece, blow: Blow) -> Balk | None:
        return None

    def regard(self, battle: "BattleState", piece: Piece, target: Piece) -> Regard:
        return Regard.USUAL

    def to_hit(self, battle: "BattleState", piece: Piece, target: Piece | None, blow: Blow) -> int:
        """With no target, the attack is on a structure."""
        return 0

    def allows_challenge(self, battle: "BattleState", piece: Piece, target: Piece) -> bool:
        return False

    def allows_refusal(self, battle: "BattleState", piece: Piece) -> bool:
        """Say whether the piece could now refuse a challenge from another weight class."""
        return False

    def challenge(self, battle: "BattleState", piece: Piece, target: Piece) -> bool:
        """Take up a challenge that the rule allows, and return whether it is accepted."""
        return False

    def before_attack(self, battle: "BattleState", piece: Piece) -> None:
        return

    def declare(self, battle: "BattleState", attack: Attack) -> bool:
        """Return False to have the attacker choose another target."""
        return True

    def end_turn(self, battle: "BattleState") -> None:
        return


def rules_in(*sources: ModuleType | type[Special]) -> dict[str, type[Special]]:
    """Return the rules by name.

    A module gives every rule with a name that it defines, so a new one need be listed nowhere.
    """
    found: list[type[Special]] = []
    for source in sources:
        if isinstance(source, ModuleType):
            own = (each for each in vars(source).values() if getattr(each, "__module__", "") == source.__name__)
            found += (each for each in own if isinstance(each, type) and issubclass(each, Special) and each.name)
        else:
            found.append(source)
    return {rule.name: rule for rule in found}
