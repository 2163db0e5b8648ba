"""This module writes names, coloured by side, and forces."""

from collections.abc import Sequence

from rich.text import Text

from render.text.page import SIDE_STYLES
from sim.core.names import counted
from sim.core.scenario import Scenario, Unit
from sim.core.victory import BOTH, Outcome


def side_name(scenario: Scenario, side: int) -> Text:
    return Text(scenario.sides[side], style=SIDE_STYLES[side])


def unit_name(scenario: Scenario, unit: int) -> Text:
    return Text(scenario.units[unit].name, style=SIDE_STYLES[scenario.units[unit].side])


def level_in_words(outcome: Outcome) -> str:
    if outcome.winner == BOTH:
        return f"{outcome.level} for both sides"
    is_plain = outcome.winner is None or outcome.winner in outcome.level
    return outcome.level if is_plain else f"{outcome.level} for the {outcome.winner} side"


def force_in_words(scenario: Scenario, units: Sequence[Unit]) -> str:
    ships, fighters = sum(not unit.fighters for unit in units), sum(unit.fighters for unit in units)
    noun = ("craft", "craft") if scenario.vocabulary.is_on_hexes else ("ship", "ships")
    craft = (
        f"{counted(ships, *noun)} and {counted(fighters, 'fighter')}"
        if fighters
        else counted(ships, scenario.vocabulary.noun)
    )
    return f"{craft}, {counted(sum(unit.points for unit in units), 'point')}"
