"""Reading the sides of a Full Thrust scenario: their ships and their mines."""

import attrs

from sim.core.entries import Entry
from sim.core.names import MAX_NAME, fold, quote, suggest
from sim.core.roster import Roster, hold_to_limit, sisters
from sim.core.scenario import MAX_UNITS, Mine, Unit
from sim.core.status import Status
from sim.fullthrust.designs.design import FIGHTER_GROUP, MAX_SYSTEMS, Design
from sim.fullthrust.fighters.traits import FULL_STRENGTH, full_endurance, group_price
from sim.fullthrust.scenario import GroupState, Placement, ShipState
from sim.fullthrust.wear import UNKNOWN_DESIGN, WEAR_KEYS, read_vector, read_wear
from sim.space.corona import bars_mines
from sim.space.deployment import Zone, read_zone
from sim.space.field import Field
from sim.space.scenario import ENTRANCE_KEYS, read_entrance

MAX_MINES = 5000
SHIP_KEYS = (
    "name",
    "names",
    "step",
    "design",
    *ENTRANCE_KEYS,
    "heading",
    *WEAR_KEYS,
    "groups",
    "fighters",
    "bound_for",
)


@attrs.define(kw_only=True)
class FleetRoster(Roster):
    designs: dict[str, Design]
    field: Field
    vector_movement: bool
    fielded: dict[Design, Entry] = attrs.Factory(dict)  # with where each is first named
    _cargoes: dict[int, Entry] = attrs.Factory(dict)
    ships: list[Placement] = attrs.Factory(list)
    mines: list[Mine] = attrs.Factory(list)
    zones: list[Zone | None] = attrs.Factory(list)

    def read(self, entry: Entry) -> None:
        for side, table in self.read_sides(entry, ["mines", "mine_rows"]):
            self.zones.append(read_zone(table["deployment"]))
            for ship in table["ships"].items(MAX_UNITS):
                self._read_ships(side, ship)
            for mine in table["mines"].items(MAX_MINES):
                self._lay_mine(side, *mine.point(), mine)
            for row in table["mine_rows"].items(MAX_MINES):
                self._read_mine_row(side, row)
        self._address_cargoes()

    def _read_mine_row(self, side: int, entry: Entry) -> None:
        table = entry.table(["position", "step", "count"])
        (x, y), (dx, dy) = table["position"].point(), table["step"].point()
        for place in range(table["count"].integer(1, MAX_MINES)):
            self._lay_mine(side, x + place * dx, y + place * dy, entry)

    def _lay_mine(self, side: int, x: float, y: float, entry: Entry) -> None:
        hold_to_limit(len(self.mines), MAX_MINES, "mines", entry)
        if bars_mines(self.field, x):
            entry.warn("no player may lay a mine this near the sun; the heat will destroy it before the game")
        self.mines.append(Mine(side, x, y))

    def _read_ships(self, side: int, entry: Entry) -> None:
        table = entry.table(SHIP_KEYS)
        design, entrance = self._read_design(table["design"]), read_entrance(table, side, self.field)
        first = read_wear(ShipState(**attrs.asdict(entrance.state)), table, design)
        if self.vector_movement:
            first = attrs.evolve(first, vector=read_vector(table["heading"], first.course, first.speed))
        elif table["heading"]:
            table["heading"].warn("heading is only for vector movement; the ship goes where her course points")
        for name, dx, dy in sisters(table):
            points = design.own_points
            self.units.append(Unit(self.claim(name, entry), side, design.name, design.kind, points, design.hull))
            state = attrs.evolve(first, x=first.x + dx, y=first.y + dy)
            ship = Placement(
                design=design, state=state, arrival_turn=entrance.arrival_turn, by_jump_point=entrance.by_jump_point
            )
            ship.warn_of_limits(self.units[-1].name, self.field, entry)
            self.ships.append(ship)
            if table["bound_for"]:
                self._cargoes[len(self.ships) - 1] = table["bound_for"]
            self._embark_groups(len(self.ships) - 1, table, entry)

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
            self.ships.append(attrs.evolve(ship, state=state, traits=group.traits))

    def _address_cargoes(self) -> None:
        for number, entry in self._cargoes.items():
            hosts = {
                unit.name: place
                for place, (unit, ship) in enumerate(zip(self.units, self.ships, strict=True))
                if unit.side == self.units[number].side and ship.design.docks and not unit.fighters and place != number
            }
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
