"""This module holds a planetary assault behind the common protocol."""

from collections.abc import Mapping, Sequence
from typing import Self

from sim.campaigns.assault import victory
from sim.campaigns.assault.captain.decide import advise
from sim.campaigns.assault.forecast import AssaultAdviser
from sim.campaigns.assault.loading.corrections import correct, survivor
from sim.campaigns.assault.loading.scenario import read_assault
from sim.campaigns.assault.scenario import DEFENDER, AssaultScenario
from sim.campaigns.assault.state import AssaultSnapshot, Force, ForceState, War
from sim.campaigns.assault.turn import play_turn
from sim.core.dice import RULES_STREAM, Dice, seed_dice
from sim.core.events import Event, Log
from sim.core.game import Command, Game
from sim.core.observation import NO_DICE, Lens, unchanged
from sim.core.orders import Order, as_given
from sim.core.scripts import Script
from sim.core.status import Status
from sim.core.tactics import Tactic
from sim.core.victory import Outcome
from sim.core.view import ObjectiveView, TerrainView, UnitView
from sim.ground.ordering import Contact, Staff, contact_at
from sim.ground.state.grid import place_of


class AssaultMatch:
    achieved = 0

    def __init__(self, scenario: AssaultScenario, command: Command, keeps_events: bool) -> None:
        forces = [_force_of(scenario, unit) for unit in range(len(scenario.units))]
        dice, holders = Dice(), [DEFENDER] * len(scenario.settlements)
        self.war = War(
            scenario=scenario, forces=forces, dice=dice, log=Log(dice) if keeps_events else None, holders=holders
        )
        self.staff = Staff(command, len(forces))

    @classmethod
    def start(cls, scenario: AssaultScenario, command: Command, seed: int, keeps_events: bool) -> Self:
        match = cls(scenario, command, keeps_events)
        seed_dice(match.war.dice, seed, RULES_STREAM)
        return match

    @classmethod
    def resume(cls, scenario: AssaultScenario, command: Command, snapshot: AssaultSnapshot) -> Self:
        """Raise ValueError if the rules could not go on from the snapshot."""
        match = cls(scenario, command, keeps_events=True)
        war = match.war
        if len(snapshot.holders) != len(war.holders):
            raise ValueError("a settlement is missing from it")
        war.dice.a, war.dice.b, war.dice.c, war.dice.counter = snapshot.dice
        war.turn, war.landed_on, war.holders = snapshot.turn, snapshot.landed_on, list(snapshot.holders)
        for force, state in zip(war.forces, snapshot.units, strict=True):
            force.status, force.hex, force.carrier = state.status, state.hex, state.carrier
            force.losses, force.is_supplied = list(state.losses) or force.losses, state.is_supplied
            _check(scenario, force, state)
        return match

    @classmethod
    def advise(
        cls, scenario: AssaultScenario, command: Command, snapshot: AssaultSnapshot, side: int
    ) -> AssaultAdviser:
        def rehearsal(orders: Mapping[int, Order]) -> War:
            match = cls.resume(scenario, command, snapshot)
            match.write_orders(orders)
            return match.war

        return AssaultAdviser(rehearsal, side)

    @property
    def turn(self) -> int:
        return self.war.turn

    @property
    def outcome(self) -> Outcome | None:
        return victory.outcome(self.war)

    @property
    def standing(self) -> Outcome:
        return victory.standing(self.war)

    def write_orders(self, orders: Mapping[int, Order], scripts: Sequence[Script] = ()) -> None:
        war = self.war
        self.staff.write(war.forces, war.turn + 1, self._contacts, orders, scripts)
        for side in range(len(war.scenario.sides)):
            advise(war, side)

    def step(self, orders: Mapping[int, Order], scripts: Sequence[Script] = ()) -> dict[int, Order]:
        self.write_orders(orders, scripts)
        play_turn(self.war)
        given = {force.id: as_given(force.order) for force in self.war.forces}
        return {unit: order for unit, order in given.items() if order != Order()}

    def take_events(self) -> tuple[Event, ...]:
        return () if self.war.log is None else self.war.log.take()

    def snapshot(self) -> AssaultSnapshot:
        war, dice = self.war, self.war.dice
        return AssaultSnapshot(
            turn=war.turn,
            dice=(dice.a, dice.b, dice.c, dice.counter),
            units=tuple(map(war.state_of, war.forces)),
            holders=tuple(war.holders),
            landed_on=war.landed_on,
        )

    def causes(self) -> list[int]:
        return [force.last_harm for force in self.war.forces]

    def uses(self) -> list[bool]:
        return [use.is_used for use in self.staff.uses]

    def under_orders(self, side: int) -> list[int]:
        return [each.id for each in self._contacts(side) if each.present and each.side == side]

    def units_seen(self, side: int) -> dict[int, UnitView]:
        return {each.id: self._unit_view(self.war.forces[each.id]) for each in self._contacts(side) if each.present}

    def tactics(self, side: int, units: Sequence[int]) -> list[Tactic]:
        """It has none, since one play-out of a campaign takes longer than an admiral has for a turn."""
        return []

    def terrain(self) -> tuple[TerrainView, ...]:
        settlements = self.war.scenario.settlements
        return tuple(TerrainView(kind=each.site.word, position=place_of(each.hex)) for each in settlements)

    def objectives(self, side: int) -> tuple[ObjectiveView, ...]:
        scenario = self.war.scenario
        return tuple(
            ObjectiveView(words=f"{each.name}, which {scenario.sides[holder]} holds", position=place_of(each.hex))
            for each, holder in zip(scenario.settlements, self.war.holders, strict=True)
            if each.is_objective
        )

    def _contacts(self, side: int) -> list[Contact]:
        """A side does not see what the enemy's transports carry."""
        contacts = []
        for force, unit in zip(self.war.forces, self.war.scenario.units, strict=True):
            is_aboard = force.status is Status.CARRIED
            is_present = force.status is Status.ACTIVE or (is_aboard and force.side == side)
            fate, move = Status.WAITING if is_aboard and not is_present else force.status, force.card.move
            contacts.append(contact_at(side, force, force.hex, is_present, fate, move, unit.hull, sum(force.losses)))
        return contacts

    def _unit_view(self, force: Force) -> UnitView:
        unit, side = self.war.scenario.units[force.id], self.war.scenario.sides[force.side]
        return UnitView(
            name=unit.name,
            kind=unit.kind,
            side=side,
            controller=side,
            status=force.status.word,
            position=place_of(force.hex),
            course=12,
            speed=force.card.move,
            thrust=0,
            hull=unit.hull,
            damage=sum(force.losses),
        )


def lens_for(scenario: AssaultScenario, snapshot: AssaultSnapshot, side: int) -> Lens[AssaultScenario, AssaultSnapshot]:
    """A campaign keeps nothing from a side but the dice and its enemy's orders."""
    blank = AssaultSnapshot(turn=0, dice=NO_DICE, units=snapshot.units, holders=())
    return Lens(side=side, truth=scenario, scenario=scenario, numbering=unchanged(scenario), blank=blank)


def _force_of(scenario: AssaultScenario, unit: int) -> Force:
    """Return the unit's force as it starts."""
    card, start = scenario.cards[unit], scenario.starts[unit]
    status = Status.ACTIVE if start.carrier is None else Status.CARRIED
    return Force(
        id=unit,
        side=scenario.units[unit].side,
        card=card,
        status=Status.WAITING if start.is_reinforcement else status,
        hex=start.hex,
        carrier=start.carrier,
        losses=[0] * len(card.steps),
    )


def _check(scenario: AssaultScenario, force: Force, state: ForceState) -> None:
    campaign_map, steps, name = scenario.campaign_map, force.card.steps, scenario.units[force.id].name
    is_ashore = not force.card.ship and state.status is Status.ACTIVE
    is_in_space = force.hex in campaign_map.names and force.hex not in campaign_map.surface
    if not (force.hex in campaign_map.steps if is_ashore else is_in_space or state.status is Status.DESTROYED):
        raise ValueError(f"{name} is in no place where it could be")
    if len(force.losses) != len(steps) or not all(
        0 <= lost <= most for lost, most in zip(force.losses, steps, strict=True)
    ):
        raise ValueError(f"{name} has lost steps that it never had")
    if state.status is Status.ACTIVE and tuple(force.losses) == steps:
        raise ValueError(f"{name} is in action with no step left")
    if (state.status is Status.CARRIED and state.carrier is None) or (force.card.ship and state.carrier is not None):
        raise ValueError(f"{name} is carried by nothing")


PLANETARY_ASSAULT = Game(
    name="planetary-assault",
    version=2,
    read=read_assault,
    start=AssaultMatch.start,
    resume=AssaultMatch.resume,
    lens=lens_for,
    sample=lambda seen, seed: (seen.scenario, seen.snapshot.with_fresh_dice(seed)),
    advise=AssaultMatch.advise,
    survivor=survivor,
    correct=correct,
    snapshot=AssaultSnapshot,
)
