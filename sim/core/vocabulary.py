"""This module holds the words in which a rule set takes its orders, and speaks of its units."""

import abc
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import attrs

from sim.core.clauses import Clause

if TYPE_CHECKING:
    from sim.core.scenario import Place


class Wording(NamedTuple):
    noun: str
    she: str
    her: str
    hold: str  # what units do when they are given no move
    holds: str
    holding: str
    is_away: str  # a sentence about one that ends its move off the map
    fire_otherwise: str  # with whatever has no target of its own


@attrs.frozen
class Vocabulary(abc.ABC):
    """A vocabulary is the part of the order language that a rule set understands."""

    wording: ClassVar[Wording]
    clauses: tuple[Clause, ...] = attrs.field(repr=False)
    turns_by: str  # what a turn is counted in
    kinds: tuple[str, ...]  # of unit
    weapons: tuple[str, ...] = ()  # that may be given targets of their own
    arcs: tuple[str, ...] = ()
    systems: tuple[str, ...] = ()  # that may be repaired
    is_on_hexes: bool = False
    is_on_vectors: bool = False  # so that a move is main drive, rotation and push
    has_courses: bool = False  # so that a move changes a course and a speed; without them a unit only faces a way
    has_prizes: bool = False  # which a side may order once it has taken them
    weapons_for_points: tuple[str, ...] = ()  # that may be fired at a place
    map_size: tuple[int, int] | None = None  # the columns and rows of a map whose hexes are numbered
    places: Mapping[str, tuple[int, int]] = attrs.field(factory=dict, hash=False, repr=False)  # by folded name
    place_names: Mapping[tuple[int, int], str] = attrs.field(factory=dict, hash=False, repr=False)

    def name_of(self, x: float, y: float) -> str:
        """Return the name of a point or a hex."""
        return self.place_names.get((int(x), int(y)), f"{x:.10g},{y:.10g}")

    @property
    def keywords(self) -> list[str]:
        """These are the clauses that help lists."""
        return [clause.keyword for clause in self.clauses if clause.is_listed]

    @property
    def noun(self) -> str:
        return self.wording.noun

    @property
    @abc.abstractmethod
    def examples(self) -> dict[str, str]:
        """These are orders to learn from, with what each means. The first is a move, and {} stands for an enemy."""

    @abc.abstractmethod
    def way(self, course: int) -> str:
        """Return the name of a course or a facing."""

    @abc.abstractmethod
    def write_place(self, place: "Place") -> str:
        """Return a place as a set-up gives it, after "at"."""

    @abc.abstractmethod
    def place_in_words(self, place: "Place") -> str:
        """Return a place as a receipt tells it, after "at"."""
