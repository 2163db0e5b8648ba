"""An order file to start from."""

import textwrap

from sim.core.scenario import Scenario
from sim.orders.writer import write_name


def write_template(scenario: Scenario, side: int) -> str:
    """An order file that lists the side's ships and, until it is edited, leaves them to the bot."""
    ships = [write_name(unit.name) for unit in scenario.units if unit.side == side]
    enemy = next(write_name(unit.name) for unit in scenario.units if unit.side != side)
    examples = [
        f"#   P1 +2            one {scenario.vocabulary.turns_by} to port, and 2 faster",
        "#   -                hold course and speed",
        f"#   S1; fire at {enemy}",
    ]
    if scenario.vocabulary.is_on_vectors:
        examples = [
            "#   TP3,MD4          rotate three points to port, and then burn the main drive for 4",
            "#   -                drift",
            f"#   PS1; fire at {enemy}",
        ]
    if scenario.vocabulary.is_ground:
        examples = [
            "#   move to 5,12     that column and row",
            "#   hold             stand",
            f"#   close to 3; attack {enemy}",
        ]
    if scenario.vocabulary.places:
        examples = ["#   move to G23      march there, land there, or enter orbit above it", f"#   attack {enemy}"]
    lines = [
        f"# Orders that a {scenario.vocabulary.noun} can be given:",
        *examples,
        "#   auto             the bot decides",
        *textwrap.wrap(
            f"In all: {', '.join(scenario.vocabulary.clauses)}.", 100, initial_indent="# ", subsequent_indent="# "
        ),
        f"side {write_name(scenario.sides[side])}",
        "",
        "turn 1",
        *(f"  {ship}: auto" for ship in ships),
        "",
        "always",
        f"  # {ships[0]} when hull < 50%: {'withdraw' if 'withdraw' in scenario.vocabulary.clauses else 'hold'}",
        "  others: auto",
    ]
    return "\n".join(lines) + "\n"
