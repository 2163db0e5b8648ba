"""jumppoint check"""

from render.text.orders import read_back
from sim.core.names import counted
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
        points = [unit.points for unit in loaded.units if unit.side == side]
        print_lines(f"  {name}: {counted(len(points), 'ship')}, {counted(sum(points), 'point')}")
    for plan in plans:
        print_page(read_back(plan))
