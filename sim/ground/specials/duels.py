"""This module covers Zellbrigen: making, refusing and ending duels, and Dezgra Points.

`honour` says when these apply.
"""

import attrs

from sim.core.orders import TaskKind, task_of
from sim.core.status import Status
from sim.ground.events import Challenged, ChallengeRefused, DezgraChanged
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length
from sim.ground.state.piece import Piece

MECH = "mech"
BOUND = (MECH, "protomech", "battle armour")  # the Clan units that follow the code
VOIDING_DEZGRA = 3


def mark(piece: Piece, **changes: int | None) -> None:
    piece.repute = attrs.evolve(piece.repute, **changes)  # type: ignore[arg-type]


def opponents_of(battle: BattleState, piece: Piece) -> list[Piece]:
    duel = piece.repute.duel
    return [] if duel is None else [other for other in battle.enemies_of(piece) if other.repute.duel == duel]


def is_free(piece: Piece) -> bool:
    """Say whether a piece is free to be challenged."""
    return piece.repute.duel is None and not piece.repute.is_fair_game and not piece.is_doomed


def may_take_on_more(battle: BattleState, warrior: Piece) -> bool:
    """Only a 'Mech may, on a side that is outnumbered, and only if that leaves a target for every other."""
    if warrior.card.kind != MECH:
        return False
    clan, enemies = battle.on_field(warrior.side), battle.enemies_of(warrior)
    idle = sum(each.card.kind == MECH and each.repute.duel is None for each in clan)
    has_spare = sum(each.card.kind == MECH and is_free(each) for each in enemies) > idle
    return has_spare and len(enemies) > len({battle.party_of(each)[0].id for each in clan})


def challenge(battle: BattleState, clan: int, piece: Piece, target: Piece, may_refuse: bool) -> bool:
    """Return whether it is accepted. It is refused only across weight classes, and by challenging another."""
    battle.emit(Challenged(piece.id, target.id))
    is_loath = may_refuse and target.card.size != piece.card.size and task_of(target.order, TaskKind.DECLINE)
    if is_loath and (other := _alternative(battle, clan, target, piece)):
        battle.emit(ChallengeRefused(target.id, piece.id))
        battle.emit(Challenged(target.id, other.id))
        _join(battle, clan, target, other)
        return False
    _join(battle, clan, piece, target)
    return True


def end_duel(battle: BattleState, duel: int | None) -> None:
    for piece in battle.cast:
        if duel is not None and piece.repute.duel == duel and piece.is_in_play:
            mark(piece, duel=None)


def note_move(battle: BattleState, piece: Piece) -> None:
    """Out of sight or range of its opponents, it is excused only if it has come nearer, or could not."""
    if opponents := opponents_of(battle, piece):
        now, before = (min(length(each.hex - spot) for each in opponents) for spot in (piece.hex, piece.set_out_from))
        is_engaged = any(length(e.hex - piece.hex) <= piece.reach and battle.sight(piece, e) for e in opponents)
        piece.is_shirking = not is_engaged and now >= before and piece.mobility.is_mobile


def close_the_turn(battle: BattleState) -> None:
    """A duel ends when one side of it has no one left who can fight."""
    for piece in battle.cast:
        if piece.repute.duel is not None and piece.status != Status.ACTIVE:
            mark(piece, duel=None)
    for piece in battle.cast:
        if piece.repute.duel is not None and all(_is_disabled(each) for each in opponents_of(battle, piece)):
            end_duel(battle, piece.repute.duel)
    duelling = {battle.party_of(piece)[0].id: piece for piece in battle.cast if piece.repute.duel is not None}
    for piece in duelling.values():
        _judge(battle, piece)


def _is_disabled(piece: Piece) -> bool:
    return piece.is_lamed and not piece.firepower(1) and not piece.firepower(piece.reach)


def _judge(battle: BattleState, piece: Piece) -> None:
    """A Point shirks only if all its members do. The penalty is waived only if all its opponents agree."""
    party, was = [each for each in battle.party_of(piece) if each.status == Status.ACTIVE], piece.repute.dezgra
    waivers = [task_of(each.order, TaskKind.WAIVE_DEZGRA) for each in opponents_of(battle, piece)]
    is_shirking = all(each.is_shirking for each in party) and not (waivers and all(waivers))
    points = min(was + 1, VOIDING_DEZGRA) if is_shirking else was - (was > 1)
    is_void = is_shirking and points == VOIDING_DEZGRA
    if points != was or is_void:
        battle.emit(DezgraChanged(piece.id, points, is_void))
        for each in party:
            mark(each, dezgra=points, is_fair_game=each.repute.is_fair_game or is_void)
    if is_void:
        end_duel(battle, piece.repute.duel)


def _join(battle: BattleState, clan: int, piece: Piece, other: Piece) -> None:
    warrior, foe = (piece, other) if piece.side == clan else (other, piece)
    party = battle.party_of(warrior)
    for each in (foe, *party):
        if each.status == Status.ACTIVE:
            mark(each, duel=party[0].id)


def _alternative(battle: BattleState, clan: int, piece: Piece, challenger: Piece) -> Piece | None:
    """Return the target that the piece's order names, or else the nearest."""
    kinds, refused = (MECH,) if piece.side == clan else BOUND, battle.party_of(challenger)
    others = [o for o in battle.enemies_by_range(piece) if o.card.kind in kinds and is_free(o) and o not in refused]
    named = task_of(piece.order, TaskKind.CHALLENGE)
    return next((other for other in others if named and other.id == named.unit), others[0] if others else None)
