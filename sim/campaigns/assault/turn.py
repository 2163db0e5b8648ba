"""This module holds a turn of a planetary assault."""

from sim.campaigns.assault.clashes import fight_on_the_ground
from sim.campaigns.assault.events import JumpedIn
from sim.campaigns.assault.gunnery import bombard, fight_in_space
from sim.campaigns.assault.movement import move_side
from sim.campaigns.assault.scenario import ATTACKER, DEFENDER
from sim.campaigns.assault.state import War
from sim.campaigns.assault.supply import resupply
from sim.campaigns.assault.victory import settle_control
from sim.core.status import Status


def play_turn(war: War) -> None:
    war.turn += 1
    for side in (ATTACKER, DEFENDER):
        move_side(war, side)
    bombard(war, fight_in_space(war))
    fight_on_the_ground(war)
    settle_control(war)
    for side in (ATTACKER, DEFENDER):
        resupply(war, side)
    if war.landed_on == war.turn:
        _bring_reinforcements(war)


def _bring_reinforcements(war: War) -> None:
    for force in (each for each in war.forces if each.status is Status.WAITING):
        force.status = Status.ACTIVE if force.carrier is None else Status.CARRIED
        if force.carrier is None:
            war.emit(JumpedIn(force.id))
