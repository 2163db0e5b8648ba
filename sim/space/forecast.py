"""This module covers advice under any naval rule set, found by moving a copy of the battle."""

import functools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol

import attrs

from sim.core.advice import SAME_SPOT, ExpectedDamage, Forecast, Move, Prospect, Spot, end_of
from sim.core.dice import seed_dice
from sim.core.events import Event, emit
from sim.core.names import counted
from sim.core.orders import Fire, Goal, Helm, Order, Task, TaskKind, as_given, clear_order
from sim.core.state import Snapshot
from sim.core.status import Status
from sim.space.colours import is_fighting
from sim.space.craft import Craft, is_due
from sim.space.events import LegFlown, OrderRefused
from sim.space.field import FATAL, Effect, Field
from sim.space.geometry import NEVER, is_within
from sim.space.gravity import pull_on
from sim.space.jump import MAX_SPEED, arrive, why_cannot_jump
from sim.space.obstacles import (
    CHANCE_TO_LOCK,
    dice_for_rubble,
    is_hidden_from,
    is_scoured,
    is_solid,
    is_through_dust,
    time_of_meeting,
)
from sim.space.paths import TICKS, Path, add_leg_to, run_of, start_path
from sim.space.pilotage import chance_of_hitting
from sim.space.sides import is_hostile
from sim.space.terrain import edges_passed, terrain_damage

REHEARSAL_STREAM = 1000  # of dice, which no battle rolls


@attrs.frozen(kw_only=True)
class ForecastRules:
    """A rule set supplies these steps of a forecast.

    Each function takes a battle of the adviser's own, and most a ship in it.
    """

    rehearse: Callable[[Any], None]
    """Play the coming turn as far as the end of movement."""
    flown: Callable[[Any, Any], tuple[list[str], list[str]]]
    """After a rehearsal, this gives the dangers and the costs of a ship's move."""
    shots: Callable[[Any, Any, Any, Sequence[Any]], Iterable[ExpectedDamage]]
    """After a rehearsal, this gives a ship's shots at some others, from the side's contacts."""
    put: Callable[[Any, Move], None]
    """This puts a ship where a move ends."""
    plots: Callable[[Any, Any, Order, Spot | None], Iterable[Move]]
    """This gives the legal moves, cheapest first: to every position, or on every course to one."""
    offers: Callable[[Any, Any, Any], Iterable[Order]]
    minds_terrain: Callable[[Any], bool]
    """Fighters do not."""


class Copy(Protocol):
    battle: Any

    def look(self, side: int) -> Any: ...
    def write_orders(self, orders: Mapping[int, Order]) -> None: ...
    def take_events(self) -> tuple[Event, ...]: ...
    def snapshot(self) -> Snapshot: ...


class NavalAdviser:
    def __init__(self, forecast_rules: ForecastRules, copy: Callable[[], Copy], side: int) -> None:
        self._forecast_rules, self._copy, self._side = forecast_rules, copy, side
        before = copy()
        self._battle, self._contacts = before.battle, before.look(side)
        self._own = [each.id for each in self._contacts if each.present and each.controller == side]
        self._bring_in_arrivals(self._battle)

    def forecast(self, orders: Mapping[int, Order]) -> dict[int, Forecast]:
        match, given = self._rehearsal(orders)
        battle, events, states = match.battle, match.take_events(), match.snapshot().units
        return {
            unit: Forecast(
                order=order,
                move=self._flown(battle, battle.ships[unit], order, events),
                state=states[unit],
                refusals=tuple(each for each in events if isinstance(each, OrderRefused) and each.ship == unit),
                shots=self._shots(battle, battle.ships[unit], battle.ships),
                blocked=self._blocked(battle, battle.ships[unit]),
            )
            for unit, order in given.items()
        }

    def moves(self, unit: int, order: Order) -> list[Move]:
        return self._cheapest(unit, order, None, lambda move: (end_of(move), move.course, move.speed))

    def finishes(self, unit: int, order: Order, spot: Spot) -> list[Move]:
        return sorted(self._cheapest(unit, order, spot, lambda move: move.course), key=lambda move: move.course)

    def offers(self, unit: int) -> list[Order]:
        battle, ship = self._battle, self._battle.ships[unit]
        offers = [Order(helm=Helm.PLOTTED)]
        if ship.on_field and not ship.is_fighter_group:
            offers.append(Order(helm=Helm.GOAL, withdraw=True))
        if ship.on_field and battle.field.has_jump_point and ship.has_jump_drive and ship.status != Status.STRUCK:
            offers.append(Order(jump=True))
        offers += self._forecast_rules.offers(battle, ship, self._contacts)
        if is_fighting(ship):
            offers += [Order(fire=Fire.AT_WILL), Order(fire=Fire.HOLD)]
            if any(each.status == Status.STRUCK and each.is_hostile for each in self._contacts):
                offers.append(Order(helm=Helm.GOAL, goal=Goal.PRIZE))
            if not all(each.is_identified for each in self._contacts if each.present):
                offers.append(Order(tasks=[Task(TaskKind.SCAN)], task_count=1))
        return offers

    def assumed(self) -> dict[int, Move]:
        others = (each for each in self._battle.ships if each.on_field and each.id not in self._own)
        ends = ((was, self._rehearsed.ships[was.id]) for was in others)
        return {
            was.id: Move(order=Order(), path=((was.x, was.y), (now.x, now.y)), course=now.course, speed=now.speed)
            for was, now in ends
            if (was.x, was.y) != (now.x, now.y)
        }

    def prospect(self, unit: int, move: Move) -> Prospect:
        battle = self._rehearsed
        ship = battle.ships[unit]
        self._forecast_rules.put(ship, move)
        enemies = [each for each in battle.ships if is_hostile(battle.sides, ship.side, each.side)]
        threats = {enemy.id: shot.damage for enemy in enemies for shot in self._shots(battle, enemy, [ship])}
        return Prospect(self._shots(battle, ship, enemies), threats)

    @functools.cached_property
    def _rehearsed(self) -> Any:
        return self._rehearsal({})[0].battle

    def _rehearsal(self, orders: Mapping[int, Order]) -> tuple[Copy, dict[int, Order]]:
        """Return a copy that has been played to the end of movement, and the side's orders in it."""
        match = self._copy()
        battle = match.battle
        match.write_orders(orders)
        given = {unit: as_given(battle.orders[unit]) for unit in self._own}
        for ship in battle.ships:
            if ship.id not in given:
                clear_order(battle.orders[ship.id])
        self._bring_in_arrivals(battle)
        self._forecast_rules.rehearse(battle._replace(field=attrs.evolve(battle.field, does_harm=False)))
        for unit in given:
            _vet_jump(battle, battle.ships[unit])
        return match, given

    def _bring_in_arrivals(self, battle: Any) -> None:
        """Bring in the side's own arrivals, unharmed. From here on the copy has other dice than the battle."""
        seed_dice(battle.dice, 0, REHEARSAL_STREAM)
        for ship in battle.ships:
            if ship.side == self._side and is_due(ship, battle.result.turn + 1):
                arrive(battle, ship)

    def _cheapest(self, unit: int, order: Order, spot: Spot | None, key: Callable[[Move], object]) -> list[Move]:
        ship = self._battle.ships[unit]
        found: dict[object, Move] = {}
        for move in self._forecast_rules.plots(self._battle, ship, order, spot) if ship.on_field else ():
            if spot is None or is_same_spot(move.path[-1], spot):
                found.setdefault(key(move), move)
        return [self._with_terrain(ship, move) for move in found.values()]

    def _flown(self, battle: Any, ship: Craft, order: Order, events: Sequence[Event]) -> Move | None:
        legs = [event for event in events if isinstance(event, LegFlown) and event.ship == ship.id]
        if not legs and not ship.on_field:
            return None
        dangers, costs = self._forecast_rules.flown(battle, ship)
        if order.jump and ship.speed > MAX_SPEED and not why_cannot_jump(battle.field, ship)[0]:
            dangers.append(f"is destroyed by jumping at a speed above {MAX_SPEED}")
        path = (*((leg.x, leg.y) for leg in legs), (ship.x, ship.y))
        move = Move(
            order=order, path=path, course=ship.course, speed=ship.speed, dangers=tuple(dangers), costs=tuple(costs)
        )
        return self._with_terrain(ship, move)

    def _with_terrain(self, ship: Craft, move: Move) -> Move:
        field, turn, path = self._battle.field, self._battle.result.turn + 1, _path_through(move.path)
        dangers, costs = [*_corona(field, move)], list[str]()
        if self._forecast_rules.minds_terrain(ship):
            dangers += _obstacles(field, turn, path, ship.thrust)
            costs += ["is pulled by gravity"] * (pull_on(field, path, run_of(path))[0] > 0)
            dangers += ["leaves the table"] * (not field.map_size.columns and edges_passed(field, path.x, path.y) > 0)
        return (
            attrs.evolve(move, dangers=(*dangers, *move.dangers), costs=(*move.costs, *costs))
            if dangers or costs
            else move
        )

    def _blocked(self, battle: Any, ship: Craft) -> tuple[int, ...]:
        enemies = (
            each for each in battle.ships if is_hostile(battle.sides, ship.side, each.side) and is_fighting(each)
        )
        near = (each for each in enemies if is_fighting(ship) and is_within(ship, each, ship.reach))
        return tuple(each.id for each in near if not each.is_fighter_group and is_hidden_from(battle, ship, each))

    def _shots(self, battle: Any, ship: Craft, targets: Sequence[Craft]) -> tuple[ExpectedDamage, ...]:
        shots = self._forecast_rules.shots(battle, ship, self._contacts, targets) if is_fighting(ship) else ()
        found = []
        for shot in (shot for shot in shots if shot.damage > 0):
            in_dust = is_through_dust(battle.field, battle.result.turn, ship, battle.ships[shot.target])
            lock = CHANCE_TO_LOCK if in_dust else 1
            found.append(ExpectedDamage(shot.target, shot.distance, lock * shot.damage, lock * shot.chance))
        return tuple(sorted(found, key=lambda shot: -shot.damage))


def is_same_spot(a: Spot, b: Spot) -> bool:
    return round(math.dist(a, b), SAME_SPOT) == 0


def _vet_jump(battle: Any, ship: Craft) -> None:
    barred, reason = why_cannot_jump(battle.field, ship)
    if barred and ship.on_field and battle.orders[ship.id].jump:
        emit(battle.log, OrderRefused(ship.id, reason))


def _path_through(spots: Sequence[Spot]) -> Path:
    path = Path()
    start_path(path, *spots[0])
    for number, (x, y) in enumerate(spots[1:], 1):
        add_leg_to(path, 12, x - path.x, y - path.y, number * TICKS // (len(spots) - 1))
    return path


def _corona(field: Field, move: Move) -> Iterator[str]:
    if damage := terrain_damage(field, *move.path[-1]):
        yield "is destroyed by the corona" if damage == FATAL else f"takes {damage} from the corona"


def _obstacles(field: Field, turn: int, path: Path, thrust: int) -> Iterator[str]:
    for body in (each for each in field.regions if is_solid(each) and time_of_meeting(each, turn, path) != NEVER):
        chance = chance_of_hitting(path, thrust) if body.effect == Effect.ASTEROID else 1
        name = body.name or ("an asteroid" if body.effect == Effect.ASTEROID else f"the {body.effect.word}")
        if chance:
            yield f"is destroyed by {name}" if chance == 1 else f"hits {name} {counted(round(6 * chance), 'time')} in 6"
    if dice := dice_for_rubble(field, turn, path):
        yield f"takes {dice}d6 from an asteroid field"
    if is_scoured(field, turn, path):
        yield "takes a beam die from the dust"
