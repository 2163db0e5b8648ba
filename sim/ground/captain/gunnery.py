"""This module turns `auto` into a plain attack."""

import functools

from sim.core.orders import USUAL_HEAT, Fire, TaskKind, add_task, task_of
from sim.core.rule import NOBODY
from sim.core.scenario import hex_number
from sim.ground.captain.aims import console_for, known_key_units, should_lie_low
from sim.ground.captain.plan import merit_of
from sim.ground.events import Gait
from sim.ground.profile import Attack, Blow
from sim.ground.rules.attacks import is_at_console
from sim.ground.rules.targeting import best_attack, plan, regard_for
from sim.ground.specials.special import Regard
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import STEPS, place_of
from sim.ground.state.piece import Piece

WORTH_DISHONOUR = 2.0  # the damage that it must expect before it will break into a duel


def aim(battle: BattleState, piece: Piece) -> None:
    order = piece.order
    if order.fire != Fire.AUTO:
        return
    order.fire = Fire.UNSET
    if piece.gait is Gait.SPRINT or piece.charging is not None:
        return
    console = console_for(battle, piece)
    if console is not None and is_at_console(piece, console) and not piece.is_withdrawing:
        order.fire = Fire.AT_WILL
        add_task(order, TaskKind.FIRE_HEX, NOBODY, hex_number(*place_of(console)))
    elif should_lie_low(battle, piece) or any(r.counsels_silence(battle, piece) for r in battle.stage.specials):
        order.fire = Fire.HOLD
    elif attack := _best(battle, piece):
        _give(battle, piece, attack)


def _best(battle: BattleState, piece: Piece) -> Attack | None:
    merit = functools.partial(merit_of, battle)
    key_units = known_key_units(battle) if piece.repute.duel is None else ()
    fire = best_attack(battle, piece, (), lambda other: other.id in key_units, merit) if key_units else None
    fire = fire or best_attack(battle, piece, merit=merit)
    regard = regard_for(battle, piece, fire.target) if fire else Regard.LAST_RESORT
    beside = [e for e in list(battle.enemies_within(piece, 1))[: len(STEPS)] if e.hex != piece.hex and not e.is_doomed]
    blows = [plan(battle, piece, other, Blow.MELEE) for other in beside if regard_for(battle, piece, other) <= regard]
    return max((each for each in (fire, *blows) if isinstance(each, Attack)), key=merit, default=None)


def _give(battle: BattleState, piece: Piece, attack: Attack) -> None:
    order = piece.order
    if regard_for(battle, piece, attack.target) is Regard.LAST_RESORT and attack.expected < WORTH_DISHONOUR:
        order.fire = Fire.HOLD
        return
    if attack.blow == Blow.MELEE:
        order.fire = Fire.AT_WILL
        add_task(order, TaskKind.MELEE, attack.target.id, 0)
    elif (overheat := battle.profile.advise_attack(battle, attack)) is None:
        order.fire = Fire.HOLD
        return
    else:
        order.fire, order.target = Fire.AT_TARGET, attack.target.id
        order.heat = overheat if overheat and order.heat == USUAL_HEAT else order.heat
    if not task_of(order, TaskKind.FACE) and not piece.card.is_flying:  # or, replayed, it would turn to this target
        add_task(order, TaskKind.FACE, NOBODY, piece.facing)
