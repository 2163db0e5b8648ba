"""Orders as text that reads back the same."""

import re

from sim.core.game import Scenario
from sim.core.names import fold, straighten
from sim.core.orders import Fire, Helm, Order
from sim.orders.moves import write_move

_KEYWORDS = re.compile(r"\b(all|always|others|prizes?|side|turns?|when|if|will|break ?off)\b")


def write_name(name: str) -> str:
    """In quotes if the language might take any of it for its own."""
    name = straighten(name).replace('"', " ").strip()
    is_plain = re.fullmatch(r"\w[^:;,#]*", name) and not _KEYWORDS.search(fold(name))
    return name if is_plain else f'"{name}"'


def write_order(order: Order, scenario: Scenario) -> str:
    """What follows the colon."""
    target = write_name(scenario.units[order.target].name)
    fire = {
        Fire.AT_WILL: "" if order.sweep else "fire at will",
        Fire.AT_TARGET: f"fire at {target}",
        Fire.PREFER_TARGET: f"prefer {target}",
        Fire.HOLD: "hold fire",
    }
    clauses = (
        write_move(order) if order.helm == Helm.PLOTTED else "",
        "withdraw" if order.withdraw else "",
        "jump" if order.jump else "",
        "sweep" if order.sweep else "",
        fire.get(order.fire, ""),
        "break off" if order.break_off else "",
        "auto" if order.helm == Helm.AUTO or order.fire == Fire.AUTO else "",
    )
    return "; ".join(filter(None, clauses)) or "-"


def write_template(scenario: Scenario, side: int) -> str:
    """An order file that lists the side's ships and, until it is edited, leaves them to the bot."""
    ships = [write_name(unit.name) for unit in scenario.units if unit.side == side]
    enemy = next(write_name(unit.name) for unit in scenario.units if unit.side != side)
    lines = [
        "# Orders that a ship can be given:",
        "#   P2 +4            two points to port, and 4 faster",
        "#   -                hold course and speed",
        f"#   S1; fire at {enemy}",
        "#   hold fire; sweep; jump; withdraw; break off",
        "#   auto             the bot decides",
        f"side {write_name(scenario.sides[side])}",
        "",
        "turn 1",
        *(f"  {ship}: auto" for ship in ships),
        "",
        "always",
        f"  # {ships[0]} when hull < 50%: withdraw",
        "  others: auto",
    ]
    return "\n".join(lines) + "\n"
