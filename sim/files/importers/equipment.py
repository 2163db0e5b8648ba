"""This holds a .blk file's equipment, sorted into our bays: each weapon with its arc, its rounds and its volleys."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs

from sim.battlespace.state.ship import MAX_FRAMES
from sim.core.entries import Entry
from sim.core.names import counted, quote, straighten
from sim.files.importers.armoury import AR10, AR10_MISSILES, CLUSTER, Bin, Gun, armoury
from sim.files.importers.blocks import as_number, squash
from sim.files.importers.megamek_names import without_maker
from sim.files.importers.variants import APOLLO, GUIDANCE, GUIDED, Variant

MAX_BAY_DAMAGE = 700
MAX_ITEM = 200
MAX_SHOTS = 10_000_000
MAX_VOLLEYS = 9999
TARGETING_COMPUTER = "targetingcomputer"

Magazine = Counter[tuple[str, str, bool]]
"""A magazine counts shots, by family, by load and by whether Artemis can guide them."""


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
    variant: Variant
    entry: Entry
    volleys: int | None = None

    @property
    def gun(self) -> Gun:
        return self.variant.gun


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
    idle: dict[str, str] = attrs.Factory(dict)  # with the reason
    _has_computer: bool = False
    _locations: list[tuple[list[Rack], list[str]]] = attrs.Factory(list)  # with the missile guidance in each
    _hold: Magazine = attrs.Factory(Counter)  # what is in no bay that can fire it
    _loose: list[tuple[str, Bin]] = attrs.Factory(list)

    def fit(self, location: Location, lines: Iterable[Entry]) -> None:
        racks: list[Rack] = []
        guidance: list[str] = []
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
                rack.mounted.append(Mounted(Variant(gun), entry, 1 if gun.has_one_shot else None))
                rack.damage += armoury().short_damage(gun)
            elif gun:
                self.unsupported.append(f"{item.name} in {entry.key}")
            else:
                self._fit_other(item.name, guidance)
        self._locations.append((racks, guidance))

    def _fit_other(self, name: str, guidance: list[str]) -> None:
        letters = armoury().speller.plain(without_maker(name)[0])
        if letters in GUIDANCE:
            guidance.append(GUIDANCE[letters])
        elif letters == TARGETING_COMPUTER:
            self._has_computer = True
        elif why := armoury().why_idle(name):
            self.idle[name] = why
        else:
            self.unsupported.append(name)

    def bays(self) -> dict[str, list[str]]:
        """Return the bays by arc, as our TOML writes them."""
        racks = [rack for racks, _ in self._locations for rack in racks]
        self._account_for_loose_bins(racks)
        sharing = Counter(
            family
            for rack in racks
            for each in rack.mounted
            for family in _families(each.gun)
            if not _shots(rack.magazine, family) and not each.gun.has_one_shot
        )
        arcs: dict[str, list[str]] = {}
        given: Counter[tuple[str, int]] = Counter()  # the weapons that have had their share of each magazine
        for located, guidance in self._locations:
            for rack in located:
                self._load(rack, sharing, given, guidance)
            self.idle |= dict.fromkeys(guidance, "it has no missiles to guide")
        for each in (each for rack in racks for each in rack.mounted):
            self._finish(each)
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
            shots = ammunition.shots if item.shots is None else item.shots
            magazine[ammunition.family, ammunition.load, ammunition.is_guided] += shots

    def _account_for_loose_bins(self, racks: list[Rack]) -> None:
        """The ammunition of an unsupported weapon is not named again."""
        fired = {family for rack in racks for each in rack.mounted for family in _families(each.gun)}
        named = set(map(armoury().family, self.unsupported))
        for name, ammunition in self._loose:
            if ammunition.why_idle:
                self.idle[name] = ammunition.why_idle
            elif ammunition.family not in named and not ammunition.shots:
                self.unsupported.append(name)
            elif ammunition.family not in named and ammunition.family not in fired:
                self.idle[name] = "it has no weapon to fire it"

    def _load(self, rack: Rack, sharing: Counter[str], given: Counter[tuple[str, int]], guidance: list[str]) -> None:
        """Weapons share their bay's ammunition evenly, or if it has none for them, what is in the hold."""
        is_ar10 = rack.mounted[0].gun.name == AR10
        if is_ar10:
            missiles = [Variant(Gun(name, armoury().family(name), AR10)) for name in AR10_MISSILES]
            rack.mounted = [attrs.evolve(each, variant=missile) for missile in missiles for each in rack.mounted]
        counts = Counter(each.gun.family for each in rack.mounted if not each.gun.has_one_shot)
        for each in (each for each in rack.mounted if armoury().needs_ammunition(each.gun)):
            gun = each.gun
            magazine, sharers = (rack.magazine, counts) if _shots(rack.magazine, gun.family) else (self._hold, sharing)
            volleys, spare = divmod(_shots(magazine, gun.family), gun.shots_a_volley)
            volleys, odd = divmod(volleys, sharers[gun.family])
            if self.has_bays:
                given[gun.family, id(magazine)] += 1
                volleys, odd = volleys + (given[gun.family, id(magazine)] <= odd), 0
            if left := spare + odd * gun.shots_a_volley:
                each.entry.warn(f"{gun.name} has {counted(left, 'shot')} left out, since that is no full volley")
            each.volleys = min(MAX_VOLLEYS, volleys)
            _choose_rounds(each, magazine, guidance)
        if is_ar10:
            rack.mounted = _in_turn(rack.mounted) or rack.mounted[-counts["barracuda"] :]
        for each in (each for each in rack.mounted if each.volleys == 0):
            each.entry.warn(f"{AR10 if is_ar10 else each.gun.name} has too little ammunition to fire")

    def _finish(self, mounted: Mounted) -> None:
        gun = mounted.gun
        has_computer = self._has_computer and armoury().is_aimed(gun) and CLUSTER not in mounted.variant.loads
        has_recoil = gun.name == "heavy Gauss rifle" and not self.has_bays
        mounted.variant = mounted.variant._replace(has_computer=has_computer, has_recoil=has_recoil)
        if difference := armoury().difference(gun):
            mounted.entry.warn(f"{gun.name} {difference}")

    def _batteries(self, rack: Rack) -> list[str]:
        written = []
        for (variant, volleys), count in Counter((each.variant, each.volleys) for each in rack.mounted).items():
            self.weapons[variant.name] = variant.figures
            written.append(f"{count} x " * (count > 1) + variant.name + f" ({volleys})" * (volleys is not None))
        return written


def _in_turn(missiles: list[Mounted]) -> list[Mounted]:
    """An AR10 bay fires each kind from all its launchers while it can, and then the odd ones from some."""
    fewest = {each.gun: each.volleys or 0 for each in missiles}
    odd = [
        attrs.evolve(each, variant=each.variant._replace(is_odd=True), volleys=1)
        for each in missiles
        if each.volleys != fewest[each.gun]
    ]
    whole = [attrs.evolve(each, volleys=fewest[each.gun]) for each in missiles if fewest[each.gun]]
    return sorted([*whole, *odd], key=lambda each: AR10_MISSILES.index(each.gun.name))


def _choose_rounds(mounted: Mounted, magazine: Magazine, guidance: list[str]) -> None:
    """A launcher with a choice of loads has the best at each range. Other mixed rounds are played as the commoner."""
    gun, all_shots = mounted.gun, _shots(magazine, mounted.gun.family)
    rounds = [(load, is_guided, n) for (family, load, is_guided), n in magazine.items() if family == gun.family and n]
    fitted = next((each for each in GUIDED.get(gun.bay_class, ()) if each in guidance and "Streak" not in gun.name), "")
    if gun.bay_class == "LB-X":
        word, special = CLUSTER, sum(n for load, _, n in rounds if load == CLUSTER)
    else:
        word, special = fitted, sum(n for _, is_guided, n in rounds if fitted and (is_guided or fitted == APOLLO))
    word = word if special and 2 * special >= all_shots else ""
    if 0 < special < all_shots:
        mounted.entry.warn(f"{gun.name} has mixed ammunition, all played as {word or 'plain'} rounds")
    if word and word == fitted:
        guidance.remove(fitted)
    loads = sorted({load for load, _, _ in rounds}) if gun.bay_class in ("MML", "ATM") else [word * (word == CLUSTER)]
    mounted.variant = Variant(gun, tuple(loads or [""]), word * (word != CLUSTER))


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
    is_alike &= len({gun.name, *(each.gun.name for each in rack.mounted)}) <= MAX_FRAMES // 2
    return is_alike and rack.damage + armoury().short_damage(gun) <= MAX_BAY_DAMAGE


def _families(gun: Gun) -> list[str]:
    """Return the families of ammunition that a gun fires."""
    return list(map(armoury().family, AR10_MISSILES)) if gun.name == AR10 else [gun.family]


def _shots(magazine: Magazine, family: str) -> int:
    return sum(shots for (kind, _, _), shots in magazine.items() if kind == family)


def _alike_together(racks: list[Rack]) -> list[Rack]:
    together: dict[tuple[str, Variant], Rack] = {}
    for rack in racks:
        key = rack.arc, rack.mounted[0].variant
        together.setdefault(key, Rack(rack.arc, rack.is_rear)).mounted += rack.mounted
    return list(together.values())
