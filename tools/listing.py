"""jumppoint list"""

from render.text.scenario import heading_json, scenario_list
from sim import load_scenario
from sim.files.scenarios import shipped_names
from tools.options import Json
from tools.terminal import print_json, print_page


def listing(*, json: Json = False) -> None:
    """List the shipped scenarios."""
    scenarios = [load_scenario(name) for name in shipped_names()]
    if json:
        print_json([heading_json(scenario) for scenario in scenarios])
    else:
        print_page(scenario_list(scenarios))
