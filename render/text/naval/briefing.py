"""This module writes the field, arrivals and the victory table, for a briefing."""

from collections.abc import Sequence

from render.text.page import place
from sim.core.names import counted, listed
from sim.core.status import Status
from sim.space import jump
from sim.space.colours import GUARD_RANGE, PRIZE_CREW_RANGE
from sim.space.field import FATAL, Effect, Field
from sim.space.scenario import Entrance, NavalScenario
from sim.space.sensors import ACTIVE_RANGE, PASSIVE_RANGE

STRIKING = (
    "Striking the colours: at each threshold a ship may surrender. It is then steered by the enemy, "
    f'and neither fires nor is fired on. A captor within {PRIZE_CREW_RANGE:g}" puts a prize crew aboard. '
    f'With no captor within {GUARD_RANGE:g}", a struck ship returns to action, and a prize is recaptured if '
    "one of its own side is that near."
)
FOG = (
    "Fog of war: an enemy is only a contact, of known size, course and speed, until it comes within "
    f'{PASSIVE_RANGE:g}", or is scanned within {ACTIVE_RANGE:g}", which gives the scanner away too. '
    "Its damage is never seen."
)


def entrance_notes(entrance: Entrance) -> list[str]:
    state = entrance.state
    notes = (
        "by the jump point" if entrance.by_jump_point else "",
        f"on turn {entrance.arrival_turn}" if entrance.arrival_turn > 1 else "",
        state.status.word if state.status not in (Status.ACTIVE, Status.WAITING) else "",
        counted(state.lapsed_strikes, "lapsed strike") if state.lapsed_strikes else "",
    )
    return list(filter(None, notes))


def field_rules(field: Field) -> list[str]:
    rules = []
    if corona := field.regions_with(Effect.CORONA):
        bands = [
            f"{'is destroyed' if band.damage == FATAL else f'takes {band.damage}'} at x <= {band.up_to:g}"
            for band in reversed(corona)
        ]
        rules.append(f"Corona: at the end of a turn a ship {listed(bands)}.")
    if heat := field.regions_with(Effect.HEAT):
        bands = [
            f"{f'1 point, one time in {band.die},' if band.damage else f'1d{band.die}'} "
            f"at {band.above:g} < x <= {band.up_to:g}"
            for band in heat
        ]
        rules.append(f"Set-up: before the game a deployed ship or mine takes {listed(bands)}. A point destroys a mine.")
    for point in field.regions_with(Effect.JUMP_POINT):
        rules.append(
            f"Jump point: at {place(point.x, point.y)}. A ship that enters faster than {jump.SAFE_ENTRY_SPEED} takes "
            f"1d{jump.FRICTION_DIE}, or 2d{jump.FRICTION_DIE} above {jump.ONE_DIE_SPEED}, up to its speed less "
            f'{jump.SAFE_ENTRY_SPEED}. To leave, order a jump and end the turn within {point.radius:g}" at speed '
            f"{jump.MIN_SPEED} to {jump.MAX_SPEED}; any faster destroys the ship."
        )
    return rules


def players_rules(scenario: NavalScenario, sides: Sequence[int]) -> list[str]:
    """Tell what these sides may choose at set-up, where that is limited, and what they can see."""
    rules = []
    for side in sides:
        zone = scenario.zones[side]
        if zone is None or zone.limits:
            choice = "as the scenario has it" if zone is None else f"where its player likes, {listed(zone.limits)}"
            rules.append(f"Deployment: the {scenario.sides[side]} side starts {choice}.")
    return rules + [FOG] * scenario.has_fog
