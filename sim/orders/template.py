"""This module holds an order file to start from."""

import textwrap

from sim.core.scenario import Scenario
from sim.orders.writer import write_name


def write_template(scenario: Scenario, side: int) -> str:
    """Write an order file that lists the side's ships and, until it is edited, leaves them to the bot."""
    ships = [write_name(unit.name) for unit in scenario.units if unit.side == side]
    enemy = next(write_name(unit.name) for unit in scenario.units if not scenario.are_allies(unit.side, side))
    examples = [
        f"#   {each.format(enemy):<16} {meaning}".rstrip() for each, meaning in scenario.vocabulary.examples.items()
    ]
    lines = [
        f"# Orders that a {scenario.vocabulary.noun} can be given:",
        *examples,
        "#   auto             the bot decides",
        *textwrap.wrap(
            f"In all: {', '.join(scenario.vocabulary.keywords)}.", 100, initial_indent="# ", subsequent_indent="# "
        ),
        f"side {write_name(scenario.sides[side])}",
        "",
        "turn 1",
        *(f"  {ship}: auto" for ship in ships),
        "",
        "always",
        f"  # {ships[0]} when hull < 50%: {'withdraw' if 'withdraw' in scenario.vocabulary.keywords else 'hold'}",
        "  others: auto",
    ]
    return "\n".join(lines) + "\n"
