"""This module holds the captain's orders to a campaign's ships."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sim.campaigns.assault.gunnery import why_cannot_bombard
from sim.campaigns.assault.state import Force, War, order_to, strength_of
from sim.core.orders import Fire, Goal
from sim.ground.state.grid import Hex, hex_at

DANGER = 4  # by which a zone is worth less, if the enemy's escorts there are stronger than all of its own


def sail(war: War, side: int, ships: Sequence[Force], needs: Mapping[Hex, float]) -> None:
    """`needs` are the points of troops that each objective could use."""
    campaign_map, zones = war.scenario.campaign_map, Counter[Hex]()
    escorts, foes = (_escorts_near(war, whose) for whose in (side, 1 - side))
    is_stronger = strength_of(escorts) >= strength_of(foes)
    if not is_stronger and any(each.is_escort and each not in escorts for each in war.active(side)):
        # Those that are about to enter orbit wait for the escorts that are still on their way.
        ships = [
            each
            for each in ships
            if each.hex in campaign_map.orbits or campaign_map.turns_between(each.hex, campaign_map.orbits[0]) > 1
        ]
    for spot, need in needs.items():
        zone = campaign_map.zone_over(spot)
        is_guarded = strength_of(each for each in foes if each.hex == zone) > strength_of(escorts)
        zones[zone] += round(need / (DANGER if is_guarded else 1))
    cargoes = _send_transports(war, [each for each in ships if war.cargo_of(each)], zones)
    troops = Counter[Hex]()
    for force in (each for each in war.active(side) if not each.card.ship):
        troops[campaign_map.zone_over(force.hex)] += round(force.strength)
    prey = Counter(each.hex for each in foes if each.hex in campaign_map.orbits and is_stronger)
    endangered = Counter({zone: load for zone, load in cargoes.items() if any(each.hex == zone for each in foes)})
    worth = endangered or cargoes or prey or zones or troops
    guards = Counter[Hex]()
    for ship in (each for each in ships if each.is_escort and worth):
        # They keep together while there is a fleet to be fought.
        zone = max(worth, key=lambda zone: worth[zone] / (1 if foes else 1 + guards[zone]))
        guards[zone] += 1
        order_to(ship, zone)
    for ship in (
        each for each in ships if not (each.is_escort or war.cargo_of(each)) and each.hex in campaign_map.orbits
    ):
        havens = [
            spot
            for spot in campaign_map.around_in_space(ship.hex)
            if spot not in campaign_map.orbits and not war.at(spot, 1 - side)
        ]
        if not is_stronger and havens:
            order_to(ship, havens[0])


def support(war: War, ship: Force, attacked: Sequence[Hex]) -> None:
    """It bombards the strongest enemy below where it is going: one that is to be attacked, or else any that it may."""
    campaign_map, order = war.scenario.campaign_map, ship.order
    zone = hex_at(int(order.x), int(order.y)) if order.goal == Goal.POINT else ship.hex
    below = [
        each for each in war.active(1 - ship.side) if not each.card.ship and campaign_map.zone_over(each.hex) == zone
    ]
    targets = [each for each in below if each.hex in attacked or why_cannot_bombard(war, ship, each.hex) is None]
    if targets and ship.card.ship and ship.card.ship.salvos:
        best = max(targets, key=lambda each: (each.hex in attacked, each.strength))
        order.fire, order.target = Fire.PREFER_TARGET, best.id


def _escorts_near(war: War, side: int) -> list[Force]:
    """Return the escorts that can be in any orbit zone this turn."""
    campaign_map = war.scenario.campaign_map
    return [
        each
        for each in war.active(side)
        if each.is_escort and campaign_map.turns_between(each.hex, campaign_map.orbits[0]) <= 1
    ]


def _send_transports(war: War, loaded: list[Force], needs: Counter[Hex]) -> Counter[Hex]:
    """Send transports where the need is greatest; but with enough of them, the smallest see that no
    zone is left out.
    """
    is_spread, sent = len(loaded) >= 2 * len(needs), Counter[Hex]()
    for ship in sorted(loaded, key=lambda each: strength_of(war.cargo_of(each))) if needs else ():
        unserved = [zone for zone in needs if is_spread and not sent[zone]]
        zone = min(unserved, key=needs.__getitem__, default=max(needs, key=lambda zone: needs[zone] - sent[zone]))
        zone = ship.hex if ship.hex in needs else zone
        sent[zone] += round(strength_of(war.cargo_of(ship)))
        order_to(ship, zone)
    return sent
