"""This module covers damage that a unit brings to a battle: reading it from a scenario, and writing it for the next."""

import re
from collections import Counter
from typing import Any

import attrs

from sim.battlespace.rules.parts import Facing, Kind, Place, System, is_capital_ship
from sim.battlespace.state.ship import MAX_BAYS, MAX_FRAMES, UNLIMITED, Frame, Ship
from sim.core.entries import Entry
from sim.core.names import fold, quote, split_count, suggest, with_counts
from sim.space.craft import Berth

HARM_KEYS = ("damage", "lost", "shots")
SYSTEMS = {system.word: system for system in System if system != System.NOTHING}
DOORS = {"fighter door": Berth.FIGHTER_BAY, "craft door": Berth.CRAFT_BAY}
WING, DRIVE_COIL, OTHER_DOOR, FREE_COLLAR = "wing", "drive coil", "other door", "free collar"
MAX_LOST = 1000


@attrs.frozen
class Harm:
    """These are a unit's `damage`, `lost` and `shots`, as its file has them."""

    damage: Entry
    lost: Entry
    shots: Entry


def inflict(ship: Ship, harm: Harm) -> None:
    """Inflict harm on a unit as it was built. Whatever it cannot have suffered is refused through the entry."""
    _cross_off(ship, harm.damage)
    for bay, entry in enumerate(harm.shots.table(f"bay {n + 1}" for n in range(ship.bay_count)).values()):
        mounts = ship.bays[bay].mounts
        if entry and len(entry.items(MAX_FRAMES)) != len(mounts):
            entry.expect(f"a list of {len(mounts)}: the volleys left to each of its mounts")
        for mount, item in zip(mounts, entry.items(MAX_FRAMES), strict=False):
            mount.volleys = item.integer(UNLIMITED, 0) if mount.volleys == UNLIMITED else item.integer(0, mount.volleys)
    for item in harm.lost.items(MAX_LOST):
        count, name = split_count(item.name())
        for _ in range(count if name else 0):
            if fault := _lose(ship, fold(name)):
                item.refuse(fault)
                break
    frame = ship.frames[0]
    ship.quarters_checked = 4 * (frame.full_structure - frame.structure) // frame.full_structure
    ship.damage = sum(
        sum(each.full_armour) - sum(each.armour) + each.full_structure - each.structure for each in ship.frames
    )


def harm_table(built: Ship, ship: Ship) -> dict[str, Any]:
    """Return the keys that would bring a unit to this state.

    Lost fighters are left out, and the rest numbered afresh.
    """
    kept = [number for number, frame in enumerate(ship.frames) if frame.place != Place.LOST]
    damage: dict[str, int] = {}
    lost: list[str] = []
    for place, frame in enumerate((ship.frames[number] for number in kept), 1):
        prefix = f"fighter {place} " if ship.kind == Kind.SQUADRON else ""
        boxes = {name: frame.full_armour[facing] - frame.armour[facing] for name, facing in _facings(ship).items()}
        boxes["structure"] = frame.full_structure - frame.structure
        damage |= {(prefix + name).strip().replace(" ", "_"): points for name, points in boxes.items() if points}
        lost += [prefix + name for name, system in SYSTEMS.items() for _ in range(frame.hits[system])]
        lost += [prefix + WING] * frame.wing_hits
    lost += [
        name for name, berth in DOORS.items() for _ in range(built.hangars[berth].doors - ship.hangars[berth].doors)
    ]
    lost += [OTHER_DOOR] * (built.other_doors - ship.other_doors) + [DRIVE_COIL] * ship.is_drive_wrecked
    lost += [FREE_COLLAR] * (built.hangars[Berth.COLLAR].room - ship.hangars[Berth.COLLAR].room)
    shots = {}
    bays = (
        ([m.volleys for m in was.mounts if m.frame in kept], [m.volleys for m in now.mounts if m.frame in kept])
        for was, now in zip(built.bays, ship.bays, strict=True)
    )
    for number, (full, left) in enumerate((bay for bay in bays if bay[0]), 1):
        if not any(left) and any(full):
            lost.append(f"bay {number}")
        elif left != full:
            shots[f"bay_{number}"] = left
    table = {"damage": damage, "lost": _listed(lost), "shots": shots}
    return {key: value for key, value in table.items() if value}


def _listed(lost: list[str]) -> list[str]:
    """A count has at most three figures."""
    return [
        name
        for each, count in Counter(lost).items()
        for n in range(0, count, 999)
        for name in with_counts([each] * min(999, count - n))
    ]


def _facings(ship: Ship) -> dict[str, Facing]:
    """Return the facings by the names that a design gives them. A fighter has only its pool."""
    if ship.kind == Kind.SQUADRON:
        return {"": Facing.NOSE}
    if is_capital_ship(ship.kind):
        return {facing.word: facing for facing in Facing}
    return {"nose": Facing.NOSE, "left": Facing.FORE_LEFT, "right": Facing.FORE_RIGHT, "aft": Facing.AFT}


def _cross_off(ship: Ship, entry: Entry) -> None:
    is_squadron = ship.kind == Kind.SQUADRON
    places = {
        f"{f'fighter {number + 1} ' if is_squadron else ''}{name}".strip(): (frame, facing)
        for number, frame in enumerate(ship.frames)
        for name, facing in (*_facings(ship).items(), ("structure", None))
    }
    if type(entry.value) is int:
        entry.expect(f"a table by place, such as {{ {next(iter(places)).replace(' ', '_')} = {entry.value} }}")
        return
    for (frame, facing), points in zip(places.values(), entry.table(places).values(), strict=True):
        if facing is None:
            frame.structure -= points.integer(0, frame.structure - 1, default=0)
        else:
            frame.armour[facing] -= points.integer(0, frame.armour[facing] - is_squadron, default=0)


def _lose(ship: Ship, name: str) -> str | None:
    """Return what is wrong, if it cannot."""
    numbered = re.fullmatch(r"(bay|fighter) ?([1-9][0-9]{0,2}) ?(.*)", name)
    if numbered and numbered[1] == "bay" and not numbered[3] and int(numbered[2]) <= min(MAX_BAYS, ship.bay_count):
        for mount in ship.bays[int(numbered[2]) - 1].mounts:
            mount.volleys = 0
        return None
    if ship.kind != Kind.SQUADRON:
        return _lose_fitting(ship, name)
    if numbered and numbered[1] == "fighter" and int(numbered[2]) <= ship.frame_count:
        return _lose_system(ship.frames[int(numbered[2]) - 1], numbered[3], [WING])
    return f'cannot read {quote(name)}; expected "bay 1" to "bay {ship.bay_count}", or such as "fighter 1 engine"'


def _lose_fitting(ship: Ship, name: str) -> str | None:
    collars = ship.hangars[Berth.COLLAR]
    if name in DOORS and ship.hangars[DOORS[name]].doors > 0:
        ship.hangars[DOORS[name]].doors -= 1
    elif name == OTHER_DOOR and ship.other_doors > 0:
        ship.other_doors -= 1
    elif name == FREE_COLLAR and collars.room > 0:
        collars.room -= 1
    elif name == DRIVE_COIL and ship.full_drive > 0:
        ship.is_drive_wrecked = True
    elif name in (*DOORS, OTHER_DOOR, FREE_COLLAR, DRIVE_COIL):
        return f"it has no {name} left to lose"
    else:
        return _lose_system(ship.frames[0], name, [*DOORS, DRIVE_COIL, f"bay {max(1, ship.bay_count)}"])
    return None


def _lose_system(frame: Frame, name: str, others: list[str]) -> str | None:
    if name == WING and WING in others:
        frame.wing_hits += 1
    elif name in SYSTEMS:
        frame.hits[SYSTEMS[name]] += 1
    else:
        return f"unknown system {quote(name)}; {suggest(name, [*others, *SYSTEMS])}"
    return None
