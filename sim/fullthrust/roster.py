"""Reading the sides of a Full Thrust scenario: their ships and their mines."""

import attrs

from sim.core.entries import Entry
from sim.core.game import MAX_TURNS, MAX_UNITS, Mine, Unit
from sim.core.names import fold, listed, quote, suggest
from sim.core.status import Status
from sim.fullthrust.design import MAX_MASS, MAX_SYSTEMS, Design
from sim.fullthrust.muster import fit_out
from sim.fullthrust.scenario import Placement, ShipState
from sim.fullthrust.ship import rows_lost
from sim.fullthrust.systems import Kind, parse_fittings
from sim.space.corona import bars_mines, corona_damage
from sim.space.craft import enemy_of
from sim.space.field import Field
from sim.space.jump import entry_faults

MAX_MINES = 5000
MAX_SPEED = 1000
MAX_LAPSES = 20
RESERVED_SIDES = ("both", "draw", "unfinished")  # a batch counts these beside the sides' names
STATUSES = (Status.ACTIVE, Status.STRUCK, Status.CAPTURED, Status.RECAPTURED)
SHIP_KEYS = (
    *("name", "names", "step", "design", "position", "course", "speed"),
    *("arrival", "arrival_turn", "damage", "lost", "status", "lapsed_strikes"),
)
UNKNOWN_DESIGN = Design(name="", mass=MAX_MASS, thrust=0)


@attrs.define
class Roster:
    designs: dict[str, Design]
    field: Field
    sides: list[str] = attrs.Factory(list)
    units: list[Unit] = attrs.Factory(list)
    ships: list[Placement] = attrs.Factory(list)
    mines: list[Mine] = attrs.Factory(list)
    _names: set[str] = attrs.Factory(set)

    def read_sides(self, entry: Entry) -> None:
        sides = entry.items(MAX_UNITS)
        if len(sides) != 2:
            entry.refuse(f"found {len(sides)} [[sides]]; expected 2, each with a name and its [[sides.ships]]")
        for number, side in enumerate(sides[:2]):
            table = side.table(["name", "ships", "mines", "mine_rows"])
            name = table["name"].name()
            if name and fold(name) in (*RESERVED_SIDES, *map(fold, self.sides)):
                table["name"].refuse(f"a side cannot be called {quote(name)}: the name is taken; choose another")
                name = ""
            self.sides.append(name)
            if not table["ships"].value:
                side.refuse(f"side {quote(name)} has no ships; expected at least one [[sides.ships]]")
            for ship in table["ships"].items(MAX_UNITS):
                self._read_ships(number, ship)
            for mine in table["mines"].items(MAX_MINES):
                self._lay_mine(number, *mine.point(), mine)
            for row in table["mine_rows"].items(MAX_MINES):
                self._read_mine_row(number, row)

    def _read_mine_row(self, side: int, entry: Entry) -> None:
        table = entry.table(["position", "step", "count"])
        (x, y), (dx, dy) = table["position"].point(), table["step"].point()
        for place in range(table["count"].integer(1, MAX_MINES)):
            self._lay_mine(side, x + place * dx, y + place * dy, entry)

    def _lay_mine(self, side: int, x: float, y: float, entry: Entry) -> None:
        _hold_to_limit(len(self.mines), MAX_MINES, "mines", entry)
        if bars_mines(self.field, x):
            entry.warn("no player may lay a mine this near the sun; the heat will destroy it before the game")
        self.mines.append(Mine(side, x, y))

    def _read_ships(self, side: int, entry: Entry) -> None:
        """One ship, or with `names` a line of sisters, each a `step` from the last."""
        table = entry.table(SHIP_KEYS)
        first = self._read_placement(side, table)
        names = table["names"].items(MAX_UNITS) or [table["name"]]
        if table["name"] and table["names"]:
            table["names"].refuse("a ship has both name and names; keep name for one ship, or names for sisters")
        dx, dy = table["step"].point() if table["step"] or len(names) > 1 else (0.0, 0.0)
        for place, name in enumerate(names):
            _hold_to_limit(len(self.units), MAX_UNITS, "ships", entry)
            state = attrs.evolve(first.state, x=first.state.x + place * dx, y=first.state.y + place * dy)
            ship, design = attrs.evolve(first, state=state), first.design
            self.ships.append(ship)
            self.units.append(Unit(self._claim(name), side, design.name, design.kind, design.points, design.hull))
            self._warn_of_limits(self.units[-1].name, ship, entry)

    def _claim(self, entry: Entry) -> str:
        name = entry.name()
        if name and fold(name) in self._names:
            entry.refuse(f"there is already a ship called {quote(name)}; give each its own name")
        self._names.add(fold(name))
        return name

    def _read_placement(self, side: int, table: dict[str, Entry]) -> Placement:
        design = self._read_design(table["design"])
        by_jump_point = bool(table["arrival"].choice({"jump point": True, "deployed": False}, default=False))
        if by_jump_point and not self.field.jump_point.exists:
            table["arrival"].refuse("the field has no jump point; add field.jump_point, or remove arrival")
        arrival_turn = table["arrival_turn"].integer(1, MAX_TURNS, default=1)
        status = table["status"].choice({status.word: status for status in STATUSES}, Status.ACTIVE) or Status.ACTIVE
        is_waiting = by_jump_point or arrival_turn > 1
        if is_waiting and status != Status.ACTIVE:
            table["status"].refuse(f"a {status.word} ship cannot arrive; remove its status or its arrival")
        x, y = table["position"].point()
        damage = table["damage"].integer(0, design.hull - 1, default=0)
        state = ShipState(
            status=Status.WAITING if is_waiting else status,
            controller=enemy_of(side) if status in (Status.STRUCK, Status.CAPTURED) else side,
            on_field=not is_waiting,
            x=x,
            y=y,
            course=table["course"].integer(0, 12) or 12,
            speed=table["speed"].integer(0, MAX_SPEED),
            damage=damage,
            lost=_read_lost(table["lost"], design),
            rows_checked=rows_lost(design.hull, design.rows, damage),
            lapsed_strikes=table["lapsed_strikes"].integer(0, MAX_LAPSES, default=0),
        )
        return Placement(design=design, state=state, arrival_turn=arrival_turn, by_jump_point=by_jump_point)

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

    def _warn_of_limits(self, name: str, ship: Placement, entry: Entry) -> None:
        """A file may place a ship anywhere, but its author should know when a player could not."""
        state = ship.state
        if ship.by_jump_point:
            if faults := entry_faults(self.field.jump_point, state, state.course, state.speed):
                entry.warn(f"a player could only bring {name} in {listed(faults)}")
        elif corona_damage(self.field, state.x) > 0:
            entry.warn(f"a player could not deploy {name} in the corona")


def _hold_to_limit(count: int, most: int, what: str, entry: Entry) -> None:
    if count >= most:
        entry.refuse(f"too many {what}; the limit is {most:,}")
        entry.problems.raise_any()


def _read_lost(entry: Entry, design: Design) -> tuple[str, ...]:
    lost: list[str] = []
    for item in entry.items(MAX_SYSTEMS) if design is not UNKNOWN_DESIGN else []:
        try:
            more = [str(fitting) for fitting in parse_fittings(item.name())]
            fit_out(design.systems, lost + more)
            lost += more
        except ValueError as error:
            item.refuse(f"{error}; its systems are {listed(dict.fromkeys(map(str, design.systems)))}")
    return tuple(lost)
