"""This module says what a side knows of a BattleSpace battle, and a whole battle drawn from that."""

import random

import attrs

from sim.battlespace.loading.scenario import read_scenario
from sim.battlespace.rules.parts import Kind, Place, System, armour_scale
from sim.battlespace.state.build import homes_of, new_battle, ship_at
from sim.battlespace.state.scenario import Placement, ShipState, TaskForceScenario, TaskForceSnapshot
from sim.battlespace.state.sight import USUAL_THRUST
from sim.battlespace.state.snapshots import take_snapshot
from sim.core.entries import Table
from sim.core.knowledge import Audience, Knowledge, Witness, seen_fields
from sim.core.names import fold, plainly_keyed
from sim.core.observation import NO_DICE, Lens, Observation, unchanged
from sim.core.status import Status
from sim.space.observation import (
    Known,
    as_sensed,
    in_the_open,
    known_craft,
    known_data,
    numbers_in,
    only,
    out_of_sight,
    read_again,
    unused_name,
    with_contacts,
    with_known_progress,
)

USUAL_HULL = (20, 500, 800, 100, 60)
"""A contact of each kind is drawn at the size of this hull."""
USUAL_FIGHTERS = 6
LASER, NAVAL_LASER = "usual laser", "usual naval laser"
STAND_IN_WEAPONS = {LASER: {"damage": [8, 8], "heat": 0}, NAVAL_LASER: {"damage": [5] * 4, "heat": 0, "capital": True}}
SIX, FOUR = ("nose", "fore_left", "fore_right", "aft_left", "aft_right", "aft"), ("nose", "left", "right", "aft")
# Our own designs, for a craft of each kind of which nothing else is known.
STAND_INS: dict[Kind, Table] = {
    Kind.JUMPSHIP: {"tons": 150_000, "structure": 1, "armour": dict.fromkeys(SIX, 7)},
    Kind.WARSHIP: {
        "tons": 700_000,
        "structure": 60,
        "armour": dict.fromkeys(SIX, 70),
        "weapons": {arc: [f"6 x {NAVAL_LASER}"] for arc in SIX},
    },
    Kind.DROPSHIP: {
        "tons": 3500,
        "structure": 12,
        "armour": dict.fromkeys(FOUR, 190),
        "weapons": {"nose": [f"6 x {LASER}"]},
    },
    Kind.SMALL_CRAFT: {"tons": 150, "structure": 6, "armour": dict.fromkeys(FOUR, 40), "weapons": {"nose": [LASER]}},
    Kind.SQUADRON: {"tons": 50, "armour": dict.fromkeys(FOUR, 40), "weapons": {"nose": [f"2 x {LASER}"]}},
}
BOARDED = ("boarders", "boarded_from")
"""These keys of a side's own ship may name an enemy, and the snapshot has what they say."""
FAR_OFF = 9000  # columns


@attrs.frozen(kw_only=True)
class TaskForceLens(Lens[TaskForceScenario, TaskForceSnapshot]):
    def finish(self, seen: TaskForceSnapshot, true: TaskForceSnapshot) -> TaskForceSnapshot:
        seen = with_known_progress(seen, self.scenario)
        if not self.truth.has_fog:
            return seen
        units = as_sensed(seen.units, self.blank.units, self.scenario, self.side)
        for unit, number in self.numbering["unit"].items():
            if (knowledge := self.witness(true.units, unit).knowledge) is not Knowledge.WHOLE:
                units[number] = self._with_what_shows(units[number], true.units[unit], unit, knowledge)
        return attrs.evolve(seen, units=tuple(units))

    def _with_what_shows(self, seen: ShipState, true: ShipState, unit: int, knowledge: Knowledge) -> ShipState:
        """An identified squadron's fighters can be counted, and a captor is told a struck ship's drive level."""
        frames = [attrs.evolve(frame, place=Place.FLYING if seen.on_field else Place.ABOARD) for frame in seen.frames]
        if knowledge is Knowledge.IDENTIFIED and seen.on_field:
            places = (each.place for each in true.frames)
            frames = [attrs.evolve(frame, place=place) for frame, place in zip(frames, places, strict=True)]
        if true.status == Status.STRUCK:
            full = self.scenario.ships[self.numbering["unit"][unit]].designs[0].thrust
            if (hits := full - ship_at(self.truth, unit, true).thrust) > 0:
                frames[0] = attrs.evolve(frames[0], hits=((System.ENGINE, hits),))
        has_left_some = any(frame.place == Place.ABOARD for frame in frames)
        return attrs.evolve(seen, frames=tuple(frames), carrier=seen.carrier if has_left_some else None)


def lens_for(truth: TaskForceScenario, snapshot: TaskForceSnapshot, side: int) -> TaskForceLens:
    blank = TaskForceSnapshot(turn=0, dice=NO_DICE, units=snapshot.units)
    if not truth.has_fog:
        known = in_the_open(read_scenario, truth, side)
        return TaskForceLens(side=side, truth=truth, scenario=known, numbering=unchanged(truth), blank=blank)
    craft, whole = known_craft(truth, snapshot, side), plainly_keyed(truth.heading.data)
    shown = [n for n, unit in enumerate(truth.units) if unit.side == side]
    shown += [each.unit for each in craft if each.knowledge > Knowledge.CONTACT]
    fielded = {design for unit in shown for design in truth.ships[unit].designs}
    mounted = {truth.weapon_names[each.weapon] for design in fielded for bay in design.bays for each in bay.batteries}
    designs = only(whole["designs"], (design.name for design in fielded))
    taken, somewhere = set(map(fold, designs)), _somewhere(truth, side)

    def stand_in(kind: Kind, thrust: int) -> Table:
        word = "fighter" if kind == Kind.SQUADRON else kind.word
        name = unused_name(f"usual {word}, thrust {thrust}", taken)
        designs[name] = STAND_INS[kind] | {"kind": word, "thrust": thrust, "heat_capacity": 10}
        return {"fighters": [name] * USUAL_FIGHTERS} if kind == Kind.SQUADRON else {"design": name}

    def table_of(known: Known) -> Table:
        ship, state, table = truth.ships[known.unit], snapshot.units[known.unit], {"name": known.name} | somewhere
        if known.knowledge is Knowledge.CONTACT:
            is_struck = state.status == Status.STRUCK
            thrust = ship_at(truth, known.unit, state).thrust if is_struck else USUAL_THRUST[ship.kind]
            return table | stand_in(ship.kind, thrust)
        crew = {"crew": ship.crew.word} if known.knowledge is Knowledge.WHOLE else {}
        return table | _design_keys(ship) | _objective_keys(ship) | crew

    unseen = somewhere | stand_in(Kind.DROPSHIP, USUAL_THRUST[Kind.DROPSHIP])
    data = known_data(truth, side, {each.unit: table_of(each) for each in craft}, unseen)
    own = data["sides"][side]
    own["ships"] = [
        {key: each for key, each in plainly_keyed(ship).items() if key not in BOARDED} for ship in own["ships"]
    ]
    weapons = STAND_IN_WEAPONS | only(whole.get("weapons", {}), mounted)
    known = read_again(read_scenario, truth, data | {"designs": dict(sorted(designs.items())), "weapons": weapons})
    numbers = numbers_in(known, truth, side, craft)
    kinds = {numbers[each.unit]: truth.ships[each.unit].kind for each in craft if each.knowledge is Knowledge.CONTACT}
    return TaskForceLens(
        side=side,
        truth=truth,
        scenario=with_contacts(known, {number: (kind.word, USUAL_HULL[kind]) for number, kind in kinds.items()}),
        numbering={
            "unit": numbers,
            "weapon": {truth.weapon_names.index(name): known.weapon_names.index(name) for name in mounted},
        },
        blank=attrs.evolve(blank, units=out_of_sight(take_snapshot(new_battle(known)).units, known, side)),
    )


def _somewhere(scenario: TaskForceScenario, side: int) -> Table:
    """Return a place for a known craft's table that leaves the side's way home as it is."""
    columns, is_home_west = scenario.field.map_size.columns, homes_of(scenario)[side] < 0
    column = (columns - 1 if is_home_west else 0) if columns else FAR_OFF if is_home_west else -FAR_OFF
    return {"position": [column, 0], "course": 3, "speed": 0}


def _design_keys(ship: Placement) -> Table:
    names = [design.name for design in ship.designs]
    return {"fighters": [f"1 x {name}" for name in names]} if ship.kind == Kind.SQUADRON else {"design": names[0]}


def _objective_keys(ship: Placement) -> Table:
    """The briefing tells every side what an objective is worth, and of her countdown."""
    worth = ship.worth
    points = {"destroyed": worth.destroyed, "boarded": worth.captured, "disabled": worth.disabled}
    countdown = {"charges_from": ship.charges_from, "charge_rolls": ship.charge_rolls} if ship.charges_from else {}
    return {"objective": points | {"escapes": worth.escaped}} | countdown if worth.is_objective else {}


def sample(
    observation: Observation[TaskForceScenario, TaskForceSnapshot], seed: int
) -> tuple[TaskForceScenario, TaskForceSnapshot]:
    """Give each contact a design, and take what was seen to hit an enemy from its armour."""
    side, known, seen, lots = observation.side, observation.scenario, observation.snapshot, random.Random(seed)
    if not known.has_fog:
        return known, seen.with_fresh_dice(seed)
    numbers = {unit.name: number for number, unit in enumerate(known.units)}

    def filled_in(table: Table) -> Table:
        unit = numbers[table["name"]]
        is_drawn = not known.units[unit].design and seen.units[unit].status != Status.STRUCK
        return table | _design_keys(_like(known, unit, side, lots)) if is_drawn else table

    sides = [
        table if number == side else table | {"ships": list(map(filled_in, table["ships"]))}
        for number, table in enumerate(known.heading.data["sides"])
    ]
    scenario = read_again(read_scenario, known, known.heading.data | {"sides": sides})
    units, built = list(seen.units), take_snapshot(new_battle(scenario)).units
    for number, state in enumerate(seen.units):
        if (knowledge := known.knowledge(seen.units, number, side)) is Knowledge.WHOLE:
            continue
        if scenario.ships[number].designs != known.ships[number].designs:
            frames = tuple(attrs.evolve(each, place=state.frames[0].place) for each in built[number].frames)
            public = seen_fields(state, Witness(side, knowledge), Audience.INSIDERS)
            units[number] = attrs.evolve(built[number], frames=frames, **public)
        units[number] = _hurt(units[number], scenario.ships[number].kind)
    return scenario, attrs.evolve(seen, units=tuple(units)).with_fresh_dice(seed)


def _like(known: TaskForceScenario, unit: int, observer: int, lots: random.Random) -> Placement:
    """Draw from its side's identified units of that kind, or else from the observer's own, or keep the stand-in."""
    for side in (known.units[unit].side, observer):
        ships = (ship for each, ship in zip(known.units, known.ships, strict=True) if each.side == side and each.design)
        if alike := [ship for ship in ships if ship.kind == known.ships[unit].kind]:
            return lots.choice(alike)
    return known.ships[unit]


def _hurt(state: ShipState, kind: Kind) -> ShipState:
    """Spread the damage that was seen evenly over a craft's armour. A squadron's shows in its losses."""
    frame = state.frames[0]
    if kind == Kind.SQUADRON or not state.damage_seen or not any(frame.armour):
        return state
    share = min(1.0, state.damage_seen / armour_scale(kind) / sum(frame.armour))
    armour = tuple(points - int(points * share) for points in frame.armour)
    return attrs.evolve(state, damage=sum(frame.armour) - sum(armour), frames=(attrs.evolve(frame, armour=armour),))
