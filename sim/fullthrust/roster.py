"""Reading the sides of a Full Thrust scenario: their ships and their mines."""

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, listed, quote, suggest
from sim.core.roster import Roster, hold_to_limit, sisters
from sim.core.scenario import MAX_UNITS, Mine, Unit
from sim.fullthrust.design import MAX_MASS, MAX_SYSTEMS, Design
from sim.fullthrust.muster import fit_out
from sim.fullthrust.scenario import Placement, ShipState
from sim.fullthrust.ship import rows_lost
from sim.fullthrust.systems import Kind, parse_fittings
from sim.space.corona import bars_mines
from sim.space.deployment import Zone, read_zone
from sim.space.field import Field
from sim.space.scenario import ENTRANCE_KEYS, read_entrance

MAX_MINES = 5000
SHIP_KEYS = ("name", "names", "step", "design", *ENTRANCE_KEYS, "damage", "lost")
UNKNOWN_DESIGN = Design(name="", mass=MAX_MASS, thrust=0)


@attrs.define(kw_only=True)
class FleetRoster(Roster):
    designs: dict[str, Design]
    field: Field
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
        damage = table["damage"].integer(0, design.hull - 1, default=0)
        first = ShipState(
            **attrs.asdict(attrs.evolve(entrance.state, damage=damage)),
            lost=read_lost(table["lost"], design),
            rows_checked=rows_lost(design.hull, design.rows, damage),
        )
        for name, dx, dy in sisters(table):
            self.units.append(Unit(self.claim(name, entry), side, design.name, design.kind, design.points, design.hull))
            state = attrs.evolve(first, x=first.x + dx, y=first.y + dy)
            ship = Placement(
                design=design, state=state, arrival_turn=entrance.arrival_turn, by_jump_point=entrance.by_jump_point
            )
            ship.warn_of_limits(self.units[-1].name, self.field, entry)
            self.ships.append(ship)

    def _read_design(self, entry: Entry) -> Design:
        name = entry.name()
        design = self.designs.get(fold(name), UNKNOWN_DESIGN)
        if name and design is UNKNOWN_DESIGN:
            known = [design.name for design in self.designs.values()]
            hint = suggest(name, known) if known else "describe it in a [designs.NAME] table"
            entry.refuse(f"unknown design {quote(name)}; {hint}")
        if design.count(Kind.FIGHTER_GROUP):
            entry.refuse(f"design {quote(name)} has fighters, which are priced but not flown; use a design without")
        return design


def read_lost(entry: Entry, design: Design) -> tuple[str, ...]:
    lost: list[str] = []
    for item in entry.items(MAX_SYSTEMS) if design is not UNKNOWN_DESIGN else []:
        try:
            more = [str(fitting) for fitting in parse_fittings(item.name())]
            fit_out(design.systems, lost + more)
            lost += more
        except ValueError as error:
            item.refuse(f"{error}; its systems are {listed(dict.fromkeys(map(str, design.systems)))}")
    return tuple(lost)
