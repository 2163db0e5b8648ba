"""This module reads the sides of a BattleSpace scenario: their ships, and what those carry."""

from collections import Counter

import attrs

from sim.battlespace.loading.condition import CONDITION_KEYS
from sim.battlespace.loading.damage import HARM_KEYS
from sim.battlespace.rules.design import Design, build_bays
from sim.battlespace.rules.parts import Kind, is_capital_ship
from sim.battlespace.state.scenario import Crew, Placement
from sim.battlespace.state.ship import MAX_BAYS, MAX_FRAMES, Worth
from sim.core.entries import Entry
from sim.core.hexes import axial
from sim.core.names import fold, quote, split_count, suggest, with_counts
from sim.core.roster import sisters
from sim.core.scenario import MAX_TURNS, MAX_UNITS, Unit
from sim.core.status import Status
from sim.core.unsupported import Unsupported
from sim.space.charging import FIRST_NEED
from sim.space.craft import Berth
from sim.space.hexmove import beyond, centre_of
from sim.space.loading.roster import Abilities, NavalRoster
from sim.space.scenario import ENTRANCE_KEYS, CraftState, Entrance

SHIP_KEYS = (
    "name",
    "names",
    "design",
    "fighters",
    "crew",
    "aboard",
    "troops",
    "charges_from",
    "charge_rolls",
    "objective",
)
BERTHS = {
    Kind.DROPSHIP: (Berth.COLLAR,),
    Kind.SMALL_CRAFT: (Berth.CRAFT_BAY,),
    Kind.SQUADRON: (Berth.FIGHTER_BAY, Berth.CRAFT_BAY),
}
UNKNOWN_DESIGN = Design(name="", kind=Kind.WARSHIP, tons=1, thrust=0, structure=1, armour=(1,) * 6, heat_capacity=0)
NOWHERE = Entrance(
    state=CraftState(status=Status.ACTIVE, controller=0, on_field=True, x=0, y=0, damage=0, course=3, speed=0)
)
MAX_POINTS = 100_000
FOR_TWO_SIDES = "this adds to one score, between two sides; with more, write it as [[sides.objectives]]"


@attrs.define(kw_only=True)
class TaskForceRoster(NavalRoster):
    designs: dict[str, Design]
    unsupported: Unsupported
    ships: list[Placement] = attrs.Factory(list)
    starting_states: dict[int, dict[str, Entry]] = attrs.Factory(dict)  # the keys of units that are not as built
    _numbers: dict[str, int] = attrs.field(init=False, factory=dict)
    _berths_taken: Counter[tuple[int, Berth]] = attrs.field(init=False, factory=Counter)

    def abilities_of(self, unit: int) -> Abilities:
        ship = self.ships[unit]
        design, turn = ship.designs[0], ship.entrance.arrival_turn
        has_drive = (
            design.thrust > 0 or (design.kind == Kind.JUMPSHIP and not design.is_station) or ship.carrier is not None
        )
        has_docks = any(room for room, _ in design.hangars)
        return Abilities(has_drive, design.drive_integrity > 0, has_docks, design.kind in BERTHS, turn)

    def read_place(self, entry: Entry) -> tuple[float, float]:
        column, row = entry.point()
        return centre_of(*axial(round(column), round(row)))

    def read(self, entry: Entry) -> None:
        for side, table in enumerate(self.read_fleets(entry, [])):
            for ship in table["ships"].items(MAX_UNITS):
                self._read_ships(side, ship)

    def _read_ships(self, side: int, entry: Entry) -> None:
        table = entry.table([*SHIP_KEYS, *ENTRANCE_KEYS, *HARM_KEYS, *CONDITION_KEYS])
        designs = self._read_designs(table)
        design, carrier = designs[0], self._read_carrier(side, table)
        if carrier is not None:
            entrance, place = self.ships[carrier].entrance, self.ships[carrier].axial
        else:
            entrance, place = (NOWHERE, (0, 0)) if table["aboard"] else self._read_entrance(side, table)
        if table["objective"] and len(self.sides) > 2:
            table["objective"].refuse(FOR_TWO_SIDES)
        usual_crew = Crew.REGULAR if carrier is None else self.ships[carrier].crew
        if table["charges_from"] and not design.drive_integrity and design is not UNKNOWN_DESIGN:
            who = "this design has no" if is_capital_ship(design.kind) else "only a WarShip or a JumpShip has a"
            table["charges_from"].refuse(f"{who} drive to charge; remove this")
        ship = Placement(
            designs=designs,
            crew=table["crew"].choice({crew.word: crew for crew in Crew}, usual_crew) or usual_crew,
            entrance=entrance,
            axial=place,
            carrier=carrier,
            troops=table["troops"].integer(0, MAX_POINTS, default=0),
            charges_from=table["charges_from"].integer(1, MAX_TURNS, default=0),
            charge_rolls=table["charge_rolls"].integer(0, FIRST_NEED, default=0),
            is_harmed=any(table[key] for key in HARM_KEYS),
            worth=_read_objective(table["objective"]),
        )
        for name_entry, _, _ in sisters(table):
            name, fighters = self.claim(name_entry, entry), len(designs) * (design.kind == Kind.SQUADRON)
            label = ", ".join(with_counts(each.name for each in designs))
            self._numbers[fold(name)] = len(self.units)
            if design is not UNKNOWN_DESIGN and any(table[key] for key in (*HARM_KEYS, *CONDITION_KEYS)):
                self.starting_states[len(self.units)] = table
            self.units.append(
                Unit(name, side, label, design.kind.word, 0, sum(each.hull for each in designs), fighters)
            )
            self.ships.append(attrs.evolve(ship, berths=self._find_berths(name, designs, carrier, table["aboard"])))
            if carrier is None:
                self.vet_entrance(name, entrance, entrance.state, entry)

    def _read_designs(self, table: dict[str, Entry]) -> tuple[Design, ...]:
        if table["design"] and table["fighters"]:
            table["fighters"].refuse(
                "a unit has both design and fighters; keep design for a craft, fighters for a squadron"
            )
        designs: list[Design] = []
        for entry in table["fighters"].items(MAX_FRAMES) or [table["design"]]:
            count, name = split_count(entry.name()) if table["fighters"] else (1, entry.name())
            design = self.designs.get(fold(name), UNKNOWN_DESIGN)
            if name and design is UNKNOWN_DESIGN:
                entry.refuse(
                    f"unknown design {quote(name)}; {suggest(name, (each.name for each in self.designs.values()))}"
                )
            elif table["fighters"] and design.kind != Kind.SQUADRON:
                entry.refuse(f"{quote(name)} is no fighter; give it a ship of its own, with design")
            self.unsupported.judge(design.name, design.unsupported, entry)
            designs += [design] * count
        if len({design.kind for design in designs}) > 1:
            return (UNKNOWN_DESIGN,)
        counts = (
            (len(designs), MAX_FRAMES, "fighters"),
            (len(build_bays(tuple(designs[:MAX_FRAMES]))), MAX_BAYS, "bays or groups of weapons"),
        )
        for count, most, what in counts:
            if count > most:
                (table["fighters"] or table["design"]).refuse(f"this unit has {count:,} {what}; the limit is {most}")
                return (UNKNOWN_DESIGN,)
        return tuple(designs)

    def _read_carrier(self, side: int, table: dict[str, Entry]) -> int | None:
        if not table["aboard"]:
            return None
        for key in ENTRANCE_KEYS:
            if table[key]:
                table[key].refuse(f"a carried craft has its carrier's {key}; remove this, or remove aboard")
        name = table["aboard"].name()
        carrier = self._numbers.get(fold(name))
        if carrier is None or self.units[carrier].side != side:
            hint = suggest(name, (unit.name for unit in self.units if unit.side == side))
            table["aboard"].refuse(f"{quote(name)} is no ship of this side listed above; {hint}")
            return None
        return carrier

    def _find_berths(
        self, name: str, designs: tuple[Design, ...], carrier: int | None, entry: Entry
    ) -> tuple[Berth, ...]:
        if carrier is None or UNKNOWN_DESIGN in (designs[0], self.ships[carrier].designs[0]):
            return ()
        hangars, berths = self.ships[carrier].designs[0].hangars, []
        for design in designs:
            free = [
                each for each in BERTHS.get(design.kind, ()) if self._berths_taken[carrier, each] < hangars[each][0]
            ]
            if not free:
                entry.refuse(f"{self.units[carrier].name} has no bay or collar free for this; put it on another ship")
                return ()
            self._berths_taken[carrier, free[0]] += 1
            berths.append(free[0])
        if any(berth != Berth.COLLAR and hangars[berth][1] == 0 for berth in berths):
            entry.warn(f"{name} can never leave {self.units[carrier].name}: the bay has no door")
        return tuple(berths)

    def _read_entrance(self, side: int, table: dict[str, Entry]) -> tuple[Entrance, tuple[int, int]]:
        entrance = self.read_entrance(table, side)
        state = entrance.state
        if not (state.x.is_integer() and state.y.is_integer()):
            table["position"].expect("a hex, as [column, row] in whole numbers")
        if state.course % 2 == 0 and table["course"].value in range(13):
            table["course"].expect("a course through a hexside: 1, 3, 5, 7, 9 or 11")
        q, r = axial(int(state.x), int(state.y))
        if beyond(self.field.map_size, q, r) > max(0, state.speed):
            map_size = self.field.map_size
            table["position"].expect(
                f"a hex from [0, 0] to [{map_size.columns - 1}, {map_size.rows - 1}], or within a move of one"
            )
        x, y = centre_of(q, r)
        return attrs.evolve(entrance, state=attrs.evolve(state, x=x, y=y)), (q, r)


def _read_objective(entry: Entry) -> Worth:
    table = entry.table(["destroyed", "boarded", "disabled", "escapes"])
    destroyed, captured, disabled, escaped = (
        each.integer(-MAX_POINTS, MAX_POINTS, default=0) for each in table.values()
    )
    return Worth(destroyed=destroyed, captured=captured, disabled=disabled, escaped=escaped, is_objective=bool(entry))
