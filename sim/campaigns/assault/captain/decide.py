"""This module holds the captain, for a campaign.

It turns `auto` into plain orders as the turn begins, from where everything then is.
"""

import math
from collections import Counter
from collections.abc import Sequence

import attrs

from sim.campaigns.assault.captain.ships import sail, support
from sim.campaigns.assault.movement import nearest_to, way_of, why_cannot_load
from sim.campaigns.assault.scenario import ATTACKER
from sim.campaigns.assault.state import STACKING, Force, War, order_to, strength_of
from sim.campaigns.assault.victory import turns_ashore
from sim.core.orders import Fire, Goal, Helm
from sim.core.status import Status
from sim.ground.rules.paths import find_way, range_to
from sim.ground.state.grid import Hex, length

GOOD_ODDS, LEAST_ODDS, DESPERATE_ODDS = 2.5, 1.2, 0.8  # that it brings if it can, and below which it does not attack
TOKEN_FORCE = 60  # points, that an empty objective is thought to need
THREAT_RANGE = 3
LAST_TURNS = 4  # in which the attacker strips its garrisons for one more attack
AIRCRAFT = 2  # times their points, for what they are worth against troops


def advise(war: War, side: int) -> None:
    own = [each for each in war.forces if each.side == side and each.status in (Status.ACTIVE, Status.CARRIED)]
    free = [each for each in own if each.order.helm == Helm.AUTO]
    for force in free:
        force.order.helm = Helm.PLOTTED
    marshal = _Marshal(war, side, [f for f in free if f.status is Status.ACTIVE and f.card.counters and f.card.move])
    is_pressed = side == ATTACKER and war.scenario.last_check - turns_ashore(war) <= LAST_TURNS
    marshal.garrison(math.inf if is_pressed else GOOD_ODDS)
    marshal.attack(marshal.objectives(is_held=False), DESPERATE_ODDS if is_pressed or side != ATTACKER else LEAST_ODDS)
    marshal.garrison(math.inf if is_pressed and marshal.objectives(is_held=False) else LEAST_ODDS)
    marshal.attack(sorted({each.hex for each in war.active(1 - side) if not each.card.ship}), GOOD_ODDS)
    marshal.advance()
    needs = marshal.needs()
    _land(war, [each for each in free if each.status is Status.CARRIED], needs)
    sail(war, side, [each for each in free if each.card.ship], needs)
    for force in (each for each in own if each.order.fire == Fire.AUTO):
        force.order.fire = Fire.UNSET
        support(war, force, list(marshal.bound.values()))


def _land(war: War, cargo: list[Force], needs: dict[Hex, float]) -> None:
    """Each formation goes to the objective below that has the least of what it needs."""
    sent = Counter[Hex]()
    for force in sorted(cargo, key=lambda each: (not each.can_hold_ground, -each.strength)):
        if below := [spot for spot in needs if war.scenario.campaign_map.zone_over(spot) == force.hex]:
            goal = min(below, key=lambda spot: sent[spot] / needs[spot])
            sent[goal] += round(force.strength)
            order_to(force, goal)


@attrs.define
class _Marshal:
    war: War
    side: int
    free: list[Force]  # formations on the surface with no task yet
    bound: dict[Force, Hex] = attrs.Factory(dict)  # where each that has one will be

    def objectives(self, is_held: bool) -> list[Hex]:
        pairs = zip(self.war.scenario.settlements, self.war.holders, strict=True)
        return [each.hex for each, holder in pairs if each.is_objective and (holder == self.side) == is_held]

    def needs(self) -> dict[Hex, float]:
        """Return the objectives that are to be taken or are in danger, each with the points that it could use."""
        needs = {spot: GOOD_ODDS * self._defence_of(spot) + TOKEN_FORCE for spot in self.objectives(is_held=False)}
        shortfalls = {spot: self._threat_to(spot) - self._bound_for(spot) for spot in self.objectives(is_held=True)}
        return needs | {spot: short for spot, short in shortfalls.items() if short > 0}

    def garrison(self, odds: float) -> None:
        """The weakest that are there stay, until the enemy could not bring such odds against them."""
        for spot in self.objectives(is_held=True):
            here = [each for each in self.free if each.hex == spot and each.can_hold_ground]
            for force in sorted(here, key=lambda each: each.strength):
                if not self._bound_for(spot) or odds * self._bound_for(spot) < self._threat_to(spot):
                    self._send(force, spot)

    def attack(self, spots: Sequence[Hex], least_odds: float) -> None:
        """Attack the weakest hexes first, each with the strongest formations that can reach it."""
        reach = {force: set(way_of(self.war, force).spots) for force in self.free}
        for spot in sorted(set(spots) - set(self.bound.values()), key=lambda spot: (self._defence_of(spot), spot)):
            party, defence = list[Force](), self._defence_of(spot)
            able = [each for each in self.free if spot in reach[each]]
            for force in sorted(able, key=lambda f: (not f.can_hold_ground, -f.strength if defence else f.strength)):
                has_room = len({*party, *self.war.at(spot, self.side)}) < STACKING
                party += [force] if has_room and (not party or strength_of(party) < GOOD_ODDS * defence) else []
            if party and party[0].can_hold_ground and strength_of(party) >= least_odds * defence:
                for force in party:
                    self._send(force, spot)

    def advance(self) -> None:
        """Advance to the nearest objective that is still in need, or else go aboard to be taken to one.

        Fighters follow.
        """
        war = self.war
        for force in sorted(self.free, key=lambda each: (not each.can_hold_ground, -each.strength)):
            attacked = {spot for spot in self.bound.values() if spot in self.objectives(is_held=False)}
            wanted = [spot for spot in self.needs() if spot not in attacked]
            if not force.can_hold_ground:
                goals = (
                    [] if any(f.can_hold_ground for f in war.at(force.hex, self.side)) else list(self.bound.values())
                )
            else:
                goals = [spot for spot in wanted if self._can_reach(force, spot)]
            if goals:
                self._approach(force, min(goals, key=lambda spot: length(spot - force.hex)))
            elif force.can_hold_ground and set(wanted) & set(self.objectives(is_held=False)):
                self._embark(force)

    def _defence_of(self, spot: Hex) -> float:
        return sum(
            each.strength * (1 if each.can_hold_ground else AIRCRAFT) for each in self.war.at(spot, 1 - self.side)
        )

    def _threat_to(self, spot: Hex) -> float:
        enemies = (each for each in self.war.active(1 - self.side) if each.card.counters and each.card.move)
        near = sorted(each.strength for each in enemies if length(each.hex - spot) <= THREAT_RANGE)
        return sum(near[-STACKING:])

    def _bound_for(self, spot: Hex) -> float:
        return strength_of(force for force, there in self.bound.items() if there == spot)

    def _can_reach(self, force: Force, spot: Hex) -> bool:
        return find_way(self.war.scenario.campaign_map.steps, force.hex, range_to(spot)).get(spot) == 0

    def _embark(self, force: Force) -> None:
        war = self.war
        taken = {each.order.mark for each in war.active(self.side) if each.order.goal == Goal.MOUNT}
        ships = (
            each for each in war.active(self.side) if each.id not in taken and not why_cannot_load(war, force, each)
        )
        if ship := next(ships, None):
            force.order.helm, force.order.goal, force.order.mark = Helm.GOAL, Goal.MOUNT, ship.id

    def _approach(self, force: Force, goal: Hex) -> None:
        """Beside a goal that it cannot enter, it waits."""

        def has_room(spot: Hex) -> bool:
            return (
                len({*self.war.at(spot, self.side), *(f for f, there in self.bound.items() if there == spot)})
                < STACKING
            )

        spots = [
            s for s in way_of(self.war, force).spots if s == force.hex or (has_room(s) and not self._defence_of(s))
        ]
        spot = nearest_to(self.war, force, spots, goal)
        self._send(force, force.hex if spot is None or (spot != goal and length(goal - force.hex) <= 1) else spot)

    def _send(self, force: Force, spot: Hex) -> None:
        self.free.remove(force)
        self.bound[force] = spot
        order_to(force, spot)
