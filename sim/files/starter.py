"""This module holds a scenario written whole, with order templates, for a user to edit."""

import contextlib
import re
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any

import tomli_w

from sim.core.names import fold, printable
from sim.core.problems import InputError, refusal
from sim.core.scenario import Scenario
from sim.files.disk import file_word
from sim.files.writing import NEW, check_outputs, write_files
from sim.orders.plan import Plan
from sim.orders.reader import read_plan
from sim.orders.template import write_template

HEADER = """\
# A Jumppoint scenario. After editing it, `jumppoint check` names any mistake and its line.
# In space, positions are [x, y], in inches or hexes, with y north, and a course is a clock point: 12 is north.
# On the ground, they are [column, row], from [1, 1] in the north-west.

"""

_PAIR = re.compile(r"\[\n *(-?[0-9.]+),\n *(-?[0-9.]+),\n *\]")


def write_starter(data: dict[str, Any], scenario: Scenario | None, name: Path) -> list[Path]:
    """Return the paths of the data and, if it makes a scenario, of its order files. Nothing is overwritten."""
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
        for plan, text in examples_for(scenario):
            files[name.with_name(f"{stem}-{side_labels(scenario)[plan.sides[0]]}-plan.txt")] = text
    check_outputs(NEW, *files)
    write_files({path: (NEW, text) for path, text in files.items()})
    return list(files)


def examples_for(scenario: Scenario) -> Iterator[tuple[Plan, str]]:
    """Yield each shipped battle plan that fits this scenario's ships and rules, with its text."""
    for file in sorted((resources.files("scenarios") / "orders").iterdir(), key=lambda each: each.name):
        with contextlib.suppress(InputError):
            text = file.read_text("utf-8")
            yield read_plan(text, scenario), text


def side_labels(scenario: Scenario) -> list[str]:
    """Return a word for each side, for the names of files."""
    words = [file_word(side) for side in scenario.sides]
    return [word if word and words.count(word) == 1 else f"side-{side + 1}" for side, word in enumerate(words)]
