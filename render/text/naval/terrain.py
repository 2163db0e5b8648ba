"""This module writes the field's terrain and its rules, for a briefing."""

from render.text.page import Page, columns, heading, line, place
from sim.core.names import listed
from sim.space import jump
from sim.space.field import FATAL, Effect, Region
from sim.space.geometry import course_toward, length
from sim.space.gravity import ORBIT_RADII, ORBIT_SLACK, orbital_speed
from sim.space.obstacles import LOCK_NEED, SAFE_IN_DUST, SPEED_PER_DIE
from sim.space.scenario import NavalScenario

RULES = {
    Effect.ASTEROID: "Asteroids: one blocks fire and sensors. A ship whose path touches it is destroyed, "
    "unless she rolls her speed less her thrust, or more, on a die.",
    Effect.ASTEROID_FIELD: f"Asteroid fields: a ship whose path touches any takes a die of damage for "
    f"each full {SPEED_PER_DIE} of her speed, which armour does not stop.",
    Effect.DUST_CLOUD: f"Dust: a ship that touches it above speed {SAFE_IN_DUST} takes a beam die. To fire "
    f"into it or out of it needs {LOCK_NEED}+ for each target, and is then a step harder.",
    **dict.fromkeys(
        (Effect.PLANET, Effect.SUN),
        "Planets and suns: each blocks fire and sensors, and destroys a ship that touches it.",
    ),
}
GRAVITY = (
    "Gravity: its rings pull by 1, 2 and 4 going inward, and a sun's fourth by 8. After her move, a ship gains that "
    "much speed if the body was ahead, and loses it if astern. If it was abeam she gains half, and swings towards "
    f'it by that many points. A ship within {ORBIT_SLACK:g}" of an orbit, at its speed, goes round '
    "until she uses thrust."
)


def terrain_table(scenario: NavalScenario) -> Page:
    field = scenario.field
    points = field.regions_with(Effect.JUMP_POINT)
    is_simple = len(points) == 1 and not points[0].name  # which its rule then places
    pieces = [each for each in field.regions if each.is_obstacle or (each in points and not is_simple)]
    rows = [
        (each.effect.word, each.name, place(*scenario.place_at(each.x, each.y)), f"{each.radius:g}", _notes(each))
        for each in pieces
    ]
    page = columns(("Kind", "Name", "Centre", "Radius", ""), rows, "<<<><") if rows else []
    if field.has_edges and not field.map_size.columns:
        edges = field.edges
        extent = f"from {place(edges.west, edges.south)} to {place(edges.east, edges.north)}"
        page.insert(0, line(f"The table runs {extent}. A ship that ends her move off it has left.", indent=2))
    return heading("The field") + page if page else []


def _notes(region: Region) -> str:
    if region.dx or region.dy:
        return f"drifts {length(region.dx, region.dy):.3g} a turn on course {course_toward(region.dx, region.dy, 12)}"
    if region.effect == Effect.CORONA:
        return f"a ship that ends a turn in it {_burn(region)}"
    orbit = f"; orbit at {ORBIT_RADII * region.radius:g} from the centre, at speed {orbital_speed(region)}"
    return f"rings {region.ring:.3g} wide" + orbit * (region.effect == Effect.PLANET) if region.ring else ""


def _burn(region: Region) -> str:
    return "is destroyed" if region.damage == FATAL else f"takes {region.damage}"


def field_rules(scenario: NavalScenario) -> list[str]:
    field, rules = scenario.field, []
    if corona := [each for each in field.regions_with(Effect.CORONA) if each.is_band]:
        bands = [f"{_burn(band)} at x <= {band.up_to:g}" for band in reversed(corona)]
        rules.append(f"Corona: at the end of a turn a ship {listed(bands)}.")
    if heat := field.regions_with(Effect.HEAT):
        bands = [
            f"{f'1 point, one time in {band.die},' if band.damage else f'1d{band.die}'} "
            f"at {band.above:g} < x <= {band.up_to:g}"
            for band in heat
        ]
        rules.append(f"Set-up: before the game a deployed ship or mine takes {listed(bands)}. A point destroys a mine.")
    if points := field.regions_with(Effect.JUMP_POINT):
        where = listed(place(*scenario.place_at(each.x, each.y)) for each in points)
        within = f'{points[0].radius:g}"' if len(points) == 1 else "one's radius"
        rules.append(
            f"Jump point{'s' * (len(points) > 1)}: at {where}. "
            f"A ship that enters faster than {jump.SAFE_ENTRY_SPEED} takes "
            f"1d{jump.FRICTION_DIE}, or 2d{jump.FRICTION_DIE} above {jump.ONE_DIE_SPEED}, up to its speed less "
            f"{jump.SAFE_ENTRY_SPEED}. To leave, order a jump and end the turn within {within} at speed "
            f"{jump.MIN_SPEED} to {jump.MAX_SPEED}; any faster destroys the ship."
        )
    rules += dict.fromkeys(RULES[effect] for effect in RULES if field.regions_with(effect))
    rules += [GRAVITY] * any(each.ring for each in field.regions)
    return rules + ["Fighters fly round all of these."] * (
        field.has_obstacles and any(each.fighters for each in scenario.units)
    )
