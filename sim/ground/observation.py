"""This module says what a side knows of a ground battle, and a whole battle drawn from that."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import attrs

from sim.core.contacts import contact_name
from sim.core.knowledge import Knowledge
from sim.core.objectives import Tally
from sim.core.observation import NO_DICE, Lens, Observation, unchanged
from sim.core.renumbering import renumbered
from sim.core.scenario import Unit
from sim.core.status import Status
from sim.ground.profile import Profile
from sim.ground.specials.blinds import BLIND
from sim.ground.specials.hiding import HiddenUnits
from sim.ground.state.grid import Hex, length
from sim.ground.state.piece import Card, GroundSnapshot, PieceState
from sim.ground.state.scenario import GroundScenario, Stage, Start
from sim.ground.state.selection import Who
from sim.ground.state.snapshots import opening_state

T = TypeVar("T")
GroundObservation = Observation[GroundScenario, GroundSnapshot]


class Recruit(NamedTuple):
    """A recruit counts in each rule that means all its side, or that means the unit after which it is modelled."""

    unit: int
    side: int
    model: int | None = None


@attrs.frozen(kw_only=True)
class GroundLens(Lens[GroundScenario, GroundSnapshot]):
    profile: Profile

    def finish(self, seen: GroundSnapshot, true: GroundSnapshot) -> GroundSnapshot:
        units = list(seen.units)
        for unit, number in self.numbering["unit"].items():
            if self.witness(true.units, unit).knowledge is Knowledge.NONE:
                units[number] = self.blank.units[number]
        rules = self.truth.stages[true.stage].specials
        memory = tuple(
            rule.memory_known_to(self.side, true.memory[rule.number] if true.memory else 0) for rule in rules
        )
        ledger = {"ledger": self.profile.known_ledger(true.ledger, self.side)} if hasattr(true, "ledger") else {}
        return attrs.evolve(seen, units=tuple(units), memory=memory if any(memory) else (), **ledger)


def lens_for(profile: Profile, truth: GroundScenario, snapshot: GroundSnapshot, side: int) -> GroundLens:
    stages = tuple(_without_secret_places(stage, side) for stage in truth.stages)
    stages = tuple(_blurred(each, side, truth.units) if n <= snapshot.stage else each for n, each in enumerate(stages))
    known, numbers = truth, unchanged(truth)["unit"]
    if truth.has_secret_units or stages != truth.stages:
        known, numbers = _known_scenario(attrs.evolve(truth, stages=stages), snapshot, side)
    units = tuple(_out_of_sight(profile, unit.side) for unit in known.units)
    ledger: dict[str, Any] = {"ledger": None} if hasattr(snapshot, "ledger") else {}
    blank = type(snapshot)(turn=0, dice=NO_DICE, units=units, **ledger)
    return GroundLens(profile=profile, side=side, truth=truth, scenario=known, numbering={"unit": numbers}, blank=blank)


def _out_of_sight(profile: Profile, side: int) -> PieceState:
    return profile.state(status=Status.WAITING, controller=side, on_field=False, x=1.0, y=1.0, damage=0, facing=0)


def _blurred(stage: Stage, side: int, units: Sequence[Unit]) -> Stage:
    """Where a side that hides had a unit laid out would tell how many more were laid out beside it."""
    hiders = {each for rule in stage.specials for each in rule.sides_that_hide(len(stage.zones))} - {side}
    blurred = {
        unit: attrs.evolve(start, hex=min(start.zone.hexes), facing=0, hiding_places=())
        for unit, start in stage.starts.items()
        if units[unit].side in hiders and not start.arrival_turn
    }
    return attrs.evolve(stage, starts={**stage.starts, **blurred}) if blurred else stage


def _without_secret_places(stage: Stage, side: int) -> Stage:
    specials = tuple(rule.known_to(side) for rule in stage.specials)
    mines = tuple(mine for mine in stage.mines if mine.side == side)
    if (specials, mines) == (stage.specials, stage.mines):
        return stage
    order = [each for rule in specials for each in rule.structures()]
    structures = (*order, *(each for each in stage.structures if each not in order))
    return attrs.evolve(stage, specials=specials, mines=mines, structures=structures)


def _known_scenario(
    truth: GroundScenario, snapshot: GroundSnapshot, side: int
) -> tuple[GroundScenario, dict[int, int]]:
    """Under blinds the enemy is listed by number, since the order of the scenario's file would tell which is which."""
    states, knowledge = snapshot.units, [truth.knowledge(snapshot.units, n, side) for n in range(len(truth.units))]

    def place_in_list(unit: int) -> tuple[object, ...]:
        is_reordered = truth.has_fog and truth.units[unit].side != side
        rank = (states[unit].contact, truth.units[unit].name) if is_reordered else (unit, "")
        return truth.battle_of(unit), truth.units[unit].side, *rank

    listed = sorted((unit for unit, level in enumerate(knowledge) if level > Knowledge.NONE), key=place_in_list)
    numbers = {unit: number for number, unit in enumerate(listed)}
    named = {"unit": {unit: number for unit, number in numbers.items() if knowledge[unit] is Knowledge.WHOLE}}
    blinds = {unit: Recruit(numbers[unit], truth.units[unit].side) for unit in listed if unit not in named["unit"]}
    units, cards = [truth.units[unit] for unit in listed], [truth.cards[unit] for unit in listed]
    for unit, blind in blinds.items():
        card = cards[blind.unit] = truth.stages[0].scale.blinds[truth.cards[unit].is_flying]
        name, kind = contact_name(truth.contact_word, states[unit].contact), card.kind if card.is_flying else BLIND
        units[blind.unit] = Unit(name, blind.side, "unknown", kind, 0, 1)

    def known_stage(stage: Stage) -> Stage:
        here = {unit: blind for unit, blind in blinds.items() if unit in stage.starts}
        starts = {
            blind.unit: _start_for(stage, blind.side, stage.starts[unit].arrival_turn) for unit, blind in here.items()
        }
        parts = {name: renumbered(getattr(stage, name), named, hint) for name, hint in _NAMING_UNITS.items()}
        return _joined_by(attrs.evolve(stage, **parts), list(here.values()), starts)

    heading = attrs.evolve(truth.heading, credit="", stand_ins=(), data={})
    known = attrs.evolve(truth, heading=heading, units=tuple(units), cards=tuple(cards), warnings=(), stages=())
    if hasattr(truth, "returning"):
        returning = renumbered(truth.returning, {"unit": numbers}, attrs.fields_dict(type(truth))["returning"].type)
        known = attrs.evolve(cast(Any, known), returning=returning)
    stages = tuple(map(known_stage, truth.stages))
    return attrs.evolve(known, stages=stages, mines=stages[0].mines), numbers


_NAMING_UNITS = {name: attrs.fields_dict(Stage)[name].type for name in ("starts", "parties", "specials", "victory")}


def _start_for(stage: Stage, side: int, arrival_turn: int) -> Start:
    """All that is known of how a blind began is whether it was deployed."""
    zone = stage.zones[side]
    return Start(hex=min(zone.hexes), facing=0, zone=zone, formation="", arrival_turn=min(1, arrival_turn))


def _joined_by(stage: Stage, recruits: Sequence[Recruit], starts: Mapping[int, Start]) -> Stage:
    if not recruits:
        return stage
    return attrs.evolve(
        stage,
        starts=dict(sorted({**stage.starts, **starts}.items())),
        specials=_enlisting(stage.specials, recruits),
        victory=_enlisting(stage.victory, recruits),
    )


def _enlisting(rule: T, recruits: Sequence[Recruit]) -> T:
    """Return a rule, or any part of one, with the recruits among the units that it means."""
    part: Any = rule
    if isinstance(part, Who | Tally):
        is_named = part.is_one if isinstance(part, Who) else part.is_named
        new = [
            each.unit for each in recruits if each.side in part.takes_in or (each.model in part.units and not is_named)
        ]
        part = attrs.evolve(cast(Any, part), units=type(part.units)(sorted({*part.units, *new})))
    elif attrs.has(type(part)):
        fields = (field.name for field in attrs.fields(type(part)) if field.init)
        part = attrs.evolve(part, **{name: _enlisting(getattr(part, name), recruits) for name in fields})
    elif type(part) is tuple:
        part = tuple(_enlisting(each, recruits) for each in part)
    return cast(T, part)


def sample(profile: Profile, observation: GroundObservation, seed: int) -> tuple[GroundScenario, GroundSnapshot]:
    """Draw what is under each blind, who may be in hiding, and what else the rules keep secret, except mines."""
    side, known, seen, lots = observation.side, observation.scenario, observation.snapshot, random.Random(seed)
    stage = known.stages[seen.stage]
    memory = tuple(rule.memory_drawn(side, each, lots) for rule, each in zip(stage.specials, seen.memory, strict=False))
    ledger = {"ledger": profile.drawn_ledger(seen.ledger, stage.camps, lots)} if hasattr(seen, "ledger") else {}
    seen = attrs.evolve(seen, memory=memory, **ledger).with_fresh_dice(seed)
    if not known.has_secret_units:
        return known, seen
    units, cards, states = list(known.units), list(known.cards), list(seen.units)
    recruits, starts = list[Recruit](), dict[int, Start]()
    for unit in (unit for unit in stage.starts if known.knowledge(states, unit, side) is Knowledge.CONTACT):
        model = _model_for(observation, units[unit].side, cards[unit].is_flying, lots)
        cards[unit] = cards[unit] if model is None else cards[model]
        units[unit] = _unit_with(units[unit].name, units[unit].side, cards[unit])
        recruits.append(Recruit(unit, units[unit].side, model if model is None or units[model].side != side else None))
    for recruit, card, spot in _in_hiding(observation, lots):
        starts[recruit.unit] = attrs.evolve(_start_for(stage, recruit.side, 0), hex=spot, is_hidden=True)
        units.append(_unit_with(f"Hidden unit {len(starts)}", recruit.side, card))
        cards.append(card)
        states.append(opening_state(profile, recruit.side, starts[recruit.unit]))
        recruits.append(recruit)
    stage = _joined_by(stage, recruits, starts)
    specials = (_hiding_too(rule, starts.keys()) if isinstance(rule, HiddenUnits) else rule for rule in stage.specials)
    stages = (
        *known.stages[: seen.stage],
        attrs.evolve(stage, specials=tuple(specials)),
        *known.stages[seen.stage + 1 :],
    )
    scenario = attrs.evolve(known, units=tuple(units), cards=tuple(cards), stages=stages)
    return scenario, attrs.evolve(seen, units=tuple(states))


def _unit_with(name: str, side: int, card: Card) -> Unit:
    return Unit(name, side, card.name, card.kind, card.points, card.hull)


def _hiding_too(rule: HiddenUnits, units: Any) -> HiddenUnits:
    return attrs.evolve(rule, who=attrs.evolve(rule.who, units=rule.who.units | set(units)))


def _model_for(observation: GroundObservation, side: int, is_flying: bool, lots: random.Random) -> int | None:
    """Draw from a side's known units that move as this one does, or else from the observer's own."""
    known, states = observation.scenario, observation.snapshot.units
    for whose in (side, observation.side):
        alike = [
            unit
            for unit, card in enumerate(known.cards)
            if known.units[unit].side == whose and card.is_flying == is_flying and not card.is_off_board
            if known.knowledge(states, unit, observation.side) is Knowledge.WHOLE
        ]
        if alike:
            return lots.choice(alike)
    return None


def _in_hiding(observation: GroundObservation, lots: random.Random) -> Iterator[tuple[Recruit, Card, Hex]]:
    """A side that may hide is taken to have brought as many points as the observer, and to have some unit left."""
    observer, known, seen = observation.side, observation.scenario, observation.snapshot
    stage, number = known.stages[seen.stage], len(known.units)
    pieces = {unit: cast(PieceState, seen.units[unit]) for unit in stage.starts}
    taken = [state.hex for state in pieces.values() if state.on_field]
    for side in sorted(
        {each for rule in stage.specials for each in rule.sides_that_hide(len(known.sides))} - {observer}
    ):
        ours, theirs = ([unit for unit in pieces if known.units[unit].side == each] for each in (observer, side))
        short = sum(known.cards[unit].points for unit in ours) - sum(known.cards[unit].points for unit in theirs)
        if not any(pieces[unit].on_field or pieces[unit].status == Status.WAITING for unit in theirs):
            short = max(1, short)
        spots = [spot for spot in sorted(stage.zones[side].hexes) if all(length(spot - each) > 1 for each in taken)]
        for spot in lots.sample(spots, min(len(spots), 2 * len(ours))):
            model = _model_for(observation, side, False, lots)
            if short > 0 and model is not None and known.cards[model].locomotion.can_land(stage.board.cells[spot]):
                yield (
                    Recruit(number, side, model if known.units[model].side == side else None),
                    known.cards[model],
                    spot,
                )
                number, short = number + 1, short - known.cards[model].points
