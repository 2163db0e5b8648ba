"""This module holds the limits within which a player may choose where ships and mines start."""

import attrs

from sim.core.entries import MAX_COORDINATE, Entry
from sim.core.names import listed
from sim.core.scenario import Place
from sim.space.field import Field
from sim.space.geometry import Point
from sim.space.jump import entry_faults
from sim.space.obstacles import solid_at
from sim.space.terrain import edges_passed, terrain_damage

MAX_SPEED = 1000
COURSES = tuple(range(1, 13))

Span = tuple[float, float]


@attrs.frozen
class Zone:
    """A zone limits a side's ships that do not come by the jump point, and its mines."""

    x: Span = (-MAX_COORDINATE, MAX_COORDINATE)
    y: Span = (-MAX_COORDINATE, MAX_COORDINATE)
    speed: Span = (0, MAX_SPEED)
    courses: tuple[int, ...] = COURSES

    @property
    def limits(self) -> list[str]:
        """Return the zone's limits in words."""
        spans = [
            (name, getattr(self, name)) for name in ("x", "y", "speed") if getattr(self, name) != getattr(Zone(), name)
        ]
        return [f"with {_in_words(name, span)}" for name, span in spans] + [self.on_course] * (self.courses != COURSES)

    @property
    def on_course(self) -> str:
        return f"on course {listed(map(str, self.courses), 'or')}"

    def limits_on(self, x: float, y: float) -> dict[str, bool]:
        """Return each limit in words, and whether it is kept."""
        return {
            f"with {_in_words(name, span)}": span[0] <= value <= span[1]
            for name, span, value in (("x", self.x, x), ("y", self.y, y))
        }


def read_zone(entry: Entry) -> Zone | None:
    """Return None if the side may not choose."""
    if entry.value is False:
        return None
    table, anywhere = entry.table(["x", "y", "speed", "courses"]), Zone()
    spans = {key: _read_span(table[key]) if table[key] else getattr(anywhere, key) for key in ("x", "y", "speed")}
    return Zone(**spans, courses=tuple(item.integer(0, 12) or 12 for item in table["courses"].items(12)) or COURSES)


def broken_limits(field: Field, zone: Zone, place: Place, spot: Point, by_jump_point: bool, turn: int) -> list[str]:
    """`spot` is the place in inches, and `turn` the first that the ship plays."""
    clear = {
        "clear of rocks, planets and suns": solid_at(field, turn - 1, spot.x, spot.y) is None,
        "on the table": field.map_size.columns > 0 or edges_passed(field, spot.x, spot.y) == 0,
    }
    if by_jump_point:
        return entry_faults(field, spot, place.course, place.speed) + [limit for limit in clear if not clear[limit]]
    limits = (
        zone.limits_on(place.x, place.y)
        | clear
        | {
            "outside the corona": terrain_damage(field, spot.x, spot.y) == 0,
            f"with {_in_words('speed', zone.speed)}": zone.speed[0] <= place.speed <= zone.speed[1],
            zone.on_course: place.course in zone.courses,
        }
    )
    return [limit for limit, is_kept in limits.items() if not is_kept]


def _read_span(entry: Entry) -> Span:
    if not isinstance(entry.value, list):
        return entry.number(), entry.number()
    ends = [item.number() for item in entry.items(2)]
    if len(ends) != 2 or ends[0] > ends[1]:
        entry.expect("one number, or [least, most]")
        return 0.0, 0.0
    return ends[0], ends[1]


def _in_words(name: str, span: Span) -> str:
    return f"{name} {span[0]:.10g}" if span[0] == span[1] else f"{name} from {span[0]:.10g} to {span[1]:.10g}"
