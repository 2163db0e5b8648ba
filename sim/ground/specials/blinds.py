"""This module covers blinds, which let an enemy see where a unit is but not what it is."""

import contextlib
import functools
import itertools
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from sim.core.status import Status
from sim.ground.events import BlindLifted
from sim.ground.specials.special import Special
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length, place_of
from sim.ground.state.piece import Piece

BLIND = "blind"
SEEING_RANGE = 12


def is_under_blind(battle: BattleState, piece: Piece) -> bool:
    return battle.stage.scale.has_blinds and not piece.is_identified


@contextlib.contextmanager
def as_known_to(battle: BattleState, side: int) -> Iterator[None]:
    """While a side makes a choice, put an unhurt stand-in under each of its enemy's blinds."""
    blinds = battle.stage.scale.blinds
    masked = [piece for piece in battle.cast if piece.side != side and not piece.is_identified] if blinds else []
    state: Any = battle.profile.state
    unhurt = _unhurt(state)
    truths = [{name: getattr(piece, name) for name in ("card", *unhurt)} for piece in masked]
    for piece in masked:
        _put_under(piece, unhurt | {"card": blinds[piece.card.is_flying]})
    try:
        yield
    finally:
        for piece, truth in zip(masked, truths, strict=True):
            _put_under(piece, truth)


@functools.cache
def _unhurt(state: Any) -> dict[str, object]:
    """Return the fields that only insiders see, as they start. That a unit is hidden is kept from a side elsewhere."""
    secret = (field for field in attrs.fields(state) if "audience" not in field.metadata and field.name != "is_hidden")
    return {field.name: 0 if field.default is attrs.NOTHING else field.default for field in secret}


def _put_under(piece: Piece, fields: Mapping[str, object]) -> None:
    for name, value in fields.items():
        setattr(piece, name, value)


def lift_blind(battle: BattleState, piece: Piece) -> None:
    if is_under_blind(battle, piece):
        piece.is_identified = True
        battle.emit(BlindLifted(piece.id))


@attrs.frozen(kw_only=True)
class Blinds(Special):
    precedence = 100  # so that every unit is in its place

    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"a unit is known only by its place until an enemy sees it from within {SEEING_RANGE} hexes or senses "
            "it, or it attacks or is attacked. It is known from then on."
        )

    def set_up(self, battle: BattleState) -> None:
        self.end_turn(battle)

    def end_turn(self, battle: BattleState) -> None:
        """Number the blinds that have come into sight, by column and row. A side's follow those of the sides before."""
        seen = (each for each in battle.cast if each.status is not Status.WAITING and not each.is_hidden)
        taken = {piece.contact for piece in battle.pieces}
        for piece in sorted((each for each in seen if not each.contact), key=_place_in_numbering):
            first = 1 + sum(each.side < piece.side for each in battle.pieces)
            piece.contact = next(number for number in itertools.count(first) if number not in taken)
            taken.add(piece.contact)

    def after_movement(self, battle: BattleState) -> None:
        for piece in battle.cast:
            if piece.status is Status.ACTIVE and not (piece.is_identified or piece.is_hidden):
                watchers = (each for each in battle.pieces_near(piece.hex, SEEING_RANGE) if each.side != piece.side)
                if any(_makes_out(battle, watcher, piece) for watcher in watchers):
                    lift_blind(battle, piece)


def _place_in_numbering(piece: Piece) -> tuple[tuple[int, int], bool]:
    return place_of(piece.hex), piece.card.is_flying


def _makes_out(battle: BattleState, watcher: Piece, piece: Piece) -> bool:
    distance = length(watcher.hex - piece.hex)
    is_sensed = distance <= watcher.probe_range(battle.stage.is_dark) and not battle.is_jammed(watcher, piece.hex, True)
    return is_sensed or (distance <= SEEING_RANGE and battle.sight(watcher, piece) is not None)
