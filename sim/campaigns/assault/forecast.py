"""This module covers advice in a campaign, found by moving a side's forces in a copy while its enemies stand."""

from collections.abc import Callable, Mapping

from sim.campaigns.assault.gunnery import refusal_to_bombard, why_cannot_bombard
from sim.campaigns.assault.movement import move_side, way_of, why_cannot_load
from sim.campaigns.assault.state import Force, War
from sim.core.advice import Forecast, Move, Prospect, Spot
from sim.core.orders import Fire, Goal, Helm, Order, as_given
from sim.core.status import Status
from sim.ground.events import Balked, Moved
from sim.ground.state.grid import Hex, centre_of, hex_at, place_of


class AssaultAdviser:
    def __init__(self, rehearsal: Callable[[Mapping[int, Order]], War], side: int) -> None:
        self._rehearsal, self._side, self._war = rehearsal, side, rehearsal({})

    def forecast(self, orders: Mapping[int, Order]) -> dict[int, Forecast]:
        war, forecasts = self._rehearsal(orders), {}
        move_side(war, self._side)
        events = war.log.take() if war.log else ()
        paths = {each.unit: [hex_at(*place) for place in each.path] for each in events if isinstance(each, Moved)}
        for was, force in zip(self._war.forces, war.forces, strict=True):
            if was.side == self._side and was.status in (Status.ACTIVE, Status.CARRIED):
                order, path = as_given(force.order), paths.get(force.id, list(dict.fromkeys([was.hex, force.hex])))
                refusals = [each for each in events if isinstance(each, Balked) and each.unit == force.id]
                refusals += [Balked(force.id, reason)] if (reason := refusal_to_bombard(war, force)) else []
                move = self._move(force, order, path) if force.status is Status.ACTIVE else None
                forecasts[force.id] = Forecast(
                    order=order, move=move, state=war.state_of(force), refusals=tuple(refusals), shots=()
                )
        return forecasts

    def moves(self, unit: int, order: Order) -> list[Move]:
        force = self._war.forces[unit]
        way = way_of(self._war, force)
        return [self._move(force, _order_for(force, spot), way.path_to(force.hex, spot)) for spot in way.spots]

    def finishes(self, unit: int, order: Order, spot: Spot) -> list[Move]:
        return []

    def offers(self, unit: int) -> list[Order]:
        war, force = self._war, self._war.forces[unit]
        ships = [
            each
            for each in war.active(force.side)
            if each.id != force.carrier and not why_cannot_load(war, force, each)
        ]
        enemies = war.active(1 - force.side) if force.card.ship else []
        targets = [each for each in enemies if each.hex == force.hex or not why_cannot_bombard(war, force, each.hex)]
        return [
            Order(helm=Helm.PLOTTED),
            Order(fire=Fire.HOLD),
            *(Order(helm=Helm.GOAL, goal=Goal.MOUNT, mark=ship.id) for ship in ships),
            *(Order(fire=Fire.AT_TARGET, target=each.id) for each in targets),
        ]

    def assumed(self) -> dict[int, Move]:
        return {}

    def prospect(self, unit: int, move: Move) -> Prospect:
        return Prospect()

    def _move(self, force: Force, order: Order, path: list[Hex]) -> Move:
        fight = "fleet action" if force.card.ship else "clash"
        costs = (f"meets the enemy, in a {fight}",) if self._war.at(path[-1], 1 - force.side) else ()
        return Move(order=order, path=tuple(map(centre_of, path)), course=12, speed=len(path) - 1, costs=costs)


def _order_for(force: Force, spot: Hex) -> Order:
    x, y = place_of(spot)
    return Order(helm=Helm.PLOTTED) if spot == force.hex else Order(helm=Helm.GOAL, goal=Goal.POINT, x=x, y=y)
