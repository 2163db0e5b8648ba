"""This module holds the words in which a rule set takes its orders."""

from collections.abc import Mapping

import attrs

from sim.core.clauses import Clause


@attrs.frozen
class Vocabulary:
    """A vocabulary is the part of the order language that a rule set understands."""

    clauses: tuple[Clause, ...] = attrs.field(repr=False)
    turns_by: str  # what a turn is counted in
    kinds: tuple[str, ...]  # of unit
    weapons: tuple[str, ...]  # that may be given targets of their own
    arcs: tuple[str, ...] = ()
    systems: tuple[str, ...] = ()  # that may be repaired
    is_on_hexes: bool = False
    is_on_vectors: bool = False  # so that a move is main drive, rotation and push
    weapons_for_points: tuple[str, ...] = ()  # that may be fired at a place
    map_size: tuple[int, int] | None = None  # the columns and rows of a ground map
    places: Mapping[str, tuple[int, int]] = attrs.field(factory=dict, hash=False, repr=False)  # by folded name
    place_names: Mapping[tuple[int, int], str] = attrs.field(factory=dict, hash=False, repr=False)

    def name_of(self, x: float, y: float) -> str:
        """Return the name of a hex."""
        return self.place_names.get((int(x), int(y)), f"{x:g},{y:g}")

    @property
    def is_ground(self) -> bool:
        return self.map_size is not None

    @property
    def keywords(self) -> list[str]:
        """These are the clauses that help lists."""
        return [clause.keyword for clause in self.clauses if clause.is_listed]

    @property
    def noun(self) -> str:
        return "unit" if self.is_ground else "ship"

    @property
    def she(self) -> str:
        return "It" if self.is_ground else "She"

    @property
    def her(self) -> str:
        return "it" if self.is_ground else "her"

    @property
    def examples(self) -> dict[str, str]:
        """These are orders to learn from, with what each means. The first is a move, and {} stands for an enemy."""
        if self.places:
            return {"move to G23": "march there, land there, or enter orbit above it", "attack {}": ""}
        if self.is_ground:
            return {"move to 5,12": "that column and row", "hold": "stand", "close to 3; attack {}": ""}
        if self.is_on_vectors:
            burn = "rotate three points to port, and then burn the main drive for 4"
            return {"TP3,MD4": burn, "-": "drift", "PS1; fire at {}": ""}
        turn = f"one {self.turns_by} to port, and 2 faster"
        return {"P1 +2": turn, "-": "hold course and speed", "S1; fire at {}": ""}
