"""This says where each unit of a campaign stands within its hex or its orbit zone, so that none covers another."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from render.window.assault.atlas import Atlas
from render.window.paint import Pair
from sim.campaigns.assault.places import CampaignMap
from sim.campaigns.assault.state import ForceState
from sim.ground.state.grid import Hex, centre_of

WHOLE = 0.34  # the radius of a counter that has a hex to itself


class Stand(NamedTuple):
    at: Pair
    radius: float


def lay_out(
    campaign_map: CampaignMap, atlas: Atlas, states: Sequence[ForceState], units: Sequence[int]
) -> dict[int, Stand]:
    """In an orbit zone each side has a row, and in a hex they form rings."""
    stacks, stands = defaultdict[tuple[Hex, int], list[int]](list), dict[int, Stand]()
    for unit in units:
        spot = states[unit].hex
        stacks[spot, states[unit].controller if spot in campaign_map.orbits else 0].append(unit)
    for (spot, side), stack in stacks.items():
        places = (
            _row(*atlas.band_of(spot), side, len(stack))
            if spot in campaign_map.orbits
            else _rings(centre_of(spot), len(stack))
        )
        stands |= zip(stack, places, strict=True)
    return stands


def _row(west: float, east: float, level: float, side: int, count: int) -> list[Stand]:
    step = min(2.4 * WHOLE, (east - west) / count)
    first, y = (west + east - step * (count - 1)) / 2, level + (0.42 if side == 0 else -0.42)
    return [Stand((first + step * number, y), step / 2.4) for number in range(count)]


def _rings(centre: Pair, count: int) -> list[Stand]:
    if count == 1:
        return [Stand(centre, WHOLE)]
    inner = 0 if count < 7 else 1 if count < 10 else count // 3
    radius = min(0.25, 0.42 / math.sqrt(count))
    rings = ((count - inner, 0.5 - radius), (inner, 0 if inner == 1 else 0.5 - 3 * radius))
    return [
        Stand(
            (
                centre[0] - reach * math.cos(math.tau * n / members),
                centre[1] + reach * math.sin(math.tau * n / members),
            ),
            radius,
        )
        for members, reach in rings
        for n in range(members)
    ]
