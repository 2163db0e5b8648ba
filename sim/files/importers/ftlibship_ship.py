"""This module holds one ftLibShip ship as a Fleet Book design.

Whatever it has that we do not play is named, as the file spells it.
"""

import math
import re
from collections.abc import Callable

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, quote, with_counts
from sim.files.importers.imported import Table, as_name
from sim.fullthrust.loading.fittings import MAX_SIZE
from sim.fullthrust.rules.arcs import BOW, LETTERS, MOST_ARCS
from sim.fullthrust.rules.designs.design import MAX_MASS, MAX_SYSTEMS
from sim.fullthrust.rules.designs.fleetbook import BOX_PRICES, CATALOGUE, USUAL_ROWS, FleetBookDesign
from sim.fullthrust.rules.editions import Edition
from sim.fullthrust.rules.fighters.traits import FULL_STRENGTH, ROLES, WORDS
from sim.fullthrust.rules.systems import Fitting, Kind
from sim.space.unsupported import MAX_UNSUPPORTED

MAX_ITEMS = 5 * MAX_SYSTEMS
LISTS = ("systems", "weapons", "ordnance", "extras")
# Keys are as _key gives them.
PLAIN = {
    "firecontrol": Kind.FIRE_CONTROL,
    "adfc": Kind.ADFC,
    "pds": Kind.PDS,
    "minesweeper": Kind.MINESWEEPER,
    "damagecontrol": Kind.DAMAGE_CONTROL,
    "hangar": Kind.HANGAR,
    "screen": Kind.SCREEN,
}
AIMED = {
    ("torpedopulse", ""): Kind.PULSE_TORPEDO,
    ("submunition", ""): Kind.SUBMUNITION_PACK,
    ("salvolauncher", ""): Kind.SALVO_LAUNCHER,
    ("salvo", ""): Kind.SALVO_RACK,
    ("salvo", "er"): Kind.ER_SALVO_RACK,
    ("needle", ""): Kind.NEEDLE_BEAM,
}
STORES = {("magazine", ""): Kind.MAGAZINE, ("magazine", "er"): Kind.ER_MAGAZINE, ("minelayer", ""): Kind.MINELAYER}
BAYS = {"cargo": Kind.CARGO_HOLD, "passenger": Kind.PASSENGER_BERTHS, "troop": Kind.TROOP_BERTHS}
BEAMS = {1: Kind.CLASS_1_BEAM, 2: Kind.CLASS_2_BEAM, 3: Kind.CLASS_3_BEAM, 4: Kind.CLASS_4_BEAM}
REFINEMENTS = {"advanced": "advanced {}", "area": "area {}", "israck": "{} rack", "transfermass": "{} tug"}
"""The ordinary system stands in for one of these."""
TRAITS = {word.replace("-", ""): trait for word, trait in WORDS.items()}
READ = {"name", "class", "mass", "points", "hull", "armour", "armor", "civilian", "fighters", "orientation", *LISTS}
OF_NO_ACCOUNT = {"cpv", "layout", "uuid", "id", "notes", "silhouette", "hashseed", "version", "$schema"}


def _key(text: object) -> str:
    return fold(str(text)).replace(" ", "")


def _unquoted(entry: Entry) -> Entry:
    is_figure = isinstance(entry.value, str) and re.fullmatch(r"\s*[0-9]{1,9}\s*", entry.value)
    return attrs.evolve(entry, value=int(entry.value)) if is_figure else entry


class Part:
    """A part is a JSON object, with its keys in any spelling, and its numbers in quotes or not."""

    def __init__(self, entry: Entry, owner: str) -> None:
        self._owner, self._missing = owner, attrs.evolve(entry, value=None)
        self.members = {_key(key): member for key, member in entry.members().items() if member}

    def __getitem__(self, key: str) -> Entry:
        entry = self.members.get(_key(key), self._missing)
        return _unquoted(attrs.evolve(entry, key=f"{key} of {self._owner}"))

    def word(self, key: str, *blanks: str) -> str:
        word = _key(self[key].bare()) if self[key] else ""
        return "" if word in ("none", "undefined", "false", "0", "[]", "{}", *blanks) else word


class ShipFile:
    def __init__(self, entry: Entry, failing_a_name: str) -> None:
        names = Part(entry, "a ship").members
        given = (as_name(str(names[key].bare())) for key in ("name", "class") if key in names)
        name = next(filter(fold, given), failing_a_name)
        self._name, ship = quote(name), Part(entry, quote(name))
        self._fittings: list[Fitting] = []
        self._unsupported: list[str] = []
        self._thrust, self._has_ftl, faults_before = 0, False, len(entry.problems.faults)
        for item in (item for key in LISTS for item in self._items(ship[key])):
            self._fit(Part(item, f"a system of {self._name}"))
        for item in self._items(ship["fighters"]):
            self._embark(Part(item, f"a fighter group of {self._name}"))
        boxes, rows = self._hull(ship["hull"])
        self.design = FleetBookDesign(
            name=name,
            mass=ship["mass"].integer(1, MAX_MASS),
            thrust=self._thrust,
            fittings=tuple(sorted(self._fittings)),
            has_ftl=self._has_ftl,
            is_merchant=ship["civilian"].flag(default=False),
            boxes=boxes,
            hull_rows=rows,
            armour_boxes=self._armour(ship["armour"] or ship["armor"]),
        )
        self._note_the_rest(ship)
        if len(entry.problems.faults) == faults_before:
            self._check(ship)

    @property
    def unsupported(self) -> list[str]:
        return list(dict.fromkeys(map(as_name, self._unsupported)))[:MAX_UNSUPPORTED]

    @property
    def table(self) -> Table:
        design = self.design
        table: Table = {"mass": design.mass, "thrust": design.thrust, "hull": design.hull}
        table |= {"rows": design.rows} if design.rows != USUAL_ROWS else {}
        table |= {} if design.has_ftl else {"ftl": False}
        more = {
            "armour": design.armour,
            "merchant": design.is_merchant,
            "systems": with_counts(map(str, design.fittings)),
            "unsupported": self.unsupported,
        }
        return table | {key: value for key, value in more.items() if value}

    @property
    def summary(self) -> Table:
        figures = {key: getattr(self.design, key) for key in ("mass", "thrust", "hull", "points")}
        return figures | {"unsupported": self.unsupported}

    def _items(self, entry: Entry) -> list[Entry]:
        return (
            list(entry.value.values()) if isinstance(entry.value, dict) and not entry.value else entry.items(MAX_ITEMS)
        )

    def _fit(self, system: Part) -> None:
        spelt = system["name"].name()
        name, modifier = _key(spelt), system.word("modifier")
        self._unsupported += [words.format(spelt) for key, words in REFINEMENTS.items() if system.word(key)]
        readers: dict[str, Callable[[Part], list[Fitting] | None]] = {"beam": self._beam, "bay": self._bay}
        if name == "drive":
            self._thrust = system["thrust"].integer(0, FleetBookDesign.most_thrust)
        elif name == "ftl":
            self._has_ftl = True
        elif (fittings := readers.get(name, self._other)(system)) is not None:
            self._fittings += fittings
        else:
            size = f"class {system['class'].bare()}" if system["class"] and name in ("beam", "needle") else ""
            self._unsupported.append(" ".join(filter(None, (modifier, size, system.word("type"), spelt))))

    def _other(self, system: Part) -> list[Fitting] | None:
        name, modifier = key = system.word("name"), system.word("modifier")
        if name == "screen":
            levels, room = system["level"].integer(1, 3, default=1), FleetBookDesign.most_screens
            room -= self._fittings.count(Fitting(Kind.SCREEN))
            self._unsupported += ["a third screen"] * (levels > room)
            return [Fitting(Kind.SCREEN)] * min(levels, room)
        if name in PLAIN or key == ("missile", ""):
            return [Fitting(PLAIN.get(name, Kind.MISSILE))]
        if key in STORES:
            size = system["capacity"].integer(0, MAX_SIZE, default=2)
            return [Fitting(STORES[key], size=size)] if size else []
        if key not in AIMED or system.word("class", "1") or modifier not in ("", "er"):
            return None
        arcs = self._arcs(system, max(CATALOGUE[AIMED[key]].arcs) if name not in ("torpedopulse", "needle") else 1)
        return [Fitting(AIMED[key], arcs)] if arcs.bit_count() in CATALOGUE[AIMED[key]].arcs else None

    def _beam(self, system: Part) -> list[Fitting] | None:
        size = system["class"].integer(1, 99, default=1)
        if size not in BEAMS:
            return None
        return [Fitting(BEAMS[size], _arcs_from(BOW, MOST_ARCS) if size == 1 else self._arcs(system, MOST_ARCS))]

    def _bay(self, system: Part) -> list[Fitting] | None:
        if (kind := BAYS.get(system.word("type") or "cargo")) is None:
            return None
        capacity = system["capacity"].number(0, MAX_SIZE) if system["capacity"] else 1
        if system["ratio"]:  # of mass to capacity, where it is not the usual
            mass = math.ceil(capacity * system["ratio"].number(0, 100))
            capacity = min(MAX_SIZE, round(mass / CATALOGUE[kind].mass_per_size))
        return [Fitting(kind, size=math.ceil(capacity))] if capacity else []

    def _arcs(self, system: Part, usual: int) -> int:
        count = system["numArcs"].integer(1, MOST_ARCS, default=usual)
        letters = LETTERS[Edition.FLEET_BOOK]
        first = system["leftArc"].choice(letters, default=letters["FP" if count == 3 else "F"])
        return _arcs_from(first or BOW, count)

    def _embark(self, group: Part) -> None:
        """It takes the place of an empty hangar."""
        role, mods = group.word("type", "standard"), [each.name() for each in group["mods"].items(MAX_ITEMS)]
        number = group["number"].integer(0, 99, default=FULL_STRENGTH)
        self._unsupported += [f"{mod} fighters" for mod in mods if not TRAITS.get(_key(mod), 0) & ~ROLES]
        self._unsupported += [f"{skill} fighters" for skill in [group.word("skill", "standard")] if skill]
        self._unsupported += [f"a group of {number} fighters"] * (number not in (0, FULL_STRENGTH))
        if role and not TRAITS.get(role, 0) & ROLES:
            self._unsupported.append(f"{group['type'].bare()} fighters")
        elif number and Fitting(Kind.HANGAR) not in self._fittings:
            self._unsupported.append("fighters with no hangar")
        elif number:
            traits = TRAITS.get(role, 0) | sum({TRAITS.get(_key(mod), 0) & ~ROLES for mod in mods})
            self._fittings[self._fittings.index(Fitting(Kind.HANGAR))] = Fitting(Kind.FIGHTER_GROUP, traits=traits)

    def _hull(self, entry: Entry) -> tuple[int, int]:
        if not isinstance(entry.value, dict):
            return entry.integer(1, MAX_MASS), USUAL_ROWS
        hull = Part(entry, f"the hull of {self._name}")
        self._unsupported += [
            f"{key} hull" if key == "stealth" else key for key in ("stealth", "streamlining") if hull.word(key)
        ]
        return hull["points"].integer(1, MAX_MASS), hull["rows"].integer(min(BOX_PRICES), max(BOX_PRICES), USUAL_ROWS)

    def _armour(self, entry: Entry) -> int:
        """A layer is its ordinary boxes and its regenerative ones, or in older files one number. All count as plain."""
        layers = [
            [
                _unquoted(each).integer(0, MAX_MASS)
                for each in (layer.items(2) if isinstance(layer.value, list) else [layer])
            ]
            for layer in (self._items(entry) if isinstance(entry.value, list | dict) else [entry] if entry else [])
        ]
        self._unsupported += ["layered armour"] * (sum(map(any, layers)) > 1)
        self._unsupported += ["regenerative armour"] * any(any(layer[1:]) for layer in layers)
        return min(MAX_MASS, sum(map(sum, layers)))

    def _note_the_rest(self, ship: Part) -> None:
        self._unsupported += [f"{turned} orientation" for turned in [ship.word("orientation", "alpha")] if turned]
        unread = (key for key in ship.members if key not in READ | OF_NO_ACCOUNT and ship.word(key))
        self._unsupported += [ship.members[key].key for key in unread]

    def _check(self, ship: Part) -> None:
        design, stated = self.design, ship["points"]
        for fault in design.broken_limits():
            stated.refuse(f"{self._name}: {fault}")
        if not self._unsupported and design.faults():
            self._unsupported += [
                f"too heavy by {design.load - design.mass}" if design.load > design.mass else "too few hull boxes"
            ]
        elif not self._unsupported and stated and stated.value not in (design.points, design.own_points):
            stated.warn(
                f"{self._name} comes to {design.points} points by the Fleet Book; the file says {stated.bare()!s:.20}"
            )


def _arcs_from(first: int, count: int) -> int:
    return sum(1 << BOW + (first + step) % MOST_ARCS for step in range(count))
