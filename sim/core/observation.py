"""This module holds a side's observation: the scenario and the state with nothing in them that the side does not know.

Whatever is made for a side is made from this, so that nothing can leak.
"""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

import attrs

from sim.core.events import Event, subject_of
from sim.core.knowledge import Audience, Knowledge, Witness, blanks_for, seen_fields
from sim.core.renumbering import Numbering, renumbered
from sim.core.scenario import Scenario
from sim.core.state import Snapshot, UnitState

ScenarioT = TypeVar("ScenarioT", bound=Scenario)
SnapshotT = TypeVar("SnapshotT", bound=Snapshot)
NO_DICE = (0, 0, 0, 0)


@attrs.frozen
class Observation(Generic[ScenarioT, SnapshotT]):
    """The scenario lists only the units that the side knows of, and gives each contact a stand-in for its design."""

    side: int
    scenario: ScenarioT
    snapshot: SnapshotT


@attrs.frozen(kw_only=True)
class Lens(Generic[ScenarioT, SnapshotT]):
    """A lens shows a battle as one side knows it. It holds the true scenario, so the side is never given it.

    It is made for one snapshot, and shows that turn or any earlier one with the units and names known by then.
    """

    side: int
    truth: ScenarioT
    scenario: ScenarioT
    numbering: Numbering  # from the true scenario to the known one
    blank: SnapshotT  # of the known scenario, with no dice and every unit as it was built

    def observe(self, snapshot: SnapshotT) -> Observation[ScenarioT, SnapshotT]:
        units = list(self.blank.units)
        for unit, number in self.numbering["unit"].items():
            units[number] = self.state(snapshot.units, unit)
        public = seen_fields(snapshot, Witness(self.side, Knowledge.CONTACT), Audience.NOBODY)
        seen = renumbered(attrs.evolve(self.blank, units=(), **public), self.numbering)
        return Observation(self.side, self.scenario, self.finish(attrs.evolve(seen, units=tuple(units)), snapshot))

    def witness(self, states: Sequence[UnitState], unit: int) -> Witness:
        is_owner, is_commander = self.truth.units[unit].side == self.side, states[unit].controller == self.side
        return Witness(self.side, self.truth.knowledge(states, unit, self.side), is_owner, is_commander)

    def state(self, states: Sequence[UnitState], unit: int) -> UnitState:
        """Return a unit's state as it was built, with the fields that the side sees filled in from the truth."""
        witness, blank = self.witness(states, unit), self.blank.units[self.numbering["unit"][unit]]
        if witness.knowledge is Knowledge.WHOLE and self.scenario is self.truth:
            return states[unit]
        hints = attrs.fields_dict(type(blank))
        fields = seen_fields(states[unit], witness, Audience.INSIDERS).items()
        return attrs.evolve(
            blank, **{name: renumbered(each, self.numbering, hints[name].type) for name, each in fields}
        )

    def finish(self, seen: SnapshotT, true: SnapshotT) -> SnapshotT:
        """Return what is seen, with whatever the rule set tells a side of a field that it does not see whole."""
        return seen

    def event(self, event: Event, before: Sequence[UnitState], after: Sequence[UnitState]) -> Event | None:
        """Return an event of the turn between these states as the side saw it, or None if it did not."""
        if (unit := subject_of(event)) is None:
            is_own = getattr(event, "side", None) == self.side
            witness = Witness(self.side, Knowledge.WHOLE, is_own, is_own)
        else:
            witness = self.witness(before, unit)
            witness = witness._replace(knowledge=max(witness.knowledge, self.witness(after, unit).knowledge))
            if not (witness.knowledge is Knowledge.WHOLE or before[unit].is_in_sight or after[unit].is_in_sight):
                return None
        if witness.knowledge is Knowledge.NONE or not event.is_seen_by(witness):
            return None
        blanks = blanks_for(event, witness)
        if blanks or not (event.shows_dice or witness.knowledge is Knowledge.WHOLE):
            event = attrs.evolve(event, dice=(), **blanks)
        try:
            return event if self.scenario is self.truth else renumbered(event, self.numbering)
        except KeyError:  # it concerns another unit too, of which the side knows nothing
            return None


@attrs.frozen(kw_only=True)
class Hindsight(Lens[ScenarioT, SnapshotT]):
    """Once a battle is over, every side may know all of every unit."""

    def witness(self, states: Sequence[UnitState], unit: int) -> Witness:
        return super().witness(states, unit)._replace(knowledge=Knowledge.WHOLE)

    def observe(self, snapshot: SnapshotT) -> Observation[ScenarioT, SnapshotT]:
        return Observation(self.side, self.scenario, attrs.evolve(snapshot, dice=NO_DICE))


def unchanged(scenario: Scenario) -> Mapping[str, Mapping[int, int]]:
    """Return the numbering of a scenario that holds no secret."""
    return {"unit": {unit: unit for unit in range(len(scenario.units))}}
