"""Names, coloured by side."""

from rich.text import Text

from render.text.page import SIDE_STYLES
from sim.core.game import Scenario


def side_name(scenario: Scenario, side: int) -> Text:
    return Text(scenario.sides[side], style=SIDE_STYLES[side])


def unit_name(scenario: Scenario, unit: int) -> Text:
    return Text(scenario.units[unit].name, style=SIDE_STYLES[scenario.units[unit].side])
