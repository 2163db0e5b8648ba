"""A scenario written whole, with order templates, for a user to edit."""

import re
from pathlib import Path
from typing import Any

import tomli_w

from sim.core.names import fold, printable
from sim.core.problems import refusal
from sim.core.scenario import Scenario
from sim.files.disk import check_unused, file_word, write_files
from sim.orders.template import write_template

HEADER = """\
# A Jumppoint scenario. After editing it, `jumppoint check` names any mistake and its line.
# In space, positions are [x, y], in inches or hexes, with y north, and a course is a clock point: 12 is north.
# On the ground, they are [column, row], from [1, 1] in the north-west.

"""

_PAIR = re.compile(r"\[\n *(-?[0-9.]+),\n *(-?[0-9.]+),\n *\]")


def write_starter(data: dict[str, Any], scenario: Scenario | None, name: Path) -> list[Path]:
    """Return the data's path and then, if it makes a scenario, each side's orders'. Nothing is overwritten."""
    stem = name.stem if name.suffix.lower() == ".toml" else name.name
    if not fold(stem).strip("."):
        raise refusal("this is no name for a scenario; expected one such as picket-action", str(name))
    title = printable(stem.replace("-", " ").replace("_", " ")).strip()
    data = {key: value for key, value in data.items() if fold(key) != "title"}
    text = tomli_w.dumps({"title": title[:1].upper() + title[1:]} | data, indent=2)
    files = {name.with_name(f"{stem}.toml"): HEADER + _PAIR.sub(r"[\1, \2]", text)}
    if scenario is not None:
        for side, label in enumerate(side_labels(scenario)):
            files[name.with_name(f"{stem}-{label}.txt")] = write_template(scenario, side)
    check_unused(files)
    write_files(files)
    return list(files)


def side_labels(scenario: Scenario) -> list[str]:
    """For the names of files."""
    words = [file_word(side) for side in scenario.sides]
    return [word if word and words.count(word) == 1 else f"side-{side + 1}" for side, word in enumerate(words)]
