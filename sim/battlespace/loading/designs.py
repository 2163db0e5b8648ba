"""This module reads a scenario's designs."""

import re

import attrs

from sim.battlespace.loading.weapons import MAX_FIGURE, SPECIAL, read_weapon
from sim.battlespace.rules.arcs import Arc
from sim.battlespace.rules.design import USUAL_DRIVE_PERCENT, Battery, BayDesign, Design
from sim.battlespace.rules.parts import ArmourType, Cockpit, Facing, Kind, is_capital_ship
from sim.battlespace.state.ship import MAX_BAYS, MAX_FRAMES, UNLIMITED, Weapon
from sim.core.entries import Entry
from sim.core.names import fold, quote, split_count, suggest
from sim.core.unsupported import read_unsupported

KINDS = {"fighter" if kind == Kind.SQUADRON else kind.word: kind for kind in Kind}
SIX_FACINGS = {facing.name.lower(): facing for facing in Facing}
FOUR_FACINGS = {"nose": Facing.NOSE, "left": Facing.FORE_LEFT, "right": Facing.FORE_RIGHT, "aft": Facing.AFT}
FIGHTER_ARCS = (Arc.NOSE, Arc.LEFT_WING, Arc.RIGHT_WING, Arc.AFT)
DESIGN_KEYS = (
    *("kind", "tons", "thrust", "structure", "armour", "heat_capacity", "double_sinks", "crew", "marines"),
    *("collars", "fighter_bay", "craft_bay", "other_doors", "battery", "drive_percent", "weapons", "unsupported"),
    *("station", "armour_type", "cockpit", "idle"),
)
MAX_THRUST = 30
MAX_IDLE = 200
MAX_WEAPONS = 10_000
MAX_TONS = 10_000_000


@attrs.frozen
class Catalogue:
    weapon_names: tuple[str, ...]
    weapons: tuple[Weapon, ...]
    designs: dict[str, Design]


def read_catalogue(weapons_entry: Entry, designs_entry: Entry) -> Catalogue:
    weapons = weapons_entry.catalogue(lambda entry: (entry.key_as_name(), read_weapon(entry)))
    reader = _DesignReader({key: number for number, key in enumerate(weapons)}, list(weapons.values()))
    return Catalogue(
        weapon_names=tuple(name for name, _ in weapons.values()),
        weapons=tuple(weapon for _, weapon in weapons.values()),
        designs=designs_entry.catalogue(reader.read),
    )


@attrs.frozen
class _DesignReader:
    numbers: dict[str, int]
    weapons: list[tuple[str, Weapon]]

    def read(self, entry: Entry) -> Design:
        table = entry.table(DESIGN_KEYS)
        kind = table["kind"].choice(KINDS)
        if kind is None:  # nothing else about it can be judged
            return Design(
                name=entry.key, kind=Kind.WARSHIP, tons=1, thrust=0, structure=1, armour=(1,) * 6, heat_capacity=0
            )
        tons, thrust = table["tons"].integer(1, MAX_TONS), table["thrust"].integer(0, MAX_THRUST)
        usual_structure = max(1, tons // 10, thrust) if kind == Kind.SQUADRON else None
        collars = table["collars"].integer(0, 100, default=0) if is_capital_ship(kind) else 0
        for key, what in (("collars", "collars"), ("drive_percent", "a jump drive")):
            if table[key] and not is_capital_ship(kind):
                table[key].refuse(f"only a WarShip or a JumpShip has {what}; remove this")
        drive = table["drive_percent"].number(0, 100) if table["drive_percent"] else USUAL_DRIVE_PERCENT.get(kind, 0)
        if (is_station := table["station"].flag(default=False)) and (
            kind != Kind.JUMPSHIP or thrust or table["drive_percent"].value
        ):
            table["station"].refuse('a station has kind = "jumpship", with no thrust and no jump drive')
        if table["cockpit"] and kind != Kind.SQUADRON:
            table["cockpit"].refuse("only a fighter has a cockpit; remove this")
        return Design(
            name=entry.key_as_name(),
            kind=kind,
            tons=tons,
            thrust=thrust,
            structure=table["structure"].integer(1, MAX_FIGURE, default=usual_structure),
            armour=_read_armour(table["armour"], kind),
            heat_capacity=table["heat_capacity"].integer(0, MAX_FIGURE),
            has_double_sinks=table["double_sinks"].flag(default=False),
            crew=table["crew"].integer(1, MAX_FIGURE, default=1),
            marines=table["marines"].integer(0, MAX_FIGURE, default=0),
            hangars=(_read_hangar(table["fighter_bay"], kind), _read_hangar(table["craft_bay"], kind), (collars, 0)),
            other_doors=table["other_doors"].integer(0, 100, default=0),
            has_battery=table["battery"].flag(default=False),
            drive_percent=0 if is_station else drive,
            is_station=is_station,
            armour_type=ArmourType(
                table["armour_type"].choice({each.word: each for each in ArmourType}, ArmourType.STANDARD) or 0
            ),
            cockpit=Cockpit(table["cockpit"].choice({each.word: each for each in Cockpit}, Cockpit.STANDARD) or 0),
            idle=tuple(each.text() for each in table["idle"].items(MAX_IDLE)),
            bays=self._read_bays(table["weapons"], kind),
            unsupported=read_unsupported(table["unsupported"]),
        )

    def _read_bays(self, entry: Entry, kind: Kind) -> tuple[BayDesign, ...]:
        arcs = entry.table(arc.name.lower() for arc in (FIGHTER_ARCS if kind == Kind.SQUADRON else Arc))
        listed = ((Arc[key.upper()], bay) for key, listing in arcs.items() for bay in listing.items(MAX_BAYS))
        bays = tuple(filter(None, (self._read_bay(arc, bay) for arc, bay in listed)))
        if (count := sum(battery.count for bay in bays for battery in bay.batteries)) > MAX_WEAPONS:
            entry.refuse(f"the design has {count:,} weapons; the limit is {MAX_WEAPONS:,}")
            return ()
        return bays

    def _read_bay(self, arc: Arc, entry: Entry) -> BayDesign | None:
        """Read a bay from "2 x NAC/10 (20) + NL55", or with "or" between a launcher's missiles."""
        text = entry.text()
        is_one_at_a_time = " or " in text.lower()
        batteries = []
        for part in re.split(" or " if is_one_at_a_time else r"\+", text, flags=re.IGNORECASE):
            volleys = re.search(r"\( ?([0-9]{1,4}) ?\) *$", part)
            count, name = split_count(part[: volleys.start()] if volleys else part)
            if fold(name) not in self.numbers:
                entry.refuse(f"unknown weapon {quote(name)}; {suggest(name, (name for name, _ in self.weapons))}")
                return None
            batteries.append(Battery(self.numbers[fold(name)], count, int(volleys[1]) if volleys else UNLIMITED))
        types = {self.weapons[each.weapon][1].type for each in batteries}
        if len(types) > 1 and types.intersection(SPECIAL):
            entry.refuse("anti-missile systems and screen launchers share a bay with no other weapon; split it")
            return None
        if len(batteries) > MAX_FRAMES or len({self.weapons[each.weapon][1].is_capital for each in batteries}) > 1:
            entry.refuse(f"a bay holds up to {MAX_FRAMES} kinds of weapon, all capital or all standard; split it")
            return None
        return BayDesign(arc, tuple(batteries), is_one_at_a_time)


def _read_armour(entry: Entry, kind: Kind) -> tuple[int, ...]:
    facings = SIX_FACINGS if is_capital_ship(kind) else FOUR_FACINGS
    if not entry:
        entry.expect(f"a table of {', '.join(facings)}")
    points = {facings[key]: each.integer(0, MAX_FIGURE) for key, each in entry.table(facings).items()}
    for left, right in ((Facing.FORE_LEFT, Facing.FORE_RIGHT), (Facing.AFT_LEFT, Facing.AFT_RIGHT)):
        if points.get(left) != points.get(right):
            entry.warn("its left and right armour differ; are the facings in the right order?")
    return tuple(points.get(facing, 0) for facing in Facing)


def _read_hangar(entry: Entry, kind: Kind) -> tuple[int, int]:
    if not entry:
        return 0, 0
    if kind in (Kind.SMALL_CRAFT, Kind.SQUADRON):
        entry.refuse("only a large craft has bays for others; remove this")
    table = entry.table(["room", "doors"])
    return table["room"].integer(0, 1000), table["doors"].integer(0, 100)
