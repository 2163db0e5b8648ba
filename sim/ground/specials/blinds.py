"""Blinds, which let an enemy see where a unit is but not what it is."""

import zlib
from collections.abc import Sequence

import attrs

from sim.core.scenario import Unit
from sim.core.status import Status
from sim.ground.events import BlindLifted
from sim.ground.specials.special import Special
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length
from sim.ground.state.piece import Card, Piece

BLIND = "blind"
SEEING_RANGE = 12


def under_blinds(units: Sequence[Unit], cards: Sequence[Card]) -> tuple[Unit, ...]:
    """Numbered in no order that the roster shows. What flies is known to fly."""
    shuffled = sorted(range(len(units)), key=lambda number: zlib.crc32(units[number].name.encode()))
    places = {number: place for place, number in enumerate(shuffled, 1)}
    return tuple(
        Unit(f"Blind {places[number]}", unit.side, "unknown", unit.kind if card.is_flying else BLIND, 0, 1)
        for number, (unit, card) in enumerate(zip(units, cards, strict=True))
    )


def is_under_blind(battle: BattleState, piece: Piece) -> bool:
    return battle.stage.scale.has_blinds and not piece.is_identified


def lift_blind(battle: BattleState, piece: Piece) -> None:
    if is_under_blind(battle, piece):
        piece.is_identified = True
        battle.emit(BlindLifted(piece.id))


@attrs.frozen(kw_only=True)
class Blinds(Special):
    def words(self, sides: tuple[str, ...]) -> str:
        return (
            f"a unit is known only by its place until an enemy sees it from within {SEEING_RANGE} hexes or senses "
            "it, or it attacks or is attacked. It is known from then on."
        )

    def after_movement(self, battle: BattleState) -> None:
        for piece in battle.cast:
            if piece.status is Status.ACTIVE and not (piece.is_identified or piece.is_hidden):
                watchers = (each for each in battle.pieces_near(piece.hex, SEEING_RANGE) if each.side != piece.side)
                if any(_makes_out(battle, watcher, piece) for watcher in watchers):
                    lift_blind(battle, piece)


def _makes_out(battle: BattleState, watcher: Piece, piece: Piece) -> bool:
    distance = length(watcher.hex - piece.hex)
    is_sensed = distance <= watcher.probe_range(battle.stage.is_dark) and not battle.is_jammed(watcher, piece.hex)
    return is_sensed or (distance <= SEEING_RANGE and battle.sight(watcher, piece) is not None)
