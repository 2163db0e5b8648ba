"""This is the `jumppoint show` command."""

from render.text.scenario import briefing, scenario_json
from tools import options
from tools.opening import (
    open_scenario,
)
from tools.terminal import print_json, print_page


def show(scenario: options.ScenarioName, /, *, settings: options.Settings = (), json: options.Json = False) -> None:
    """Print a scenario's briefing, forces, special rules and victory conditions."""
    loaded = open_scenario(scenario, settings)
    if json:
        print_json(scenario_json(loaded))
    else:
        print_page(briefing(loaded))
