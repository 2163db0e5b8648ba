"""This holds a .blk file's equipment, sorted into our bays: each weapon with its arc, its rounds and its volleys."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs

from sim.core.entries import Entry
from sim.core.names import quote, straighten
from sim.files.importers.armoury import AR10, AR10_MISSILES, ARTEMIS, ARTEMIS_IV, Bin, Gun, armoury
from sim.files.importers.blocks import as_number, squash

MAX_BAY_DAMAGE = 700
MAX_ITEM = 200
MAX_SHOTS = 10_000_000
MAX_VOLLEYS = 9999

Magazine = Counter[tuple[str, str]]
"""A magazine counts shots, by family and round."""


class Location(NamedTuple):
    """A location with no arc is inside the craft."""

    arc: str = ""
    rear_arc: str = ""  # for what is marked (R)


class Item(NamedTuple):
    name: str
    is_rear: bool
    opens_bay: bool
    shots: int | None


@attrs.define
class Mounted:
    gun: Gun
    entry: Entry
    round: str = ""
    volleys: int | None = None


@attrs.define
class Rack:
    """A rack is a large craft's bay, or one weapon of a small one."""

    arc: str
    is_rear: bool
    mounted: list[Mounted] = attrs.Factory(list)
    magazine: Magazine = attrs.Factory(Counter)
    damage: float = 0

    def fires(self, family: str) -> bool:
        return any(family in _families(each.gun) for each in self.mounted)


@attrs.define(kw_only=True)
class Outfit:
    """Call `fit` for each location, and then `bays`. The other fields are then complete."""

    has_bays: bool
    is_clan: bool
    weapons: dict[str, dict[str, Any]] = attrs.Factory(dict)
    unsupported: list[str] = attrs.Factory(list)
    idle: list[str] = attrs.Factory(list)
    _locations: list[tuple[list[Rack], list[str]]] = attrs.Factory(list)  # with the Artemis units in each
    _hold: Magazine = attrs.Factory(Counter)  # what is in no bay that can fire it
    _loose: list[tuple[str, Bin]] = attrs.Factory(list)

    def fit(self, location: Location, lines: Iterable[Entry]) -> None:
        racks: list[Rack] = []
        artemis: list[str] = []
        rack = None
        for entry in lines:
            item = _read_item(entry)
            gun, ammunition = armoury().gun(item.name, self.is_clan), armoury().bin(item.name)
            if ammunition:
                self._stow(item, ammunition, rack if self.has_bays else None)
                continue
            rack = None if item.opens_bay else rack
            if gun and location.arc:
                if not (rack and self.has_bays and _has_room(rack, gun, item)):
                    racks.append(rack := Rack(item.is_rear * location.rear_arc or location.arc, item.is_rear))
                rack.mounted.append(Mounted(gun, entry))
                rack.damage += armoury().short_damage(gun)
            elif armoury().family(item.name) == ARTEMIS_IV:
                artemis.append(item.name)
            elif armoury().is_idle(item.name):
                self.idle.append(item.name)
            else:
                self.unsupported.append(f"{item.name} in {entry.key}" if gun else item.name)
        self._locations.append((racks, artemis))

    def bays(self) -> dict[str, list[str]]:
        """Return the bays by arc, as our TOML writes them."""
        racks = [rack for racks, _ in self._locations for rack in racks]
        self._account_for_loose_bins(racks)
        sharing = Counter(
            family
            for rack in racks
            for each in rack.mounted
            for family in _families(each.gun)
            if not _shots(rack.magazine, family)
        )
        arcs: dict[str, list[str]] = {}
        for located, artemis in self._locations:
            for rack in located:
                self._load(rack, sharing, artemis)
            self.idle += [f"{name} with no missiles to guide" for name in artemis]
        for rack in racks if self.has_bays else _alike_together(racks):
            joint = " or " if rack.mounted[0].gun.bay_class == AR10 else " + "
            arcs.setdefault(rack.arc, []).append(joint.join(self._batteries(rack)))
        return arcs

    def _stow(self, item: Item, ammunition: Bin, rack: Rack | None) -> None:
        if not (ammunition.shots and rack and rack.fires(ammunition.family)):
            rack = None
            self._loose.append((item.name, ammunition))
        if ammunition.shots:
            magazine = rack.magazine if rack else self._hold
            magazine[ammunition.family, ammunition.round] += ammunition.shots if item.shots is None else item.shots

    def _account_for_loose_bins(self, racks: list[Rack]) -> None:
        """The ammunition of an unsupported weapon is not named again."""
        fired = {family for rack in racks for each in rack.mounted for family in _families(each.gun)}
        named = set(map(armoury().family, self.unsupported))
        for name, ammunition in self._loose:
            if ammunition.family not in named and not ammunition.shots:
                self.unsupported.append(name)
            elif ammunition.family not in named and ammunition.family not in fired:
                self.idle.append(f"{name} with no weapon to fire it")

    def _load(self, rack: Rack, sharing: Counter[str], artemis: list[str]) -> None:
        """Weapons share their bay's ammunition evenly, or if it has none for them, what is in the hold."""
        is_ar10 = rack.mounted[0].gun.name == AR10
        if is_ar10:
            missiles = [Gun(name, squash(name), AR10) for name in AR10_MISSILES]
            rack.mounted = [attrs.evolve(each, gun=missile) for missile in missiles for each in rack.mounted]
        counts = Counter(each.gun.family for each in rack.mounted)
        for each in (each for each in rack.mounted if each.gun.family in armoury().shots):
            gun = each.gun
            magazine, sharers = (rack.magazine, counts) if _shots(rack.magazine, gun.family) else (self._hold, sharing)
            shots = _shots(magazine, gun.family)
            each.volleys = min(MAX_VOLLEYS, shots // (sharers[gun.family] * gun.shots_a_volley))
            special = magazine[gun.family, gun.special_round] if gun.special_round else 0
            if special and (gun.special_round != ARTEMIS or artemis):
                each.round = gun.special_round if 2 * special >= shots else ""
                if special < shots:
                    each.entry.warn(f"{gun.name} has mixed ammunition, all played as {each.round or 'plain'} rounds")
            if each.round == ARTEMIS:
                artemis.pop()
        if is_ar10:
            rack.mounted = [each for each in rack.mounted if each.volleys] or rack.mounted[-counts["barracuda"] :]
        for each in (each for each in rack.mounted if each.volleys == 0):
            each.entry.warn(f"{AR10 if is_ar10 else each.gun.name} has too little ammunition to fire")

    def _batteries(self, rack: Rack) -> list[str]:
        written = []
        for (gun, special, volleys), count in Counter((e.gun, e.round, e.volleys) for e in rack.mounted).items():
            name = f"{gun.name} {special}".strip()
            self.weapons[name] = armoury().figures(gun, special)
            written.append(f"{count} x " * (count > 1) + name + f" ({volleys})" * (volleys is not None))
        return written


def _read_item(entry: Entry) -> Item:
    """Read an item from "(R) (B) name:shots:OMNI:SIZE:x"."""
    if len(entry.value) > MAX_ITEM:
        entry.refuse(f"{quote(entry.value)} is too long for an item; the limit is {MAX_ITEM} characters")
        entry.problems.raise_any()
    text = straighten(entry.value)
    marks = re.match(r"(?:\([RB]\)\s*)*", text, re.IGNORECASE)
    flags = marks[0].upper() if marks else ""
    name, *fields = (part.strip() for part in text[len(flags) :].split(":"))
    if not squash(name):
        entry.refuse(f"{quote(entry.value)} names no item; expected one such as ISERLargeLaser")
    shots = None
    if fields and squash(fields[0]) not in ("", "omni", "size") and armoury().bin(name):
        shots = as_number(attrs.evolve(entry, key="the number of shots", value=fields[0])).integer(0, MAX_SHOTS)
    return Item(name, "R" in flags, "B" in flags, shots)


def _has_room(rack: Rack, gun: Gun, item: Item) -> bool:
    is_alike = (rack.mounted[0].gun.bay_class, rack.is_rear) == (gun.bay_class, item.is_rear)
    return is_alike and rack.damage + armoury().short_damage(gun) <= MAX_BAY_DAMAGE


def _families(gun: Gun) -> list[str]:
    """Return the families of ammunition that a gun fires."""
    return list(map(squash, AR10_MISSILES)) if gun.name == AR10 else [gun.family]


def _shots(magazine: Magazine, family: str) -> int:
    return sum(shots for (kind, _), shots in magazine.items() if kind == family)


def _alike_together(racks: list[Rack]) -> list[Rack]:
    together: dict[tuple[str, Gun, str], Rack] = {}
    for rack in racks:
        key = rack.arc, rack.mounted[0].gun, rack.mounted[0].round
        together.setdefault(key, Rack(rack.arc, rack.is_rear)).mounted += rack.mounted
    return list(together.values())
