"""This module says whom a piece may attack, and whom it does attack when its order leaves that open."""

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator

from sim.core.orders import Goal, TaskKind
from sim.core.rule import NOBODY
from sim.ground.events import Balk
from sim.ground.profile import Attack, Blow
from sim.ground.specials.blinds import as_known_to
from sim.ground.specials.special import Regard
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length
from sim.ground.state.piece import Piece

TARGETS_WEIGHED = 5  # the nearest that it can attack
PASSES = tuple(itertools.product((Regard.USUAL, Regard.LAST_RESORT), (Blow.WEAPONS, Blow.INDIRECT)))
FAVOURED_PASSES = (Regard.FAVOURED, Blow.WEAPONS), (Regard.FAVOURED, Blow.INDIRECT)


def why_cannot_attack(battle: BattleState, piece: Piece, target: Piece, blow: Blow) -> Balk | None:
    """Say why the scenario's special rules forbid the attack."""
    for special in battle.stage.specials:
        if reason := special.why_cannot_attack(battle, piece, target, blow):
            return reason
    return None


def plan(battle: BattleState, piece: Piece, target: Piece, blow: Blow) -> Attack | Balk:
    if not battle.is_known_enemy(piece, target):
        return Balk.TARGET_GONE
    return why_cannot_attack(battle, piece, target, blow) or battle.profile.plan_attack(battle, piece, target, blow)


def plan_fire(battle: BattleState, piece: Piece, target: Piece) -> Attack | Balk:
    """A piece fires directly if it can see the target, and otherwise indirectly."""
    attack = plan(battle, piece, target, Blow.WEAPONS)
    if attack is Balk.OUT_OF_SIGHT and isinstance(indirect := plan(battle, piece, target, Blow.INDIRECT), Attack):
        return indirect
    return attack


def regard_for(battle: BattleState, piece: Piece, target: Piece) -> Regard:
    for special in battle.stage.specials:
        if (regard := special.regard(battle, piece, target)) is not Regard.USUAL:
            return regard
    return Regard.USUAL


def worth(attack: Attack) -> float:
    """Return the share of what is left of the target that it should take, at the target's points."""
    target = attack.target
    return float(min(attack.expected, target.hull_left) / max(1, target.hull_left) * target.card.points)


def best_attack(
    battle: BattleState,
    piece: Piece,
    ruled_out: Collection[int] = (),
    is_wanted: Callable[[Piece], bool] | None = None,
    merit: Callable[[Attack], float] = worth,
) -> Attack | None:
    """Return the best attack with weapons, as far as the piece's side can tell what is under a blind."""
    if not battle.stage.scale.has_blinds:
        return _best_attack(battle, piece, ruled_out, is_wanted, merit)
    with as_known_to(battle, piece.side):
        chosen = _best_attack(battle, piece, ruled_out, is_wanted, merit)
    if chosen is None:
        return None
    if isinstance(attack := plan_fire(battle, piece, chosen.target), Attack):
        return attack
    return best_attack(battle, piece, {*ruled_out, chosen.target.id}, is_wanted, merit)


def _best_attack(
    battle: BattleState,
    piece: Piece,
    ruled_out: Collection[int],
    is_wanted: Callable[[Piece], bool] | None,
    merit: Callable[[Attack], float],
) -> Attack | None:
    """It wastes no fire on the doomed, and fires indirectly only when it has nothing in sight."""
    targets = (
        (regard_for(battle, piece, other), other)
        for other in _in_reach(battle, piece)
        if not other.is_doomed and other.id not in ruled_out and (is_wanted is None or is_wanted(other))
    )
    passes = PASSES if piece.repute.duel is None else FAVOURED_PASSES + PASSES
    for (wanted, blow), again in zip(passes, itertools.tee(targets, len(passes)), strict=True):
        attacks = _attacks(battle, piece, (other for regard, other in again if regard is wanted), blow)
        if best := max(attacks, key=merit, default=None):
            return best
    return None


def named_target(battle: BattleState, piece: Piece) -> Piece | None:
    """Return the first target in the piece's order that is on the field."""
    order = piece.order
    named = [order.mark if order.goal == Goal.CHARGE else NOBODY, order.target]
    named += [task.unit for task in order.tasks[: order.task_count] if task.kind in (TaskKind.FIRE_ALL, TaskKind.MELEE)]
    return next(
        (battle.pieces[n] for n in named if n != NOBODY and battle.is_known_enemy(piece, battle.pieces[n])), None
    )


def _in_reach(battle: BattleState, piece: Piece) -> Iterator[Piece]:
    """Yield the enemies in reach, nearest first. A flier's range is not that of its hex, so none is left out for it."""
    if not battle.has_fliers:
        return battle.enemies_within(piece, piece.reach)
    here, reach, others = piece.hex, piece.reach, battle.enemies_by_range(piece)
    return (each for each in others if piece.card.is_flying or each.card.is_flying or length(each.hex - here) <= reach)


def _attacks(battle: BattleState, piece: Piece, targets: Iterable[Piece], blow: Blow) -> Iterator[Attack]:
    found = 0
    for target in targets:
        attack = plan(battle, piece, target, blow)
        if isinstance(attack, Attack):
            yield attack
            found += 1
        if found == TARGETS_WEIGHED or attack is Balk.CANNOT_ATTACK:
            return
