"""This module reads a scenario's field: its terrain and its edges."""

import re
from collections.abc import Iterator

from sim.core.entries import Entry
from sim.core.names import fold, quote
from sim.space.field import FATAL, MAX_BANDS, MAX_TERRAIN, Edges, Effect, Field, Region
from sim.space.geometry import EAST, NORTH

FIELD_KEYS = ("corona", "setup_heat", "jump_point", "terrain")
SMALLEST, LARGEST, FASTEST = 0.1, 10_000, 100
RINGS_TO_A_RADIUS, NARROWEST_RING = 3, 1.0
DRIFT = ("course", "speed")
OWN_KEYS = {
    Effect.ASTEROID: DRIFT,
    Effect.ASTEROID_FIELD: DRIFT,
    Effect.DUST_CLOUD: DRIFT,
    Effect.PLANET: ("gravity",),
    Effect.SUN: ("gravity", "corona"),
    Effect.CORONA: ("damage",),
    Effect.JUMP_POINT: (),
}
"""Each kind of terrain may have these keys, besides a name, a position and a radius."""
KINDS = {effect.word: effect for effect in OWN_KEYS}


def read_field(table: dict[str, Entry]) -> Field:
    corona = sorted(map(_read_corona_band, table["corona"].items(MAX_BANDS)), key=lambda band: band.up_to)
    heat = map(_read_heat_band, table["setup_heat"].items(MAX_BANDS))
    edges = _read_edges(table["edges"]) if "edges" in table else Edges()
    return Field(
        (*corona, *heat, *_read_jump_points(table["jump_point"]), *_read_terrain(table["terrain"])), edges=edges
    )


def _read_damage(entry: Entry) -> int:
    return (entry.choice({"destroyed": FATAL}) or 0) if isinstance(entry.value, str) else entry.integer(0, 10_000)


def _read_corona_band(entry: Entry) -> Region:
    table = entry.table(["up_to", "damage"])
    return Region(Effect.CORONA, up_to=table["up_to"].number(), damage=_read_damage(table["damage"]))


def _read_heat_band(entry: Entry) -> Region:
    table = entry.table(["above", "up_to", "damage"])
    roll = re.fullmatch(r"(?:1? ?d|(1 in)) ?([1-9][0-9]?)", fold(str(table["damage"].bare())))
    if roll is None:
        table["damage"].expect('a die such as "1d6", or the chance of one point such as "1 in 6"')
    die, damage = (int(roll[2]), int(bool(roll[1]))) if roll else (1, 0)
    return Region(Effect.HEAT, table["above"].number(), table["up_to"].number(), damage=damage, die=die)


def _read_jump_points(entry: Entry) -> list[Region]:
    if not entry or entry.value is False:
        return []
    table = entry.table(["position", "radius"])
    x, y = table["position"].point()
    return [Region(Effect.JUMP_POINT, x=x, y=y, radius=table["radius"].number(0, 1000))]


def _read_edges(entry: Entry) -> Edges:
    if not entry or entry.value is False:
        return Edges()
    ends: list[float] = []
    for given in entry.table(["x", "y"]).values():
        span = [item.number() for item in given.items(2)] if isinstance(given.value, list) else []
        if len(span) != 2 or span[0] >= span[1]:
            given.expect("[least, most], such as [0, 72]")
            return Edges()
        ends += span
    return Edges(*ends)


def _read_terrain(entry: Entry) -> list[Region]:
    regions: list[Region] = []
    for item in entry.items(MAX_TERRAIN):
        piece = list(_read_piece(item))
        if piece and piece[0].name and fold(piece[0].name) in (fold(each.name) for each in regions):
            item.refuse(f"there is already terrain called {quote(piece[0].name)}; give each its own name")
        regions += piece
        if len(regions) > MAX_TERRAIN:
            item.refuse(f"too many regions, counting each ring of a corona; the limit is {MAX_TERRAIN}")
            return []
    return regions


def _read_piece(entry: Entry) -> Iterator[Region]:
    """Yield a piece of terrain, and then the rings of its corona."""
    table = entry.table(["kind", "name", "position", "radius", *DRIFT, "gravity", "corona", "damage"])
    effect, (x, y) = table["kind"].choice(KINDS), table["position"].point()
    radius, name = table["radius"].number(SMALLEST, LARGEST), table["name"].name() if table["name"] else ""
    if effect is None:
        return
    for key in (*DRIFT, "gravity", "corona", "damage"):
        if table[key] and key not in OWN_KEYS[effect]:
            table[key].refuse(f"terrain of the kind {quote(effect.word)} has no {key}; remove this")
    speed = table["speed"].number(0, FASTEST) if table["speed"] or table["course"] else 0.0
    course = table["course"].integer(0, 12) if speed else 0
    damage = _read_damage(table["damage"]) if effect == Effect.CORONA else 0
    ring = _read_ring(table["gravity"], radius) if "gravity" in OWN_KEYS[effect] else 0.0
    dx, dy = speed * EAST[course], speed * NORTH[course]
    yield Region(effect, x=x, y=y, radius=radius, damage=damage, dx=dx, dy=dy, ring=ring, name=name)
    for item in table["corona"].items(MAX_BANDS):
        keys = item.table(["radius", "damage"])
        reach = keys["radius"].number(radius, LARGEST)
        yield Region(Effect.CORONA, x=x, y=y, radius=reach, damage=_read_damage(keys["damage"]))


def _read_ring(entry: Entry, radius: float) -> float:
    if entry.value is False:
        return 0.0
    if not entry or entry.value is True:
        return max(NARROWEST_RING, radius / RINGS_TO_A_RADIUS)
    return entry.number(NARROWEST_RING, LARGEST)
