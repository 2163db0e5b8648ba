"""This module turns a record as a side has seen it into JSON data, for a host to send, and back."""

from typing import Any

import attrs
import cattrs

from sim.battle.seen import SeenRecord
from sim.core.names import printable
from sim.core.problems import InputError, refusal
from sim.core.scenario import Scenario
from sim.files.codec import make_converter
from sim.files.parts import from_parts, in_parts
from sim.files.records import is_complete
from sim.files.scenarios import scenario_from_data

SOURCE = "what the host sent"


def as_sent(seen: SeenRecord) -> dict[str, Any]:
    content: dict[str, Any] = make_converter(seen.scenario).unstructure(seen)
    return content | {
        "name": seen.scenario.name,
        "parts": None if seen.scenario.heading.data else in_parts(seen.scenario),
    }


def as_received(content: Any) -> SeenRecord:
    """It is read as strictly as a file. Raises InputError."""
    try:
        fields = dict(content)
        name, parts = printable(fields.pop("name")), fields.pop("parts")
        scenario = (
            from_parts(parts) if parts else scenario_from_data(name, fields["scenario"], SOURCE, is_of_a_part=True)
        )
        seen = make_converter(scenario).structure(fields, SeenRecord)
        if isinstance(scenario, Scenario) and is_complete(seen) and 0 <= seen.side < len(scenario.sides):
            return attrs.evolve(seen, scenario=attrs.evolve(scenario, units=seen.units))
    except InputError:
        raise
    except (cattrs.BaseValidationError, LookupError, TypeError, ValueError, AttributeError, RecursionError):
        pass
    raise refusal("it is not a battle; the host may have another release of Jumppoint", SOURCE)
