"""This module says what a gang fight adds to the captain."""

from sim.core.orders import Goal, Helm, clear_goal
from sim.core.status import Status
from sim.ground.captain import helm
from sim.ground.profiles.gangs import melee
from sim.ground.profiles.gangs.fighter import Fighter
from sim.ground.profiles.gangs.ledger import near, opponents_of
from sim.ground.profiles.gangs.rounds import can_charge
from sim.ground.rules.reach import reach_of
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import length


def steer(battle: BattleState, piece: Fighter) -> None:
    """It stays in a fight, and charges an enemy that it can reach and that it would do more harm with blows."""
    order = piece.order
    if order.helm == Helm.AUTO and piece.status is Status.ACTIVE:
        if opponents_of(battle, piece):
            order.helm = Helm.PLOTTED
            clear_goal(order)
        elif quarry := can_charge(piece) and _worth_charging(battle, piece):
            order.helm, order.goal, order.mark = Helm.GOAL, Goal.CHARGE, quarry.id
    helm.steer(battle, piece)


def _worth_charging(battle: BattleState, piece: Fighter) -> Fighter | None:
    def gain(enemy: Fighter) -> float:
        blows = (
            1.0 if enemy.is_down else melee.expected_of(piece, enemy, True) - melee.expected_of(enemy, piece, False) / 2
        )
        return blows - piece.firepower(max(2, length(enemy.hex - piece.hex)))

    enemies = [each for each in near(battle, piece, 1 - piece.side, piece.card.stats.move + 2) if gain(each) > 0]
    spots = reach_of(battle, piece).gaits if enemies else {}
    return max(
        (each for each in enemies if any(length(each.hex - spot) <= 2 for spot in spots)), key=gain, default=None
    )
