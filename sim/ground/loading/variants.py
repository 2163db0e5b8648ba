"""This module holds a scenario's own options.

Each choice is a table of top-level keys that take the place of the scenario's.
"""

from collections.abc import Sequence

import attrs

from sim.core.entries import Entry
from sim.core.names import listed
from sim.core.scenario import Option


def choose_variants(table: dict[str, Entry], keys: Sequence[str]) -> list[Option]:
    """Change the table as its options say, or else as each first choice does, and take those options out of it."""
    options, settings = table["options"].members(), []
    for name, variant in table["variants"].catalogue(lambda entry: entry).items():
        choices = {each.key_as_name(): each for each in variant.catalogue(lambda entry: entry).values()}
        if not choices:
            variant.expect("a table for each choice, such as [variants.scoring.plain]")
            continue
        first = next(iter(choices))
        given = options.pop(name, attrs.evolve(variant, value=None))
        chosen = given.choice({word: word for word in choices}, default=first) or first
        allowed = [key for key in keys if key not in ("options", "sides", "maps", "designs")]
        table |= {key: entry for key, entry in choices[chosen].table(allowed).items() if entry}
        settings.append(
            Option(variant.key_as_name(), chosen, listed(choices, "or"), "which of the scenario's variants")
        )
    if isinstance(table["options"].value, dict):
        table["options"] = attrs.evolve(table["options"], value={each.key: each for each in options.values()})
    return settings
