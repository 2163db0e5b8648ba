"""jumppoint check"""

from render.text.names import force_in_words
from render.text.orders import read_back
from tools.options import Orders, ScenarioName, Settings, open_orders, open_scenario
from tools.terminal import print_lines, print_page, tell


def check(scenario: ScenarioName, /, *, orders: Orders = (), settings: Settings = ()) -> None:
    """Find every mistake in a scenario and its orders, and read the orders back in plain words."""
    loaded = open_scenario(scenario, settings)
    plans = open_orders(orders, loaded)
    for warning in loaded.warnings:
        tell(f"warning: {warning}")
    print_lines(f"{loaded.title} is ready to fight.")
    for side, name in enumerate(loaded.sides):
        print_lines(f"  {name}: {force_in_words([unit for unit in loaded.units if unit.side == side])}")
    for plan in plans:
        print_page(read_back(plan))
