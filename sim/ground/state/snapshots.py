"""This module converts from pieces to the states that a record keeps, and back."""

import attrs

from sim.core.state import UnitState
from sim.core.status import Status
from sim.ground.profile import Profile
from sim.ground.state.grid import place_of
from sim.ground.state.piece import Piece, PieceState
from sim.ground.state.scenario import GroundScenario, Start

WORKED_OUT = {field.name for field in attrs.fields(UnitState)} - {"status", "damage", "is_identified", "contact"}


def _kept(state: type[PieceState]) -> list[str]:
    return [field.name for field in attrs.fields(state) if field.name not in WORKED_OUT]


def opening_state(profile: Profile, side: int, start: Start, is_on_stage: bool = True) -> PieceState:
    status = Status.WAITING if start.arrival_turn else Status.ACTIVE
    status = Status.WAITING if not is_on_stage else status if start.carrier is None else Status.CARRIED
    x, y = place_of(start.hex)
    return profile.state(
        status=status,
        controller=side,
        on_field=status == Status.ACTIVE,
        x=x,
        y=y,
        facing=start.facing,
        carrier=start.carrier,
        is_hidden=start.is_hidden and is_on_stage,
        **{"damage": 0, **start.harm},
    )


def piece_from(profile: Profile, scenario: GroundScenario, unit: int, state: PieceState) -> Piece:
    kept = {name: getattr(state, name) for name in _kept(profile.state)}
    side, card = scenario.units[unit].side, scenario.cards[unit]
    return profile.piece(id=unit, side=side, card=card, hex=state.hex, set_out_from=state.hex, **kept)


def state_of(profile: Profile, piece: Piece, is_on_stage: bool) -> PieceState:
    (x, y), kept = place_of(piece.hex), {name: getattr(piece, name) for name in _kept(profile.state)}
    on_field = is_on_stage and piece.status is Status.ACTIVE
    return profile.state(controller=piece.side, on_field=on_field, x=float(x), y=float(y), **kept)
