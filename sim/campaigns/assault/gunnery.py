"""This module covers fleet actions and orbital bombardment, on the counters' results table."""

from collections import Counter

from sim.campaigns.assault.events import BroadsideRolled, SalvoRolled
from sim.campaigns.assault.scenario import ATTACKER
from sim.campaigns.assault.state import Force, War
from sim.core.dice import roll, roll_2d6
from sim.core.orders import Fire, TaskKind, task_of
from sim.core.rule import NOBODY
from sim.core.scenario import hex_in
from sim.core.status import Status
from sim.ground.events import Balk
from sim.ground.profiles.counters.counter import BARRAGE, STEPS
from sim.ground.profiles.counters.results import result_of, within_table
from sim.ground.state.grid import Hex, hex_at, length

ROUNDS = 3  # of a fleet action, in a turn


def fight_in_space(war: War) -> set[Hex]:
    """Fight wherever both sides have ships. A round's fire is simultaneous. Return those places."""
    places = {each.hex for each in war.active(ATTACKER) if each.card.ship and war.at(each.hex, 1 - ATTACKER)}
    for spot in sorted(places):
        for _ in range(ROUNDS):
            ships, lost = [*war.at(spot, 0), *war.at(spot, 1)], Counter[Force]()
            columns = {ship: _attack_of(ship) for ship in ships if ship.order.fire != Fire.HOLD}
            for ship, attack in columns.items():
                if (target := _target_for(war, ship)) is not None and target.card.ship:
                    column = within_table(attack - target.card.ship.defence + ship.card.edge - target.card.edge)
                    steps, _ = result_of(column, roll_2d6(war.dice))
                    war.emit(BroadsideRolled(ship.id, target.id, column, steps))
                    lost[target] += war.wound(target, 0, steps)
            for ship, steps in lost.items():
                war.report_losses(ship, steps)
    return places


def bombard(war: War, embattled: set[Hex]) -> None:
    """Ships bombard only by order, and not from the midst of a fleet action."""
    for ship in (each for each in war.forces if each.status is Status.ACTIVE and each.card.ship):
        if (spot := _aim_of(war, ship)) is None:
            continue
        reason = Balk.ENGAGED if ship.hex in embattled else why_cannot_bombard(war, ship, spot)
        if reason and ship.order.fire != Fire.PREFER_TARGET:
            war.balk(ship, reason)
        for _ in range(ship.card.ship.salvos if ship.card.ship and not reason else 0):
            _salvo(war, ship, spot)


def refusal_to_bombard(war: War, force: Force) -> Balk | None:
    """Say why a force cannot bombard as its present order says."""
    spot = _aim_of(war, force) if force.card.ship and force.order.fire != Fire.PREFER_TARGET else None
    return None if spot is None else why_cannot_bombard(war, force, spot)


def why_cannot_bombard(war: War, ship: Force, spot: Hex) -> Balk | None:
    campaign_map, rules = war.scenario.campaign_map, war.scenario.rules
    if not (ship.card.ship and ship.card.ship.salvos):
        return Balk.CANNOT_ATTACK
    if spot not in campaign_map.surface or campaign_map.zone_over(spot) != ship.hex:
        return Balk.OUT_OF_RANGE
    if ship.side in rules.spare_settlements and any(each.hex == spot for each in war.scenario.settlements):
        return Balk.SETTLEMENT_SPARED
    observers = (each for each in war.active(ship.side) if each.can_hold_ground and length(each.hex - spot) <= 1)
    return Balk.NO_OBSERVER if ship.side in rules.need_observers and not any(observers) else None


def _attack_of(ship: Force) -> int:
    return -(-ship.card.ship.attack * (STEPS - ship.losses[0]) // STEPS) if ship.card.ship else 0


def _named_by(war: War, ship: Force) -> list[Force]:
    order = ship.order
    units = [order.target, *(task.unit for task in order.tasks[: order.task_count] if task.kind == TaskKind.FIRE_ALL)]
    return [war.forces[unit] for unit in units if unit != NOBODY and war.forces[unit].status is Status.ACTIVE]


def _target_for(war: War, ship: Force) -> Force | None:
    """Escorts screen transports. Unless told otherwise it takes the fullest, and then the nearest to sinking."""
    enemies = war.at(ship.hex, 1 - ship.side)
    enemies = [each for each in enemies if each.is_escort] or enemies
    afloat = [each for each in enemies if each.losses[0] < STEPS]
    usual = max(afloat, key=lambda each: (len(war.cargo_of(each)), each.losses[0], each.strength), default=None)
    return next((each for each in _named_by(war, ship) if each in afloat), usual)


def _aim_of(war: War, ship: Force) -> Hex | None:
    if task := task_of(ship.order, TaskKind.FIRE_HEX):
        return hex_at(*hex_in(task.number))
    return next((each.hex for each in _named_by(war, ship) if not each.card.ship), None)


def _salvo(war: War, ship: Force, spot: Hex) -> None:
    """It falls on one of the enemy's counters there, at random."""
    counters = [
        (force, number)
        for force in war.at(spot, 1 - ship.side)
        for number, steps in enumerate(force.card.steps)
        if force.losses[number] < steps
    ]
    if counters:
        force, number = counters[roll(war.dice, len(counters)) - 1]
        card = force.card.counters[number]
        column = within_table(BARRAGE - card.defence + ship.card.edge - card.edge)
        steps, _ = result_of(column, roll_2d6(war.dice))
        war.emit(SalvoRolled(ship.id, force.id, column, steps))
        war.report_losses(force, war.wound(force, number, steps))
