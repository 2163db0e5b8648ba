"""This module covers supply. A clash uses up a formation's, and a convoy or a base makes it good."""

from collections.abc import Callable, Iterator

from sim.campaigns.assault.events import ConvoySent
from sim.campaigns.assault.scenario import Site
from sim.campaigns.assault.state import War, strength_of
from sim.ground.state.grid import Hex, length, place_of

CONVOY_RANGE = 6  # hexes from a city


def resupply(war: War, side: int) -> None:
    """Each convoy goes to the hex with most strength in want, where there is no enemy."""
    for base in _held(war, side, Site.BASE):
        _deliver(war, side, base, base)
    left = war.scenario.rules.convoy_limits.get(side, len(war.forces) + len(war.holders))
    for source, reaches in _sources(war, side):
        wants = {each.hex: _want(war, side, each.hex) for each in war.active(side) if not each.is_supplied}
        spot = max(filter(reaches, sorted(wants)), key=wants.__getitem__, default=None)
        if left and spot is not None:
            left -= _deliver(war, side, source, spot)


def _sources(war: War, side: int) -> Iterator[tuple[Hex, Callable[[Hex], bool]]]:
    campaign_map = war.scenario.campaign_map
    for city in _held(war, side, Site.CITY):
        yield city, {spot for spot in campaign_map.surface if length(spot - city) <= CONVOY_RANGE}.__contains__
    for ship in war.active(side):
        if ship.card.ship and ship.card.ship.has_stores and ship.hex in campaign_map.orbits:
            yield (
                ship.hex,
                {spot for spot in campaign_map.surface if campaign_map.zone_over(spot) == ship.hex}.__contains__,
            )


def _held(war: War, side: int, site: Site) -> list[Hex]:
    pairs = zip(war.scenario.settlements, war.holders, strict=True)
    return [each.hex for each, holder in pairs if holder == side and each.site == site]


def _want(war: War, side: int, spot: Hex) -> float:
    return 0 if war.at(spot, 1 - side) else strength_of(each for each in war.at(spot, side) if not each.is_supplied)


def _deliver(war: War, side: int, source: Hex, spot: Hex) -> bool:
    if not _want(war, side, spot):
        return False
    for force in war.at(spot, side):
        force.is_supplied = True
    war.emit(ConvoySent(side, place_of(source), place_of(spot)))
    return True
