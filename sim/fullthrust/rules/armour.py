"""This module says how much of a hit a ship's armour stops.

Layers are numbered from the innermost. The boxes are crossed off at once, and what gets through waits to land.
"""

from sim.core.rule import rule
from sim.fullthrust.rules.rows import Piercing
from sim.fullthrust.state.ship import Ship

THE_HULL = -1


@rule
def outer_layer(ship: Ship) -> int:
    """Return the outermost layer that has a box left, or THE_HULL."""
    layer = ship.layer_count - 1
    while layer > THE_HULL and ship.layers[layer] == 0:
        layer -= 1
    return layer


@rule
def absorb(ship: Ship, points: int, first_layer: int, most_each: int) -> None:
    for layer in range(first_layer, THE_HULL, -1):
        stopped = min(points, most_each, ship.layers[layer])
        ship.layers[layer] -= stopped
        ship.stopped, points = ship.stopped + stopped, points - stopped
    ship.incoming += points


@rule
def take_hit(ship: Ship, points: int, layer: int, piercing: Piercing) -> None:
    inner = points // 2 if piercing == Piercing.SEMI else 0
    absorb(ship, inner, layer - 1, inner)
    absorb(ship, points - inner, layer, 1 if piercing == Piercing.FULL else points)
