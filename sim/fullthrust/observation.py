"""This module says what a side knows of a Full Thrust battle, and a whole battle drawn from that."""

import random

import attrs

from sim.core.dice import PLAY_OUT_STREAM, Dice, seed_dice
from sim.core.entries import Table
from sim.core.knowledge import Knowledge, blanks_for
from sim.core.names import fold, plainly_keyed
from sim.core.observation import NO_DICE, Lens, Observation, unchanged
from sim.core.renumbering import renumbered
from sim.core.status import Cause, Status
from sim.fullthrust.captain.decide import pick_cruising_speed
from sim.fullthrust.loading.pulsers import settings_of
from sim.fullthrust.loading.scenario import read_scenario
from sim.fullthrust.rules.damage import check_threshold, take_damage
from sim.fullthrust.rules.designs.design import FIGHTER_GROUP, KINDS, Design
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.estimates import USUAL_HULL
from sim.fullthrust.rules.fighters.traits import FULL_STRENGTH
from sim.fullthrust.state.build import new_battle, restore, take_snapshot
from sim.fullthrust.state.scenario import FleetScenario, FleetSnapshot, ShipState
from sim.fullthrust.state.sight import USUAL_THRUST
from sim.fullthrust.state.snapshots import ship_at, state_of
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

# Our own designs, for an escort, a cruiser and a capital ship of which nothing else is known.
STAND_INS: dict[Edition, tuple[Table, ...]] = {
    Edition.SECOND: (
        {"mass": 14, "systems": ["2 x B battery F P S"]},
        {"mass": 28, "systems": ["2 x A battery F P S", "2 x B battery F P S"]},
        {"mass": 46, "systems": ["3 x A battery F P S", "3 x B battery F P S"]},
    ),
    Edition.FLEET_BOOK: (
        {"mass": 30, "hull": 7, "systems": ["fire control", "2 x class 2 beam FP F FS"]},
        {"mass": 70, "hull": 14, "systems": ["2 x fire control", "class 3 beam FP F FS", "3 x class 2 beam FP F FS"]},
        {
            "mass": 130,
            "hull": 23,
            "systems": ["3 x fire control", "3 x class 3 beam FP F FS", "3 x class 2 beam FP F FS"],
        },
    ),
}
SOMEWHERE = {"position": [0, 0], "course": 12, "speed": 0}
"""A known craft's table has this place, since the snapshot has its true one."""


@attrs.frozen(kw_only=True)
class FleetLens(Lens[FleetScenario, FleetSnapshot]):
    def finish(self, seen: FleetSnapshot, true: FleetSnapshot) -> FleetSnapshot:
        numbers, missiles = self.numbering["unit"], []
        for each in (each for each in true.missiles if each.ship in numbers):
            witness = self.witness(true.units, each.ship)
            told = attrs.evolve(each, **blanks_for(each, witness._replace(is_commander=witness.is_owner)))
            missiles.append(renumbered(told, self.numbering))
        seen = with_known_progress(seen, self.scenario)
        if not self.truth.has_fog:
            return attrs.evolve(seen, missiles=tuple(missiles))
        units = as_sensed(seen.units, self.blank.units, self.scenario, self.side)
        for unit, number in numbers.items():
            if self.witness(true.units, unit).knowledge is not Knowledge.WHOLE:
                units[number] = self._with_what_shows(units[number], true.units[unit], unit)
        missiles.sort(key=lambda each: (each.ship, each.x, each.y))
        placed = (attrs.evolve(each, place=place) for place, each in enumerate(missiles))
        return attrs.evolve(seen, units=tuple(units), missiles=tuple(placed))

    def _with_what_shows(self, seen: ShipState, true: ShipState, unit: int) -> ShipState:
        """A group was seen to leave its carrier, and a captor is told a struck ship's drive level."""
        if seen.group and true.group and true.contact:
            home = self.numbering["unit"].get(true.group.home, seen.group.home)
            return attrs.evolve(seen, group=attrs.evolve(seen.group, home=home))
        if true.status != Status.STRUCK:
            return seen
        thrust, number = ship_at(self.truth, unit, true).thrust, self.numbering["unit"][unit]
        full = self.scenario.ships[number].design.thrust
        return attrs.evolve(seen, lost=("drive",) * (0 if thrust >= full else 1 if thrust else 2))


def lens_for(truth: FleetScenario, snapshot: FleetSnapshot, side: int) -> FleetLens:
    if not truth.has_fog:
        known = in_the_open(read_scenario, truth, side)
        return FleetLens(side=side, truth=truth, scenario=known, numbering=unchanged(truth), blank=_blank(snapshot))
    craft, catalogue = known_craft(truth, snapshot, side), plainly_keyed(truth.heading.data)["designs"]
    shown = [n for n, unit in enumerate(truth.units) if unit.side == side]
    shown += [each.unit for each in craft if each.knowledge > Knowledge.CONTACT]
    designs = only(catalogue, (truth.ships[unit].design.name for unit in shown if not truth.ships[unit].state.group))
    taken = set(map(fold, designs))

    def stand_in(size: int, thrust: int) -> str:
        name = unused_name(f"usual {KINDS[size]}, thrust {thrust}", taken)
        designs[name] = STAND_INS[truth.options.edition][size] | {"thrust": thrust, "docks": 0}
        return name

    def table_of(known: Known) -> Table:
        ship, state, is_contact = (
            truth.ships[known.unit],
            snapshot.units[known.unit],
            known.knowledge is Knowledge.CONTACT,
        )
        table = {"name": known.name} | SOMEWHERE
        if ship.state.group:
            return table | {"group": "fighter group" if is_contact else truth.units[known.unit].design}
        if not is_contact:
            pulsers = {"pulsers": settings_of(ship.design)} if ship.design.has_set_pulsers else {}
            return table | {"design": ship.design.name, "fighters": [0] * len(ship.design.groups)} | pulsers
        size = ship.design.size_group
        thrust = ship_at(truth, known.unit, state).thrust if state.status == Status.STRUCK else USUAL_THRUST[size]
        return table | {"design": stand_in(size, thrust)}

    unseen = SOMEWHERE | {"design": stand_in(0, USUAL_THRUST[0])}
    data = known_data(truth, side, {each.unit: table_of(each) for each in craft}, unseen) | {
        "designs": dict(sorted(designs.items())),
        "weapons": plainly_keyed(truth.heading.data).get("weapons", {}),
    }
    known = read_again(read_scenario, truth, data)
    numbers = numbers_in(known, truth, side, craft)
    blank = _blank(take_snapshot(new_battle(known), snapshot.cruising_speeds))
    contacts = [numbers[each.unit] for each in craft if each.knowledge is Knowledge.CONTACT]
    return FleetLens(
        side=side,
        truth=truth,
        scenario=with_contacts(known, {number: _outline_of(known, number) for number in contacts}),
        numbering={"unit": numbers},
        blank=attrs.evolve(blank, units=out_of_sight(blank.units, known, side)),
    )


def _blank(like: FleetSnapshot) -> FleetSnapshot:
    speeds = (0,) * len(like.cruising_speeds)
    return FleetSnapshot(turn=0, dice=NO_DICE, units=like.units, cruising_speeds=speeds)


def _outline_of(scenario: FleetScenario, unit: int) -> tuple[str, int]:
    size = scenario.ships[unit].design.size_group
    return (FIGHTER_GROUP, FULL_STRENGTH) if scenario.ships[unit].state.group else (KINDS[size], USUAL_HULL[size])


def sample(observation: Observation[FleetScenario, FleetSnapshot], seed: int) -> tuple[FleetScenario, FleetSnapshot]:
    scenario, snapshot, dice = observation.scenario, observation.snapshot, Dice()
    if scenario.has_fog:
        scenario, snapshot = _with_designs(observation, random.Random(seed))
        snapshot = _with_damage(scenario, snapshot.with_fresh_dice(seed), observation.side)
    seed_dice(dice, seed, PLAY_OUT_STREAM + 1)
    speeds = tuple(pick_cruising_speed(dice) for _ in scenario.sides)
    return scenario, attrs.evolve(snapshot, cruising_speeds=speeds).with_fresh_dice(seed)


def _with_designs(
    observation: Observation[FleetScenario, FleetSnapshot], lots: random.Random
) -> tuple[FleetScenario, FleetSnapshot]:
    """Give each contact a design, and each enemy carrier the groups that it has not been seen to launch."""
    side, known, seen = observation.side, observation.scenario, observation.snapshot
    numbers = {unit.name: number for number, unit in enumerate(known.units)}

    def filled_in(table: Table) -> Table:
        unit = numbers[table["name"]]
        if "design" not in table or not seen.units[unit].contact:
            return table
        launched = sum(each.group is not None and each.group.home == unit for each in seen.units)
        design = (
            known.ships[unit].design if known.units[unit].design else _design_for(observation, unit, launched, lots)
        )
        is_laid_open = known.knowledge(seen.units, unit, side) is Knowledge.WHOLE
        aboard = [FULL_STRENGTH * (n >= launched and not is_laid_open) for n in range(len(design.groups))]
        names = [
            unused_name(f"{table['name'][:60]} group {n + 1}", set(map(fold, numbers))) for n in range(len(aboard))
        ]
        return table | {"design": design.name, "fighters": aboard, "groups": names}

    sides = [
        table if number == side else table | {"ships": list(map(filled_in, table["ships"]))}
        for number, table in enumerate(known.heading.data["sides"])
    ]
    scenario = read_again(read_scenario, known, known.heading.data | {"sides": sides})
    places = {unit.name: number for number, unit in enumerate(scenario.units)}
    numbering = {"unit": {number: places[name] for name, number in numbers.items()}}
    units = list(take_snapshot(new_battle(scenario), seen.cruising_speeds).units)
    for number, place in numbering["unit"].items():
        units[place] = renumbered(seen.units[number], numbering)
    for place in (place for name, place in places.items() if name not in numbers):
        host = units[units[place].carrier or 0]
        status = Status.CARRIED if host.status == Status.ACTIVE else host.status
        units[place] = attrs.evolve(units[place], **host.place._asdict(), status=status, controller=host.controller)
    return scenario, attrs.evolve(renumbered(attrs.evolve(seen, units=()), numbering), units=tuple(units))


def _design_for(
    observation: Observation[FleetScenario, FleetSnapshot], unit: int, launched: int, lots: random.Random
) -> Design:
    """Draw from its side's identified designs of that size, or else from the observer's own, or keep the stand-in."""
    known, state = observation.scenario, observation.snapshot.units[unit]
    stand_in = known.ships[unit].design

    def fits(design: Design) -> bool:
        could_stand = design.hull + design.armour > state.damage_seen or not state.on_field
        has_its_drive = state.status != Status.STRUCK or design.thrust == stand_in.thrust
        return (
            design.size_group == stand_in.size_group
            and len(design.groups) >= launched
            and could_stand
            and has_its_drive
        )

    for side in (known.units[unit].side, observation.side):
        ships = (ship for each, ship in zip(known.units, known.ships, strict=True) if each.side == side and each.design)
        if designs := [ship.design for ship in ships if not ship.state.group and fits(ship.design)]:
            return lots.choice(designs)
    return stand_in


def _with_damage(scenario: FleetScenario, snapshot: FleetSnapshot, side: int) -> FleetSnapshot:
    """Each enemy takes what was seen to be rolled against it, and makes the threshold checks for that."""
    battle, units = restore(scenario, snapshot), list(snapshot.units)
    battle = battle._replace(setting=attrs.evolve(battle.setting, striking=False))
    for ship, state in zip(battle.ships, snapshot.units, strict=True):
        if scenario.knowledge(snapshot.units, ship.id, side) is Knowledge.WHOLE:
            continue
        if state.status == Status.DESTROYED:
            units[ship.id] = attrs.evolve(state, damage=ship.hull)
        elif state.damage_seen:
            take_damage(battle, ship, min(state.damage_seen, ship.hull + ship.armour - 1), 0, Cause.FIRE)
            check_threshold(battle, ship)
            units[ship.id] = hurt = state_of(ship)
            if state.status == Status.STRUCK:
                units[ship.id] = attrs.evolve(
                    hurt, lost=(*state.lost, *(each for each in hurt.lost if each != "drive"))
                )
    return attrs.evolve(snapshot, units=tuple(units))
