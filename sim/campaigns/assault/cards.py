"""This module says what a campaign's unit is: a formation of counters, or a group of ships. Every figure is our own."""

from typing import NamedTuple

import attrs

from sim.core.entries import Entry
from sim.core.names import quote, suggest
from sim.ground.profiles.counters.counter import STEPS, CounterCard, card_of
from sim.ground.profiles.counters.forces import parts_of, read_force, read_grade
from sim.ground.profiles.counters.types import GRADES

WARSHIP, ASSAULT_SHIP, TRANSPORT = "warship", "assault ship", "transport"
MECH, VEHICLE, INFANTRY, FIGHTER, FORTRESS = "mech", "vehicle", "infantry", "fighter", "fortress"
KINDS = (MECH, VEHICLE, INFANTRY, FIGHTER, FORTRESS, WARSHIP, ASSAULT_SHIP, TRANSPORT)
MOVES = {MECH: 3, VEHICLE: 3, INFANTRY: 2, FIGHTER: 8, FORTRESS: 0}
POINTS_TO_A_FIGURE = 10  # of a ship's attack and defence


class Hull(NamedTuple):
    kind: str
    attack: int
    defence: int
    berths: int = 0  # for formations other than fighters, which need none
    salvos: int = 0  # in a bombardment
    has_stores: bool = False


HULLS = {
    "lg warship": Hull(WARSHIP, 13, 10, salvos=4),
    "medium warship": Hull(WARSHIP, 11, 9, salvos=3),
    "sm warship": Hull(WARSHIP, 8, 7, salvos=2),
    "assault": Hull(ASSAULT_SHIP, 7, 6),
    "lg trans": Hull(TRANSPORT, 2, 6, berths=5, has_stores=True),
    "med trans": Hull(TRANSPORT, 2, 5, berths=3),
    "sm trans": Hull(TRANSPORT, 1, 4, berths=2),
}
SHIP_TITLES = ("space craft group", "dropship fleet", "dropship group")


@attrs.frozen(kw_only=True)
class Card:
    design: str
    kind: str
    edge: int = 0
    ship: Hull | None = None
    counters: tuple[CounterCard, ...] = ()

    @property
    def steps(self) -> tuple[int, ...]:
        """Return the steps of each counter. A group of ships is one."""
        return (STEPS,) if self.ship else tuple(each.hull for each in self.counters)

    @property
    def prices(self) -> tuple[int, ...]:
        if self.ship:
            return (POINTS_TO_A_FIGURE * (self.ship.attack + self.ship.defence),)
        return tuple(each.points for each in self.counters)

    @property
    def move(self) -> int:
        return MOVES.get(self.kind, 1)


def read_card(entry: Entry) -> Card | None:
    title, notes = parts_of(entry)
    if title in SHIP_TITLES and len(notes) == 2:
        name = notes[0].replace("warships", "warship").replace("transport", "trans").replace("medium t", "med t")
        if name not in HULLS:
            entry.refuse(f"unknown kind of ship {quote(notes[0])}; {suggest(name, HULLS)}")
            return None
        edge = GRADES[read_grade(entry, notes[1])].edge
        return Card(design=entry.text(), kind=HULLS[name].kind, edge=edge, ship=HULLS[name])
    if (force := read_force(entry)) is None:
        return None
    kind = next((kind for kind in MOVES if kind in force.arm), INFANTRY)
    return Card(design=entry.text(), kind=kind, counters=tuple(map(card_of, force.counters)))
