"""This module reads the sides of a Full Thrust scenario: their ships and their mines."""

from collections import Counter

import attrs

from sim.core.entries import Entry
from sim.core.names import MAX_NAME, fold, quote, suggest
from sim.core.roster import hold_to_limit, sisters
from sim.core.scenario import MAX_UNITS, Mine, Unit
from sim.core.status import Status
from sim.fullthrust.loading.damage import UNKNOWN_DESIGN, WEAR_KEYS, read_vector, read_wear
from sim.fullthrust.loading.in_flight import GROUP_KEYS, MAX_MISSILES, read_group_state, read_group_type, read_missile
from sim.fullthrust.loading.pulsers import with_pulsers_set
from sim.fullthrust.rules.designs.design import FIGHTER_GROUP, MAX_SYSTEMS, Design
from sim.fullthrust.rules.fighters.traits import FULL_STRENGTH, full_endurance, group_price
from sim.fullthrust.rules.fitting import Fitting
from sim.fullthrust.rules.systems import Kind
from sim.fullthrust.state.scenario import GroupState, MissileState, Placement, ShipState
from sim.space.loading.roster import Abilities, NavalRoster
from sim.space.scenario import ENTRANCE_KEYS, CraftState, Entrance
from sim.space.terrain import bars_mines

MAX_MINES = 5000
SHIP_KEYS = (
    "name",
    "names",
    "step",
    "design",
    *ENTRANCE_KEYS,
    "heading",
    *WEAR_KEYS,
    "pulsers",
    "groups",
    "fighters",
    "bound_for",
    "aboard",
)
NOWHERE = Entrance(
    state=CraftState(status=Status.CARRIED, controller=0, on_field=False, x=0, y=0, damage=0, course=12, speed=0)
)


@attrs.define(kw_only=True)
class FleetRoster(NavalRoster):
    designs: dict[str, Design]
    vector_movement: bool
    aims: dict[str, int]
    fielded: dict[Design, Entry] = attrs.Factory(dict)  # with where each is first named
    _cargoes: dict[int, Entry] = attrs.Factory(dict)
    _hosts: dict[int, Entry] = attrs.Factory(dict)
    _groups: dict[int, dict[str, Entry]] = attrs.Factory(dict)  # those that are listed by themselves
    missiles: list[MissileState] = attrs.Factory(list)
    ships: list[Placement] = attrs.Factory(list)
    mines: list[Mine] = attrs.Factory(list)

    def abilities_of(self, unit: int) -> Abilities:
        ship, is_ship = self.ships[unit], not self.units[unit].fighters
        design = ship.design
        has_drive = is_ship and design.thrust > 0
        return Abilities(
            has_drive, is_ship and design.has_ftl, is_ship and design.docks > 0, is_ship, ship.arrival_turn
        )

    def read(self, entry: Entry) -> None:
        missiles = []
        for side, table in enumerate(self.read_fleets(entry, ["mines", "mine_rows", "missiles"])):
            for ship in table["ships"].items(MAX_UNITS):
                is_group = isinstance(ship.value, dict) and "group" in map(fold, ship.value)
                (self._list_group if is_group else self._read_ships)(side, ship)
            for mine in table["mines"].items(MAX_MINES):
                self._lay_mine(side, *mine.point(), mine)
            for row in table["mine_rows"].items(MAX_MINES):
                self._read_mine_row(side, row)
            missiles += [(side, each) for each in table["missiles"].items(MAX_MISSILES)]
        self._address_cargoes()
        self._complete_groups()
        self._stow()
        for place, (side, each) in enumerate(missiles):
            friends = {unit.name: n for n, unit in enumerate(self.units) if unit.side == side}
            enemies = {unit.name: n for n, unit in enumerate(self.units) if unit.side != side}
            self.missiles.append(read_missile(each, place, friends, enemies, self.aims))

    def _read_mine_row(self, side: int, entry: Entry) -> None:
        table = entry.table(["position", "step", "count"])
        (x, y), (dx, dy) = table["position"].point(), table["step"].point()
        for place in range(table["count"].integer(1, MAX_MINES)):
            self._lay_mine(side, x + place * dx, y + place * dy, entry)

    def _lay_mine(self, side: int, x: float, y: float, entry: Entry) -> None:
        hold_to_limit(len(self.mines), MAX_MINES, "mines", entry)
        if bars_mines(self.field, x, y):
            entry.warn("no player may lay a mine this near the sun; the heat will destroy it before the game")
        self.mines.append(Mine(side, x, y))

    def _read_ships(self, side: int, entry: Entry) -> None:
        table = entry.table(SHIP_KEYS)
        design, entrance = self._read_design(table["design"]), self._read_entrance(side, table)
        design = design if design is UNKNOWN_DESIGN else with_pulsers_set(design, table["pulsers"])
        first = read_wear(ShipState(**attrs.asdict(entrance.state)), table, design)
        if self.vector_movement:
            first = attrs.evolve(first, vector=read_vector(table["heading"], first.course, first.speed))
        elif table["heading"]:
            table["heading"].warn("heading is only for vector movement; the ship goes where her course points")
        for name, dx, dy in sisters(table):
            points = design.own_points
            self.units.append(Unit(self.claim(name, entry), side, design.name, design.kind, points, design.hull))
            state = attrs.evolve(first, x=first.x + dx, y=first.y + dy)
            ship = Placement(design=design, state=state, **entrance.terms)
            if table["aboard"]:
                self._hosts[len(self.ships)] = table["aboard"]
            else:
                self.vet_entrance(self.units[-1].name, ship, state, entry)
            self.ships.append(ship)
            if table["bound_for"]:
                self._cargoes[len(self.ships) - 1] = table["bound_for"]
            self._embark_groups(len(self.ships) - 1, table, entry)

    def _read_entrance(self, side: int, table: dict[str, Entry]) -> Entrance:
        if not table["aboard"]:
            return self.read_entrance(table, side)
        for key in ENTRANCE_KEYS:
            if table.get(key):
                table[key].refuse(f"what is aboard has its carrier's {key}; remove this, or remove aboard")
        return NOWHERE

    def _list_group(self, side: int, entry: Entry) -> None:
        """Give it its place in the list. The rest waits for the edition and the ships that it names."""
        table = entry.table(GROUP_KEYS)
        self._groups[len(self.units)] = table
        self.units.append(
            Unit(self.claim(table["name"], entry), side, "", FIGHTER_GROUP, 0, FULL_STRENGTH, FULL_STRENGTH)
        )
        state = attrs.evolve(NOWHERE.state, controller=side)
        if table["aboard"]:
            self._hosts[len(self.ships)] = table["aboard"]
            self._read_entrance(side, table)
        else:
            (x, y), course = table["position"].point(), table["course"].integer(0, 12, default=12) or 12
            state = attrs.evolve(state, status=Status.ACTIVE, on_field=True, x=x, y=y, course=course)
        group = attrs.evolve(
            ShipState(**attrs.asdict(state)),
            damage=FULL_STRENGTH - table["fighters"].integer(1, FULL_STRENGTH, default=FULL_STRENGTH),
            is_identified=table["identified"].flag(default=False),
            vector=(0.0, 0.0) if self.vector_movement else None,
        )
        table["speed"].integer(0, 0, default=0)
        self.ships.append(Placement(design=UNKNOWN_DESIGN, state=group))

    def _complete_groups(self) -> None:
        """A group with no ship to call home is its own."""
        design = next(iter(self.fielded), UNKNOWN_DESIGN)
        for number, table in self._groups.items():
            kind, ship = read_group_type(table["group"], type(design)), self.ships[number]
            named = table["aboard"] or table["home"]
            home = named.choice(self._ships_of(number), default=number) or 0
            state = attrs.evolve(ship.state, group=read_group_state(table, home, design, kind.traits))
            price = group_price(design.edition, kind.traits)
            self.units[number] = attrs.evolve(self.units[number], design=str(kind), points=price)
            self.ships[number] = attrs.evolve(ship, design=design, state=state, traits=kind.traits)

    def _stow(self) -> None:
        """Put each docked ship, and then each group, where its carrier is."""
        carriers = {n: ship.state.carrier for n, ship in enumerate(self.ships) if ship.state.carrier is not None}
        taken = Counter((host, True) for host in carriers.values())
        for number, entry in self._hosts.items():
            if (host := entry.choice(self._ships_of(number))) is not None:
                is_group, design = bool(self.units[number].fighters), self.ships[host].design
                room = (
                    design.systems.count(Fitting(Kind.HANGAR)) if is_group else design.docks * (host not in self._hosts)
                )
                taken[host, is_group] += 1
                carriers[number] = host
                if taken[host, is_group] > room:
                    entry.refuse(f"{self.units[host].name} has no {'hangar' if is_group else 'dock'} free for this")
        for number in sorted(carriers, key=lambda number: self.units[number].fighters):
            ship, host_ship = self.ships[number], self.ships[carriers[number]]
            there = host_ship.state
            state = attrs.evolve(
                ship.state,
                **there.place._asdict(),
                controller=there.controller,
                vector=there.vector,
                carrier=carriers[number],
            )
            self.ships[number] = attrs.evolve(ship, state=state, arrival_turn=host_ship.arrival_turn)

    def _ships_of(self, unit: int) -> dict[str, int]:
        """Return the other ships of its side, by name."""
        side = self.units[unit].side
        return {
            each.name: n for n, each in enumerate(self.units) if each.side == side and not each.fighters and n != unit
        }

    def _embark_groups(self, carrier: int, table: dict[str, Entry], entry: Entry) -> None:
        """Each is a unit, listed after its carrier."""
        unit, ship = self.units[carrier], self.ships[carrier]
        groups, edition = ship.design.groups, ship.design.edition
        names = _one_for_each(table["groups"], len(groups))
        strengths = [each.integer(0, FULL_STRENGTH) for each in _one_for_each(table["fighters"], len(groups))]
        for place, group in enumerate(groups):
            if strengths and strengths[place] == 0:
                continue
            usual = attrs.evolve(entry, key="a group's name", value=f"{unit.name[: MAX_NAME - 4]} F{place + 1}")
            name, price = self.claim(names[place] if names else usual, entry), group_price(edition, group.traits)
            self.units.append(Unit(name, unit.side, str(group), FIGHTER_GROUP, price, FULL_STRENGTH, FULL_STRENGTH))
            state = ShipState(
                **ship.state.place._asdict(),
                status=Status.CARRIED,
                controller=ship.state.controller,
                on_field=False,
                damage=FULL_STRENGTH - strengths[place] if strengths else 0,
                vector=ship.state.vector,
                carrier=carrier,
                group=GroupState(home=carrier, endurance=full_endurance(edition, group.traits)),
            )
            self.ships.append(attrs.evolve(ship, state=state, traits=group.traits, is_listed=False))

    def _address_cargoes(self) -> None:
        for number, entry in self._cargoes.items():
            hosts = {name: host for name, host in self._ships_of(number).items() if self.ships[host].design.docks}
            if not hosts:
                entry.refuse("her side has nowhere to dock; give a design thrust = 0, or docks")
            else:
                self.ships[number] = attrs.evolve(self.ships[number], bound_for=entry.choice(hosts))

    def _read_design(self, entry: Entry) -> Design:
        name = entry.name()
        design = self.designs.get(fold(name), UNKNOWN_DESIGN)
        if name and design is UNKNOWN_DESIGN:
            known = [design.name for design in self.designs.values()]
            hint = suggest(name, known) if known else "describe it in a [designs.NAME] table"
            entry.refuse(f"unknown design {quote(name)}; {hint}")
        if design is not UNKNOWN_DESIGN:
            self.fielded.setdefault(design, entry)
        return design


def _one_for_each(entry: Entry, count: int) -> list[Entry]:
    items = entry.items(MAX_SYSTEMS)
    if items and len(items) != count:
        entry.expect(f"one for each fighter group, and the design has {count}")
        return []
    return items
