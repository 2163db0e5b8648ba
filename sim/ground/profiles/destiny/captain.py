"""This module says what Destiny adds to the captain."""

from sim.core.orders import Fire, Goal, Helm, TaskKind, add_task, clear_goal, task_of
from sim.core.rule import NOBODY
from sim.core.scenario import hex_number
from sim.ground.captain import gunnery, helm
from sim.ground.profiles.destiny import combat, objectives
from sim.ground.profiles.destiny.machine import SPOILS_AIM_AT, Machine
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import direction_of, hex_at, length


def steer(battle: BattleState, piece: Machine) -> None:
    """It picks up loot that it stands on, and faces a token that it has come to raid."""
    order, is_auto = piece.order, piece.order.helm == Helm.AUTO
    if is_auto and objectives.loot_under(battle, piece):
        order.helm = Helm.PLOTTED
        clear_goal(order)
        add_task(order, TaskKind.PICK_UP, NOBODY, 0)
    helm.steer(battle, piece)
    spot = hex_at(int(order.x), int(order.y)) if order.goal == Goal.POINT else piece.hex
    beside = [each for each in objectives.raids_for(battle, piece) if length(each.hex - spot) == 1]
    if is_auto and beside and not task_of(order, TaskKind.FACE):
        add_task(order, TaskKind.FACE, NOBODY, direction_of(beside[0].hex - spot))


def aim(battle: BattleState, piece: Machine) -> None:
    """It raids whenever that is likely to score."""
    odds = {each: combat.expected_from_raid(battle, piece, each) for each in objectives.raids_for(battle, piece)}
    token = max(odds, key=odds.__getitem__, default=None)
    if piece.order.fire == Fire.AUTO and token and odds[token] >= objectives.RAID_DAMAGE - 1:
        piece.order.fire = Fire.AT_WILL
        add_task(piece.order, TaskKind.FIRE_HEX, NOBODY, hex_number(*token.place))
    gunnery.aim(battle, piece)


def advise_attack(battle: BattleState, attack: combat.Volley) -> int:
    """It runs hot enough to spoil its aim only against a target that is nearly done for."""
    return SPOILS_AIM_AT * (attack.target.hull_left < attack.target.card.hull / 2)
