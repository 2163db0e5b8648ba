"""A record as one side may know it. Whatever draws or writes for a side is given this, and so cannot leak."""

import contextlib
from collections.abc import Iterator

import attrs

from sim.battle.command import appoint
from sim.battle.positions import match_at
from sim.battlespace import events as battlespace
from sim.core.events import Destroyed, Event, Withdrew, subject_of
from sim.core.scenario import Scenario
from sim.core.state import UnitState
from sim.core.status import Status
from sim.files.records import Post, Record, Turn, Undone
from sim.fullthrust import events as fullthrust
from sim.ground import events as ground
from sim.ground.profiles.counters import events as counters
from sim.ground.profiles.gangs import events as gangs
from sim.orders.clauses import read_order
from sim.orders.names import Names
from sim.orders.syntax import OrderError
from sim.orders.writer import write_order
from sim.space import events as space
from sim.space.sensors import is_open_to

OUT_OF_SIGHT = (Status.WAITING, Status.CARRIED)
UNKNOWN = -1
"""In place of an event's figure that a side is not told."""

# What a side learns of an enemy under fog of war. It is told nothing that is not here, or in _glimpse.
PLAINLY_SEEN = (
    *(space.LegFlown, space.Arrived, Destroyed, space.JumpedOut, Withdrew, space.Identified),
    *(space.StrikeLapsed, space.SurrenderRefused, space.PrizeTaken, space.Recaptured, space.Boarded),
    *(space.Docked, space.Undocked, battlespace.Collided, battlespace.MarinesFought, fullthrust.MineSwept),
    *(fullthrust.SalvoLaunched, fullthrust.MissileFlown, fullthrust.MissileLost, fullthrust.MineLaid),
    *(fullthrust.BoardersRepelled, fullthrust.CargoDelivered),
    *(ground.Moved, ground.Revealed, counters.DropRolled, counters.HulkTaken, counters.Salvaged),
)
FIRE_AS_ROLLED = (
    *(fullthrust.BeamFired, fullthrust.TorpedoFired, fullthrust.NeedleFired, fullthrust.MissilesStruck),
    *(fullthrust.DefenceFired, fullthrust.FightersAttacked),
)
SEEN_ONCE_IDENTIFIED = (space.ChargeTested, space.Recovered, battlespace.FighterLost)


@attrs.frozen(kw_only=True)
class SeenRecord(Record):
    """It cannot be resumed or verified: it has no dice."""

    side: int
    is_foggy: bool
    drive_levels: dict[tuple[int, int], int]  # by turn and unit, of veiled ships that have struck


def as_seen(record: Record, side: int) -> SeenRecord:
    """The fog lifts when the battle ends. Until then, a ship has the name that the side knows it by now."""
    censor = _Censor(record, side, record.scenario.has_fog and record.outcome is None)
    turns = tuple(map(censor.turn, range(len(record.turns))))
    units = censor.scenario.units if censor.is_foggy else record.units
    post = record.post and Post(
        record.post.game, (), tuple(_without_its_turn(each, turns[0]) for each in record.post.undone)
    )
    public = attrs.evolve(record, scenario=censor.scenario, units=units, turns=turns, seed=0, order_files=(), post=post)
    levels = {(number, unit): thrust for number in range(len(turns)) for unit, thrust in censor.drive_levels(number)}
    return SeenRecord(**attrs.asdict(public, recurse=False), side=side, is_foggy=censor.is_foggy, drive_levels=levels)


def is_hidden(record: Record, unit: int, state: UnitState) -> bool:
    """An enemy that has yet to arrive, or is aboard another."""
    return isinstance(record, SeenRecord) and record.units[unit].side != record.side and state.status in OUT_OF_SIGHT


def is_veiled(record: Record, unit: int, state: UnitState) -> bool:
    """An enemy whose damage the side cannot see."""
    return isinstance(record, SeenRecord) and record.is_foggy and _is_obscure(record, unit, state, record.side)


def _is_obscure(record: Record, unit: int, state: UnitState, side: int) -> bool:
    return not (state.is_laid_bare or is_open_to(record.units[unit].side, state.controller, state.status, side))


def _without_its_turn(undone: Undone, set_up: Turn) -> Undone:
    """All that is left is its number, and the referee's note."""
    return Undone(Turn({}, (), attrs.evolve(set_up.snapshot, turn=undone.turn.snapshot.turn)), (), undone.note)


@attrs.define
class _Censor:
    record: Record
    side: int
    is_foggy: bool
    scenario: Scenario = attrs.field(init=False)
    names: Names = attrs.field(init=False)
    sighted: set[int] = attrs.Factory(set)

    def __attrs_post_init__(self) -> None:
        self.scenario = scenario = self.record.scenario
        self.names = Names(scenario)
        if scenario.vocabulary.is_ground and self.record.outcome is None:  # where mines are buried
            self.scenario = attrs.evolve(scenario, mines=tuple(m for m in scenario.mines if m.side == self.side))
        if self.is_foggy:
            states = self.record.turns[-1].snapshot.units
            units = tuple(
                unit if state.is_identified or not self._veils(number, state) else scenario.contacts[number]
                for number, (unit, state) in enumerate(zip(self.record.units, states, strict=True))
            )
            self.scenario = attrs.evolve(self.scenario, units=units)

    def turn(self, number: int) -> Turn:
        """Call it for each in order."""
        turn, before = self.record.turns[number], self.record.turns[max(0, number - 1)].snapshot.units
        after = turn.snapshot.units
        own = {unit for unit, state in enumerate(before) if state.controller == self.side}
        veiled = {
            unit for unit in range(len(after)) if self._veils(unit, before[unit]) and self._veils(unit, after[unit])
        }
        self.sighted |= {unit for unit, state in enumerate(after) if state.on_field}
        self.sighted |= {
            each.ship for each in turn.events if isinstance(each, space.Arrived | space.Launched | space.LegFlown)
        }
        self.sighted |= {each.unit for each in turn.events if isinstance(each, ground.Moved)}
        told = (self._event(event, own, veiled, after) for event in turn.events)
        states = tuple(self._state(unit, state) for unit, state in enumerate(after))
        return Turn(
            dict(self._orders(turn, own)),
            tuple(event for event in told if event is not None),
            attrs.evolve(turn.snapshot.as_seen_by(self.side), dice=(0, 0, 0, 0), units=states),
            tuple(each for each in turn.corrections if states[each.unit] is after[each.unit]),
        )

    def drive_levels(self, number: int) -> Iterator[tuple[int, int]]:
        states = self.record.turns[number].snapshot.units
        struck = [
            unit for unit, state in enumerate(states) if state.status == Status.STRUCK and self._veils(unit, state)
        ]
        if struck:
            view = match_at(self.record, number, appoint(self.record.scenario, (), {}).command).view(self.side)
            thrusts = {self.names.find_any(ship.name): ship.thrust for ship in view.own}
            yield from ((unit, thrusts[unit]) for unit in struck if unit in thrusts)

    def _veils(self, unit: int, state: UnitState) -> bool:
        return self.is_foggy and _is_obscure(self.record, unit, state, self.side)

    def _conceals(self, unit: int, state: UnitState) -> bool:
        return state.is_concealed and self.record.units[unit].side != self.side and self.record.outcome is None

    def _state(self, unit: int, state: UnitState) -> UnitState:
        if self._conceals(unit, state):
            return attrs.evolve(state.veiled(), status=Status.WAITING, on_field=False, x=0, y=0)
        if not self._veils(unit, state):
            return state
        return state.veiled() if unit in self.sighted else attrs.evolve(state.veiled(), status=Status.WAITING, x=0, y=0)

    def _orders(self, turn: Turn, own: set[int]) -> Iterator[tuple[str, str]]:
        for name, text in turn.orders.items():
            with contextlib.suppress(OrderError):  # which only an edited record gives
                if (unit := self.names.find_any(name)) in own:
                    as_known = (
                        write_order(read_order(text, self.side, self.names), self.scenario) if self.is_foggy else text
                    )
                    yield self.scenario.units[unit].name, as_known

    def _event(self, event: Event, own: set[int], veiled: set[int], states: tuple[UnitState, ...]) -> Event | None:
        ship = subject_of(event)
        if isinstance(event, space.OrderRefused | ground.Balked | ground.HidingPlaceChosen):
            return event if ship in own else None
        if isinstance(event, counters.StorehouseHidden) and event.side != self.side:
            return attrs.evolve(event, dice=(), place=None)
        if isinstance(event, gangs.CardDealt) and event.side != self.side:
            return attrs.evolve(event, dice=(), card=None)
        if ship is not None and self._conceals(ship, states[ship]):
            return None
        if isinstance(event, space.Identified | ground.BlindLifted) and self.record.units[ship or 0].side == self.side:
            return None  # a side is not told what the enemy has learnt
        if isinstance(event, fullthrust.MineHeated) and self.is_foggy:
            return attrs.evolve(event, dice=()) if event.destroyed else None
        if ship is None or ship not in veiled:
            return event
        if ship not in self.sighted:
            return None
        if isinstance(event, PLAINLY_SEEN) or (isinstance(event, SEEN_ONCE_IDENTIFIED) and states[ship].is_identified):
            return attrs.evolve(event, dice=())
        return self._glimpse(event)

    def _glimpse(self, event: Event) -> Event | None:
        if isinstance(event, FIRE_AS_ROLLED):
            return event
        match event:
            case battlespace.Attacked():
                return attrs.evolve(event, dice=(), need=UNKNOWN, modifiers=())
            case fullthrust.MineExploded():
                return attrs.evolve(event, dice=(), screens=UNKNOWN, damage=UNKNOWN)
            case space.ColoursTested(struck=True):
                return attrs.evolve(event, dice=(), need=0)
            case space.Launched():
                return attrs.evolve(event, dice=(), count=self.scenario.units[event.ship].fighters, still_aboard=0)
        return None
