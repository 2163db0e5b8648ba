"""This module holds a record as one side has observed it, turn by turn.

Whatever draws or writes for a side is given only this.
"""

import contextlib
from collections.abc import Iterator

import attrs

from sim.core.knowledge import Knowledge
from sim.core.observation import Hindsight, Lens, Observation, unchanged
from sim.core.renumbering import renumbered
from sim.core.scenario import Scenario
from sim.core.state import Snapshot, UnitState
from sim.core.status import Status
from sim.files.records import Correction, Post, Record, Turn, Undone
from sim.games import game_of
from sim.orders.clauses import read_order
from sim.orders.names import Names, Strangers
from sim.orders.syntax import OrderError
from sim.orders.writer import write_order


@attrs.frozen(kw_only=True)
class SeenRecord(Record):
    """It lists only the units that the side knows of. It cannot be resumed or verified, since it has no dice."""

    side: int

    @property
    def is_foggy(self) -> bool:
        return self.scenario.has_fog and self.outcome is None

    def observation(self, turn: int = -1) -> Observation[Scenario, Snapshot]:
        return Observation(self.side, self.scenario, self.turns[turn].snapshot)


def as_seen(record: Record, side: int) -> SeenRecord:
    """The fog lifts when the battle ends. Until then, a unit has the name that the side knows it by now."""
    truth, last = record.scenario, record.turns[-1].snapshot
    lens: Lens[Scenario, Snapshot] = (
        game_of(truth).lens(truth, last, side)
        if record.outcome is None
        else Hindsight(side=side, truth=truth, scenario=truth, numbering=unchanged(truth), blank=last)
    )
    names, befores = Names(truth, Strangers.NONE), (record.turns[0], *record.turns)
    turns = tuple(
        _turn(lens, names, before.snapshot, turn) for before, turn in zip(befores, record.turns, strict=False)
    )
    undone = tuple(_without_its_turn(each, turns[0]) for each in record.post.undone) if record.post else ()
    return SeenRecord(
        side=side,
        scenario=lens.scenario,
        rules_version=record.rules_version,
        seed=0,
        commanders=tuple(each if number == side else "" for number, each in enumerate(record.commanders)),
        bots=(record.bots[side],) * len(record.bots),
        has_secret_seed=True,
        units=record.units if lens.scenario is truth else lens.scenario.units,
        turns=turns,
        outcome=record.outcome,
        post=record.post and Post(record.post.game, undone=undone, looks=record.post.looks),
    )


def as_commanded(record: Record, side: int) -> SeenRecord:
    """Return the record as a side has seen it, and with what its own bot now remembers, so as to forecast from it."""
    seen = as_seen(record, side)
    snapshot = seen.turns[-1].snapshot.with_memory_from(record.turns[-1].snapshot, side)
    return attrs.evolve(seen, turns=(*seen.turns[:-1], attrs.evolve(seen.turns[-1], snapshot=snapshot)))


def is_out_of_sight(record: Record, unit: int, state: UnitState) -> bool:
    """Say whether it is an enemy that a side knows of, but that has yet to arrive or is aboard another."""
    is_enemy = isinstance(record, SeenRecord) and record.units[unit].side != record.side
    return is_enemy and state.status in (Status.WAITING, Status.CARRIED)


def is_veiled(record: Record, turn: int, unit: int) -> bool:
    """Say whether a unit's state in the record has stand-ins for what the side cannot see."""
    if not (isinstance(record, SeenRecord) and record.is_foggy):
        return False
    return record.scenario.knowledge(record.turns[turn].snapshot.units, unit, record.side) is not Knowledge.WHOLE


def _turn(lens: Lens[Scenario, Snapshot], names: Names, before: Snapshot, turn: Turn) -> Turn:
    events = (lens.event(event, before.units, turn.snapshot.units) for event in turn.events)
    orders, snapshot = dict(_orders(lens, names, before, turn)), lens.observe(turn.snapshot).snapshot
    corrections = (
        Correction(number, each.changes, snapshot.units[number], each.note)
        for each in turn.corrections
        if lens.witness(turn.snapshot.units, each.unit).knowledge is Knowledge.WHOLE
        if (number := lens.numbering["unit"].get(each.unit)) is not None
    )
    return Turn(orders, tuple(filter(None, events)), snapshot, tuple(corrections))


def _orders(lens: Lens[Scenario, Snapshot], names: Names, before: Snapshot, turn: Turn) -> Iterator[tuple[str, str]]:
    for name, text in turn.orders.items():
        with contextlib.suppress(OrderError, KeyError):  # if the record was edited, or a referee named a secret
            unit = names.find_any(name)
            if not lens.witness(before.units, unit).is_commander:
                continue
            if lens.scenario is not lens.truth:
                text = write_order(renumbered(read_order(text, lens.side, names), lens.numbering), lens.scenario)
            yield lens.scenario.units[lens.numbering["unit"][unit]].name, text


def _without_its_turn(undone: Undone, set_up: Turn) -> Undone:
    """All that is left is its number, and the referee's note."""
    return Undone(Turn({}, (), attrs.evolve(set_up.snapshot, turn=undone.turn.snapshot.turn)), (), undone.note)
