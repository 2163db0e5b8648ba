"""This module covers loading, landing, marching and sailing."""

from typing import NamedTuple

from sim.campaigns.assault.cards import FIGHTER
from sim.campaigns.assault.events import Landed
from sim.campaigns.assault.scenario import ATTACKER
from sim.campaigns.assault.state import Force, War
from sim.core.orders import Goal
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.ground.events import Balk, Gait, Mounted, Moved
from sim.ground.rules.paths import FAR, find_way, range_to, spread, traced
from sim.ground.state.grid import Hex, hex_at, length, place_of


class Way(NamedTuple):
    """A way leads to where a force can end its move."""

    spots: list[Hex]
    came_from: dict[Hex, Hex]

    def path_to(self, start: Hex, spot: Hex) -> list[Hex]:
        return traced(self.came_from, spot) if self.came_from else list(dict.fromkeys([start, spot]))


def move_side(war: War, side: int) -> None:
    """Loading comes first, and ships last, so that a transport loads and lands from where it began the turn."""
    forces = [each for each in war.forces if each.side == side and each.status in (Status.ACTIVE, Status.CARRIED)]
    for force in sorted(forces, key=lambda each: (each.order.goal != Goal.MOUNT, each.card.ship is not None)):
        if force.order.goal == Goal.MOUNT:
            _load(war, force, war.forces[force.order.mark])
        elif (goal := _goal_of(war, force)) is not None:
            (_sail if force.card.ship else _land if force.status is Status.CARRIED else _march)(war, force, goal)


def way_of(war: War, force: Force) -> Way:
    campaign_map, enemy = war.scenario.campaign_map, 1 - force.side
    if force.card.ship:
        return Way([force.hex, *campaign_map.around_in_space(force.hex)], {})
    held = {each.hex for each in war.active(enemy)}
    full = {
        each.hex for each in war.active(force.side) if each.hex != force.hex and not war.has_room(each.hex, force.side)
    }
    if force.status is Status.CARRIED:
        below = (spot for spot in campaign_map.steps if campaign_map.zone_over(spot) == force.hex)
        return Way([spot for spot in below if spot not in held and spot not in full], {})
    if force.hex in held or not force.card.move:
        return Way([force.hex], {})
    if force.card.kind == FIGHTER:
        return Way(
            [spot for spot in campaign_map.steps if length(spot - force.hex) <= force.card.move and spot not in full],
            {},
        )
    costs, came_from = spread(campaign_map.steps | dict.fromkeys(held, ()), {force.hex: 0}, force.card.move, None, ())
    beside = (force.hex + step for step, _ in campaign_map.steps[force.hex])
    came_from |= {spot: force.hex for spot in beside if spot not in costs}  # one hex, at any cost
    return Way([spot for spot in (force.hex, *came_from) if spot not in full], came_from)


def nearest_to(war: War, force: Force, spots: list[Hex], goal: Hex) -> Hex | None:
    """Measure by the way that the force would march. It enters no enemy's hex but the goal."""
    campaign_map, held = (
        war.scenario.campaign_map,
        {each.hex for each in war.active(1 - force.side)} - {goal, force.hex},
    )
    is_marching = force.can_hold_ground and force.status is Status.ACTIVE
    way = find_way(campaign_map.steps | dict.fromkeys(held, ()), force.hex, range_to(goal)) if is_marching else {}
    return min(
        (spot for spot in spots if spot not in held),
        key=lambda spot: (spot != goal, way.get(spot, FAR), length(goal - spot), length(spot - force.hex), spot),
        default=None,
    )


def why_cannot_load(war: War, force: Force, ship: Force) -> Balk | None:
    campaign_map = war.scenario.campaign_map
    if force.card.ship or not force.card.move or ship.card.ship is None or not ship.card.ship.berths:
        return Balk.CANNOT_RIDE
    if ship.status is not Status.ACTIVE or ship.hex != (
        force.hex if force.carrier is not None else campaign_map.zone_over(force.hex)
    ):
        return Balk.NOT_OVERHEAD
    if force.status is Status.ACTIVE and war.at(force.hex, 1 - force.side):
        return Balk.ENGAGED
    is_full = sum(each.can_hold_ground for each in war.cargo_of(ship)) >= ship.card.ship.berths
    return Balk.NO_BERTH if is_full and force.can_hold_ground else None


def _goal_of(war: War, force: Force) -> Hex | None:
    order = force.order
    if order.goal == Goal.POINT:
        return hex_at(int(order.x), int(order.y))
    if order.goal == Goal.INTERCEPT and order.mark != NOBODY and war.forces[order.mark].status is Status.ACTIVE:
        return war.forces[order.mark].hex
    if order.goal == Goal.INTERCEPT:
        war.balk(force, Balk.TARGET_GONE)
    return None


def _load(war: War, force: Force, ship: Force) -> None:
    if force.carrier == ship.id:
        return
    if reason := why_cannot_load(war, force, ship):
        war.balk(force, reason)
        return
    force.status, force.carrier, force.hex = Status.CARRIED, ship.id, ship.hex
    war.emit(Mounted(force.id, ship.id))


def _sail(war: War, ship: Force, goal: Hex) -> None:
    """Sent to a hex of the surface, it makes for the zone above."""
    campaign_map = war.scenario.campaign_map
    goal = campaign_map.zone_over(goal) if goal in campaign_map.surface else goal
    spot = min(
        way_of(war, ship).spots,
        key=lambda spot: (campaign_map.turns_between(spot, goal), spot in campaign_map.orbits, spot),
    )
    if spot != ship.hex:
        war.emit(Moved(ship.id, Gait.FLY, (place_of(ship.hex), place_of(spot))))
        for each in (ship, *war.cargo_of(ship)):
            each.hex = spot


def _land(war: War, force: Force, goal: Hex) -> None:
    """Land as near the goal as the force may. Until its transport is in orbit, it only waits."""
    campaign_map, carrier = war.scenario.campaign_map, force.carrier or 0
    if force.hex not in campaign_map.orbits:
        return
    is_below = goal in campaign_map.surface and campaign_map.zone_over(goal) == force.hex
    if not is_below or (spot := nearest_to(war, force, way_of(war, force).spots, goal)) is None:
        war.balk(force, Balk.NOT_OVERHEAD)
        return
    force.status, force.carrier, force.hex = Status.ACTIVE, None, spot
    war.emit(Landed(force.id, carrier, place_of(spot)))
    if force.side == ATTACKER and not war.landed_on:
        war.landed_on = war.turn


def _march(war: War, force: Force, goal: Hex) -> None:
    if goal == force.hex:
        return
    way = way_of(war, force)
    spot = nearest_to(war, force, way.spots, goal) if goal in war.scenario.campaign_map.surface else None
    if spot is None or spot == force.hex:
        is_engaged = bool(war.at(force.hex, 1 - force.side))
        war.balk(force, Balk.CANNOT_MOVE if not force.card.move else Balk.ENGAGED if is_engaged else Balk.NO_WAY_THERE)
        return
    gait = Gait.FLY if force.card.kind == FIGHTER else Gait.WALK
    war.emit(Moved(force.id, gait, tuple(map(place_of, way.path_to(force.hex, spot)))))
    force.hex = spot
