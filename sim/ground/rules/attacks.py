"""This module carries out one piece's attack."""

from collections.abc import Collection

from sim.core.orders import Fire, Task, TaskKind, directs_fire, task_of
from sim.core.rule import NOBODY
from sim.core.scenario import hex_in
from sim.ground.events import Balk, Gait, StructureHit
from sim.ground.profile import Attack, Blow
from sim.ground.rules.targeting import best_attack, plan, plan_fire
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, length, place_of
from sim.ground.state.piece import Piece
from sim.ground.state.terrain import Terrain


def take_attack(battle: BattleState, piece: Piece) -> None:
    """A clause that proves impossible is reported, and the piece fires at its best target instead."""
    if piece.has_declared:
        return
    battle.aim(battle, piece)
    order, piece.has_declared = piece.order, True
    for task in order.tasks[: order.task_count]:
        if task.kind == TaskKind.CHALLENGE:
            _call_out(battle, piece, battle.pieces[task.unit])
    for special in battle.stage.specials:
        special.before_attack(battle, piece)
    if order.fire == Fire.HOLD and piece.charging is None:
        return
    if piece.gait == Gait.SPRINT:
        if order.fire == Fire.AT_TARGET or directs_fire(order):
            battle.balk(piece, Balk.SPRINTED)
        return
    if (on_hex := task_of(order, TaskKind.FIRE_HEX)) and _attack_hex(battle, piece, on_hex):
        return
    refusers: set[int] = set()
    while (attack := _chosen(battle, piece, refusers)) and not make_attack(battle, attack):
        refusers.add(attack.target.id)


def make_attack(battle: BattleState, attack: Attack) -> bool:
    """Return False if it was a challenge, and that was refused."""
    battle.reveal(attack.attacker)
    if not all(special.declare(battle, attack) for special in battle.stage.specials):
        return False
    attack.attacker.target, attack.target.attacked_on = attack.target.id, battle.turn
    battle.attacked_sides.add(attack.target.side)
    battle.profile.resolve(battle, attack)
    return True


def hit_structure(battle: BattleState, piece: Piece, number: int, points: int) -> None:
    structure = battle.stage.structures[number]
    points = min(points, structure.strength - battle.structure_damage[number])
    battle.structure_damage[number] += points
    battle.emit(StructureHit(piece.id, place_of(structure.hex), points))


def is_at_console(piece: Piece, console: int) -> bool:
    """It began the turn beside that hex, and has not moved."""
    return piece.hex == piece.set_out_from and piece.gait == Gait.STILL and length(console - piece.hex) == 1


def _call_out(battle: BattleState, piece: Piece, target: Piece) -> None:
    """A challenge by order needs sight of the enemy, but not a shot."""
    if piece.repute.duel is not None and target.repute.duel == piece.repute.duel:
        return
    if not battle.is_known_enemy(piece, target) or not battle.sight(piece, target):
        battle.balk(piece, Balk.OUT_OF_SIGHT)
    elif code := next((rule for rule in battle.stage.specials if rule.allows_challenge(battle, piece, target)), None):
        battle.reveal(piece)
        code.challenge(battle, piece, target)
    else:
        battle.balk(piece, Balk.NO_CHALLENGE)


def _chosen(battle: BattleState, piece: Piece, ruled_out: Collection[int]) -> Attack | None:
    order, tasks = piece.order, piece.order.tasks[: piece.order.task_count]
    wishes = [Task(TaskKind.FIRE_ALL, unit=order.target)] if order.target != NOBODY else []
    wishes += [task for task in tasks if task.kind in (TaskKind.FIRE_ALL, TaskKind.MELEE)]
    if piece.charging is not None and piece.charging not in ruled_out:
        blow = Blow.DEATH_FROM_ABOVE if piece.gait == Gait.JUMP else Blow.CHARGE
        if isinstance(charge := plan(battle, piece, battle.pieces[piece.charging], blow), Attack):
            return charge
        battle.balk(piece, charge)
    for wish in (wish for wish in wishes if wish.unit not in ruled_out):
        attack = _wished(battle, piece, wish, ruled_out)
        if isinstance(attack, Attack):
            return attack
        if attack and len(wishes) == 1 and order.fire != Fire.PREFER_TARGET:
            battle.balk(piece, attack)
    return None if order.fire == Fire.HOLD else best_attack(battle, piece, ruled_out)


def _wished(battle: BattleState, piece: Piece, wish: Task, ruled_out: Collection[int]) -> Attack | Balk | None:
    if wish.kind == TaskKind.MELEE:
        return plan(battle, piece, battle.pieces[wish.unit], Blow.MELEE)
    if wish.unit != NOBODY:
        return plan_fire(battle, piece, battle.pieces[wish.unit])
    if wish.target_kind != NOBODY:
        kind = list(battle.profile.kinds)[wish.target_kind]
        return best_attack(battle, piece, ruled_out, lambda other: other.card.kind == kind)
    others = (other for other in battle.enemies_by_range(piece) if other.id not in ruled_out and not other.is_doomed)
    return next((attack for other in others if isinstance(attack := plan_fire(battle, piece, other), Attack)), None)


def _attack_hex(battle: BattleState, piece: Piece, task: Task) -> bool:
    spot = battle.board.find(*hex_in(task.number))
    battle.reveal(piece)
    reason = Balk.NOTHING_THERE if spot is None else _bar_or_attack(battle, piece, spot)
    if reason:
        battle.balk(piece, reason)
    return reason is None


def _bar_or_attack(battle: BattleState, piece: Piece, spot: Hex) -> Balk | None:
    number = battle.structure_at(spot)
    structure = None if number is None else battle.stage.structures[number]
    if structure and structure.spared_by == piece.side:
        return Balk.STRUCTURE_SPARED
    if piece.is_withdrawing:
        return Balk.WITHDRAWING
    if number is None or structure is None or structure.terrain != Terrain.CONSOLE:
        return battle.profile.demolish(battle, piece, spot)
    if not is_at_console(piece, spot):
        return Balk.NOT_AT_THE_CONSOLE
    hit_structure(battle, piece, number, structure.strength)
    return None
