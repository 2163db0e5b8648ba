"""This module holds the state of a planetary assault, and the questions that every rule asks of it."""

from collections.abc import Iterable
from typing import Any, Self

import attrs

from sim.campaigns.assault.cards import FIGHTER, FORTRESS, Card
from sim.campaigns.assault.scenario import AssaultScenario
from sim.core.dice import Dice
from sim.core.events import OPTIONAL, Damaged, Destroyed, Event, Log, SideId, UnitId
from sim.core.knowledge import PUBLIC
from sim.core.orders import Goal, Helm, Order
from sim.core.scenario import Unit
from sim.core.state import Snapshot, UnitState
from sim.core.status import Cause, Status
from sim.ground.events import Balk, Balked
from sim.ground.state.grid import Hex, centre_of, hex_at, length, place_of

STACKING = 6  # formations of a side in a hex, besides a fortress


@attrs.frozen(kw_only=True)
class ForceState(UnitState):
    carrier: UnitId | None = attrs.field(default=None, metadata=OPTIONAL)
    losses: tuple[int, ...] = attrs.field(default=(), metadata=OPTIONAL)  # by counter, unless there are none
    is_supplied: bool = attrs.field(default=True, metadata=OPTIONAL)
    place: str  # in words

    @property
    def hex(self) -> Hex:
        return hex_at(int(self.x), int(self.y))

    @property
    def word(self) -> str:
        return "unsupplied" if self.on_field and not self.is_supplied else super().word

    @property
    def spot(self) -> tuple[float, float]:
        return centre_of(self.hex)

    def range_to(self, other: Self) -> float:
        return length(other.hex - self.hex)

    def details(self, unit: Unit) -> dict[str, Any]:
        figures = {"position": [int(self.x), int(self.y)], "hull": unit.hull, "points": unit.points}
        return figures | {"place": self.place, "supplied": self.is_supplied}


@attrs.frozen(kw_only=True)
class AssaultSnapshot(Snapshot):
    units: tuple[ForceState, ...]
    holders: tuple[SideId, ...] = attrs.field(metadata=PUBLIC)  # by settlement
    landed_on: int = attrs.field(default=0, metadata=OPTIONAL | PUBLIC)  # the turn of the attacker's first landing


@attrs.define(kw_only=True, eq=False)
class Force:
    """A force is a formation, or a group of ships."""

    id: int
    side: int
    card: Card
    status: Status
    hex: Hex
    carrier: int | None
    losses: list[int]
    is_supplied: bool = True
    order: Order = attrs.Factory(Order)
    last_harm: Cause = Cause.FIRE

    @property
    def strength(self) -> float:
        """Return what is left of the force's points."""
        parts = zip(self.card.prices, self.card.steps, self.losses, strict=True)
        return sum(price * (steps - lost) // steps for price, steps, lost in parts)

    @property
    def can_hold_ground(self) -> bool:
        return not self.card.ship and self.card.kind != FIGHTER

    @property
    def is_escort(self) -> bool:
        return self.card.ship is not None and not self.card.ship.berths


def strength_of(forces: Iterable[Force]) -> float:
    return sum(each.strength for each in forces)


def order_to(force: Force, spot: Hex) -> None:
    if spot != force.hex:
        force.order.helm, force.order.goal, (force.order.x, force.order.y) = Helm.GOAL, Goal.POINT, place_of(spot)


@attrs.define(kw_only=True)
class War:
    scenario: AssaultScenario
    forces: list[Force]
    dice: Dice
    log: Log | None
    holders: list[int]
    turn: int = 0
    landed_on: int = 0

    def emit(self, event: Event) -> None:
        if self.log is None:
            self.dice.on_table.clear()
        else:
            self.log.add(event)

    def balk(self, force: Force, reason: Balk) -> None:
        self.emit(Balked(force.id, reason))

    def active(self, side: int) -> list[Force]:
        return [force for force in self.forces if force.side == side and force.status is Status.ACTIVE]

    def at(self, spot: Hex, side: int) -> list[Force]:
        return [
            force for force in self.forces if force.hex == spot and force.side == side and force.status is Status.ACTIVE
        ]

    def cargo_of(self, ship: Force) -> list[Force]:
        return [force for force in self.forces if force.carrier == ship.id]

    def has_room(self, spot: Hex, side: int) -> bool:
        return sum(force.card.kind != FORTRESS for force in self.at(spot, side)) < STACKING

    def wound(self, force: Force, counter: int, steps: int, cause: Cause = Cause.FIRE) -> int:
        """Return the steps that it did lose."""
        steps = min(steps, force.card.steps[counter] - force.losses[counter])
        force.losses[counter] += steps
        force.last_harm = cause if steps else force.last_harm
        return steps

    def report_losses(self, force: Force, steps: int) -> None:
        if steps:
            self.emit(Damaged(force.id, steps, force.last_harm))
        if force.status is Status.ACTIVE and tuple(force.losses) == force.card.steps:
            self.destroy(force, force.last_harm)

    def destroy(self, force: Force, cause: Cause) -> None:
        force.status, force.carrier, force.last_harm = Status.DESTROYED, None, cause
        self.emit(Destroyed(force.id, cause))
        for each in self.cargo_of(force):
            self.destroy(each, Cause.CARRIER)

    def state_of(self, force: Force) -> ForceState:
        x, y = place_of(force.hex)
        return ForceState(
            status=force.status,
            controller=force.side,
            on_field=force.status is Status.ACTIVE,
            x=float(x),
            y=float(y),
            damage=sum(force.losses),
            carrier=force.carrier,
            losses=tuple(force.losses) if any(force.losses) else (),
            is_supplied=force.is_supplied,
            place=self.scenario.name_of(force.hex),
        )
