"""This module holds the state of a ground battle, and the questions that every rule asks of it."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import attrs

from sim.core.dice import Dice
from sim.core.events import Damaged, Destroyed, Event, Log
from sim.core.knowledge import Knowledge
from sim.core.objectives import Fated
from sim.core.status import Cause, Status
from sim.ground.events import Balk, Balked, Dismounted, Mounted, Revealed
from sim.ground.profile import Profile
from sim.ground.rules.sight import PLAIN_SIGHT, Eyes, Sight
from sim.ground.state.board import Board
from sim.ground.state.grid import Hex, length
from sim.ground.state.piece import FURTHEST_JAMMING, Piece, knowledge_of_an_enemy
from sim.ground.state.scenario import Stage
from sim.ground.state.strips import Strips
from sim.ground.state.terrain import Structure
from sim.ground.state.zones import Zone

FURTHEST_REACH = 32  # of any attack on the ground

Decide = Callable[["BattleState", Piece], None]


class Absentee(NamedTuple):
    """A unit that takes no part in this battle of a campaign meets no fate in it."""

    fates: int = 0
    points: int = 0


@attrs.define(kw_only=True)
class BattleState:
    profile: Profile
    sides: tuple[str, ...]
    names: tuple[str, ...]  # by unit
    stage: Stage
    pieces: list[Piece]  # by unit, whether on this stage or another
    dice: Dice
    log: Log | None
    steer: Decide
    """This is called as a piece is about to move, to turn a goal or `auto` into a hex."""
    aim: Decide
    """This is called as a piece is about to attack, to turn `auto` into a target."""
    seek_a_ride: Decide
    """This is called before anyone moves, for a piece that can ride, to turn `auto` into `mount`."""
    turn: int = 0  # of this stage
    structure_damage: list[int]
    memory: list[int]  # by special rule
    layout: int = 0  # from which a rule has generated the battlefield
    ledger: Any = None
    earned: tuple[int, int] = (0, 0)  # by side, the points from earlier battles

    cast: list[Piece] = attrs.field(init=False)
    forces: list[list[Piece]] = attrs.field(init=False)  # the cast, by side
    tallied: list[Fated] = attrs.field(init=False)  # by unit
    _strips: Strips = attrs.field(init=False)
    _riders: defaultdict[int | None, list[Piece]] = attrs.field(init=False)  # by carrier, the last to get on it
    has_fliers: bool = attrs.field(init=False)
    attacked_sides: set[int] = attrs.field(init=False)
    board: Board = attrs.field(init=False)
    eyes: Eyes = attrs.field(init=False)
    lit: set[int] = attrs.Factory(set)  # the units that a searchlight has picked out this turn
    plans: dict[int, Any] = attrs.Factory(dict)  # the captain's latest, by side

    def __attrs_post_init__(self) -> None:
        self.cast = [self.pieces[unit] for unit in self.stage.starts]
        self.forces = [[piece for piece in self.cast if piece.side == side] for side in range(len(self.sides))]
        self.tallied = [piece if piece.id in self.stage.starts else Absentee() for piece in self.pieces]
        self._strips, self._riders = Strips(self.cast, len(self.sides)), defaultdict(list)
        self.has_fliers = any(piece.card.is_flying for piece in self.cast)
        self.attacked_sides = {piece.side for piece in self.cast if piece.attacked_on}
        for piece in self.cast:
            self._riders[piece.carrier].append(piece)
        self.lay_out(self.layout)

    def lay_out(self, layout: int) -> None:
        self.layout, self.stage = layout, self.stage.laid_out(layout)
        self.structure_damage = self.structure_damage or [0] * len(self.stage.structures)
        self.board, self.eyes = self.stage.board, Eyes(self.stage.board, self.stage.optics)
        self.clear_away_structures()

    def entrance_of(self, piece: Piece) -> Zone:
        zones = (rule.entrance_for(self, piece) for rule in self.stage.specials)
        return next(filter(None, zones), self.stage.starts[piece.id].zone)

    def emit(self, event: Event) -> None:
        if self.log is None:
            self.dice.on_table.clear()
        else:
            self.log.add(event)

    def update_ledger(self, side: int, **changes: Any) -> None:
        """Change fields in one side's ledger."""
        sides = (
            attrs.evolve(each, **changes) if number == side else each for number, each in enumerate(self.ledger.sides)
        )
        self.ledger = attrs.evolve(self.ledger, sides=tuple(sides))

    def balk(self, piece: Piece, reason: Balk) -> None:
        self.emit(Balked(piece.id, reason))

    def among(self, units: Iterable[int]) -> list[Piece]:
        """Return the pieces of those units that take part, which in a campaign may not be all."""
        return [self.pieces[unit] for unit in units if unit in self.stage.starts]

    def on_field(self, side: int) -> list[Piece]:
        return [piece for piece in self.forces[side] if piece.status is Status.ACTIVE]

    def enemies_of(self, piece: Piece) -> list[Piece]:
        """Return the enemies that the piece's side knows to be on the field."""
        return [
            other
            for side, force in enumerate(self.forces)
            if side != piece.side
            for other in force
            if other.status is Status.ACTIVE and not other.is_hidden
        ]

    def enemies_by_range(self, piece: Piece) -> Iterator[Piece]:
        """Each enemy is found when asked for.

        On a wide map it leaves out those far beyond the nearest and any weapon.
        """
        here, others = piece.hex, self._strips.by_range(piece.hex, self.board.columns, piece.side)
        for count, other in enumerate(others):
            if length(other.hex - here) <= FURTHEST_REACH:
                yield other
            elif count:
                yield from itertools.islice(self._strips.by_range(here, FURTHEST_REACH, piece.side), count, None)
                return
            else:
                yield other
                yield from others

    def nearest_enemy(self, piece: Piece) -> Piece | None:
        return next(self._strips.by_range(piece.hex, self.board.columns, piece.side), None)

    def enemies_within(self, piece: Piece, distance: int) -> Iterator[Piece]:
        """Yield the enemies within that range, nearest first."""
        return self._within(piece.hex, distance, piece.side, are_friends=False)

    def friends_within(self, piece: Piece, spot: Hex, distance: int) -> Iterator[Piece]:
        """Yield the friends within that range of the hex, nearest first."""
        return (each for each in self._within(spot, distance, piece.side, are_friends=True) if each is not piece)

    def _within(self, spot: Hex, distance: int, side: int, are_friends: bool) -> Iterator[Piece]:
        others = self._strips.by_range(spot, distance, side, are_friends)
        return itertools.takewhile(lambda other: length(other.hex - spot) <= distance, others)

    def pieces_near(self, spot: Hex, columns: int) -> list[Piece]:
        """Return the pieces on the field within so many columns, which is much quicker to test than range."""
        return self._strips.near(spot, columns)

    def hexes_held(self, piece: Piece, distance: int, are_friends: bool = False) -> set[Hex]:
        """Return the hexes within that range that the piece's known enemies, or its friends, hold on the ground."""
        return self._strips.held(piece, distance, are_friends)

    def put(self, piece: Piece, spot: Hex) -> None:
        """This is the only way to change a piece's hex."""
        self._strips.put(piece, spot)

    def is_known_enemy(self, piece: Piece, other: Piece) -> bool:
        is_there = other.status == Status.ACTIVE and other.id in self.stage.starts
        return is_there and other.side != piece.side and not other.is_hidden

    def knowledge(self, piece: Piece, side: int) -> Knowledge:
        is_hidden = piece.is_hidden or (piece.carrier is not None and self.pieces[piece.carrier].is_hidden)
        has_blinds = self.stage.scale.has_blinds
        return Knowledge.WHOLE if piece.side == side else knowledge_of_an_enemy(piece, is_hidden, has_blinds)

    def is_due(self, piece: Piece, turn: int) -> bool:
        return piece.status is Status.WAITING and (piece.called_for or self.stage.starts[piece.id].arrival_turn) <= turn

    def party_of(self, piece: Piece) -> list[Piece]:
        """Return the piece's Point, or the piece alone."""
        return [self.pieces[unit] for unit in self.stage.parties.get(piece.id, (piece.id,))]

    def riders_on(self, carrier: Piece) -> list[Piece]:
        return [p for p in self._riders.get(carrier.id, ()) if p.carrier == carrier.id and p.status is Status.CARRIED]

    def mount(self, rider: Piece, carrier: Piece) -> None:
        """This is the only way to get on a carrier, which must be free."""
        rider.status, rider.carrier, rider.is_hidden = Status.CARRIED, carrier.id, False
        self._riders[carrier.id] = [rider]
        self.put(rider, carrier.hex)
        self.emit(Mounted(rider.id, carrier.id))

    def sight(self, piece: Piece, other: Piece) -> Sight | None:
        if piece.card.is_flying or other.card.is_flying:
            return PLAIN_SIGHT
        return self.eyes.look(piece.hex, piece.card.height, other.hex, other.card.height)

    def is_jammed(self, piece: Piece, spot: Hex, is_probing: bool = False) -> bool:
        """Say whether an enemy's ECM covers a piece or a hex. A hidden unit jams only probes."""
        return piece.can_be_jammed() and any(
            length(other.hex - each) <= other.jamming_range()
            for each in (piece.hex, spot)
            for other in self.pieces_near(each, FURTHEST_JAMMING)
            if other.side != piece.side and (is_probing or not other.is_hidden) and other.jamming_range()
        )

    def standing_structures(self) -> dict[int, Structure]:
        return {n: each for n, each in enumerate(self.stage.structures) if self.structure_damage[n] < each.strength}

    def structure_at(self, spot: Hex) -> int | None:
        return next((number for number, each in self.standing_structures().items() if each.hex == spot), None)

    def clear_away_structures(self) -> list[Structure]:
        """Return those that have newly fallen."""
        fallen = [
            each
            for each, damage in zip(self.stage.structures, self.structure_damage, strict=True)
            if damage >= each.strength and self.board.cells[each.hex].terrain == each.terrain
        ]
        if fallen:
            self.board = self.board.with_rubble(each.hex for each in fallen)
            self.eyes = Eyes(self.board, self.stage.optics, self.eyes.checks)
        return fallen

    def reveal(self, piece: Piece, finder: Piece | None = None) -> None:
        if piece.is_hidden:
            piece.is_hidden = False
            self.emit(Revealed(piece.id, None if finder is None else finder.id))

    def wound(self, piece: Piece, points: int, cause: Cause) -> None:
        if points := min(points, piece.hull_left):
            piece.damage += points
            self.emit(Damaged(piece.id, points, cause))
            if not piece.hull_left:
                self.doom(piece, cause)

    def doom(self, piece: Piece, cause: Cause) -> None:
        if not piece.is_doomed:
            piece.is_doomed, piece.last_harm = True, cause

    def remove(self, piece: Piece) -> None:
        """A piece's rider gets off where it falls."""
        for rider in self.riders_on(piece):
            if not rider.is_doomed:
                rider.status, rider.carrier = Status.ACTIVE, None
                self.put(rider, piece.hex)
                self.emit(Dismounted(rider.id, piece.id))
        piece.status, piece.carrier, piece.is_hidden, piece.is_doomed = Status.DESTROYED, None, False, False
        self.emit(Destroyed(piece.id, piece.last_harm))

    def in_play(self) -> Iterator[Piece]:
        """Yield the pieces that are on the field, or riding on one that is."""
        for piece in self.cast:
            carrier = piece if piece.carrier is None else self.pieces[piece.carrier]
            if piece.is_in_play and carrier.status != Status.WAITING:
                yield piece
