"""This module writes the field, arrivals and the victory table, for a briefing."""

from collections.abc import Sequence

from render.text.levels import levels_table
from render.text.page import Page, line
from sim.core.names import counted, listed
from sim.core.status import Status
from sim.space.colours import GUARD_RANGE, PRIZE_CREW_RANGE
from sim.space.scenario import Entrance, NavalScenario
from sim.space.sensors import ACTIVE_RANGE, PASSIVE_RANGE

STRIKING = (
    "Striking the colours: at each threshold a ship may surrender. It is then steered by the enemy, "
    f'and neither fires nor is fired on. A captor within {PRIZE_CREW_RANGE:g}" puts a prize crew aboard. '
    f'With no captor within {GUARD_RANGE:g}", a struck ship returns to action, and a prize is recaptured if '
    "one of its own side is that near."
)
CREDIT = "A lost ship scores for her captor, or else for the side that rolled most damage against her."
OBJECTIVES_FIRST = "A side that achieves an objective that wins the battle has won, whatever the score."
FIELD_FIRST = "A side that holds the field wins. Otherwise the highest score does."
HIGHEST = "The highest score wins, and holding the field breaks a tie."
STILL_TO_WIN = "But it goes on while a side can still deliver, exit, hold or survive for an objective."
FOG = (
    "Fog of war: an enemy is only a contact, of known size, course and speed, until it comes within "
    f'{PASSIVE_RANGE:g}", or is scanned within {ACTIVE_RANGE:g}", which gives the scanner away too. '
    "Its damage is never seen."
)


def entrance_notes(entrance: Entrance) -> list[str]:
    state = entrance.state
    notes = (
        "by the jump point" if entrance.by_jump_point else "",
        f"{'from' if entrance.arrival_roll or entrance.arrival_when else 'on'} turn {entrance.arrival_turn}"
        if entrance.arrival_turn > 1
        else "",
        f"when {entrance.arrival_when} is achieved" if entrance.arrival_when else "",
        f"on a roll of {entrance.arrival_roll}+, made each turn" if entrance.arrival_roll else "",
        state.status.word if state.status not in (Status.ACTIVE, Status.WAITING) else "",
        counted(state.lapsed_strikes, "lapsed strike") if state.lapsed_strikes else "",
    )
    return list(filter(None, notes))


def players_rules(scenario: NavalScenario, sides: Sequence[int]) -> list[str]:
    """Tell what these sides may choose at set-up, where that is limited, and what they can see."""
    rules = []
    for side in sides:
        zone = scenario.zones[side]
        if zone is None or zone.limits:
            choice = "as the scenario has it" if zone is None else f"where its player likes, {listed(zone.limits)}"
            rules.append(f"Deployment: the {scenario.sides[side]} side starts {choice}.")
        if losses := scenario.breaks_off_at[side]:
            rules.append(
                f"Breaking off: the {scenario.sides[side]} side withdraws once it has lost {losses}% of its points."
            )
    for team, name in enumerate(scenario.contenders):
        if (
            len(members := [side for side, each in zip(scenario.sides, scenario.teams, strict=True) if each == team])
            > 1
        ):
            rules.append(f"Allies: {listed(members)} win or lose together, as {name}.")
    return rules + [FOG] * scenario.has_fog


def victory_rules(scenario: NavalScenario) -> Page:
    """Tell how the score decides the battle."""
    has_objectives = scenario.has_written_objectives
    words = [CREDIT] * (len(scenario.sides) > 2 and scenario.victory.scores_losses)
    words += [OBJECTIVES_FIRST] * any(each.wins for each in scenario.objectives)
    if not scenario.victory.levels and (has_objectives or len(scenario.sides) > 2):
        words.append(HIGHEST if has_objectives else FIELD_FIRST)
        return [line(each, indent=2) for each in words]
    return [line(each, indent=2) for each in words] + levels_table(scenario.victory, scenario.contenders)
