"""The public API is what docs/reference/python.md shows, and no more."""

import inspect
import re
from pathlib import Path

import attrs
import pytest

import sim

PAGE = (Path(__file__).parents[1] / "docs" / "reference" / "python.md").read_text("utf-8")


def row_of(start):
    return next(line for line in PAGE.splitlines() if line.startswith(f"| `{start}"))


def test_the_names_are_those_on_the_page():
    heads = " ".join(re.findall(r"(?m)^\| (`.*?) \|", PAGE))
    assert set(re.findall(r"`(\w+)[`(]", heads)) == set(sim.__all__)


def test_every_member_of_a_battle_is_on_the_page():
    assert [name for name in vars(sim.Battle) if name[0] != "_" and not re.search(rf"\.{name}[`(]", PAGE)] == []


@pytest.mark.parametrize(
    ("start", "function"),
    [
        *((f"{name}(", getattr(sim, name)) for name in sim.__all__ if name.islower() or name == "Battle"),
        *((f"battle.{name}(", getattr(sim.Battle, name)) for name in ("step", "run", "view")),
        ("Battle.resume(", sim.Battle.resume),
    ],
)
def test_the_arguments_are_those_on_the_page(start, function):
    shown = re.search(rf"`{re.escape(start)}(.*?)\)`", PAGE)[1]
    taken = [name for name in inspect.signature(function).parameters if name != "self"]
    assert re.findall(r"(?:^|, )(\w+)", shown) == taken


def test_every_attribute_of_a_view_and_an_outcome_is_on_the_page():
    view = sim.Battle(sim.load_scenario("iridium-duel"), seed=1).view("Tsarist")
    for start, kind in (("View", sim.View), ("View", type(view.own[0])), ("Outcome", sim.Outcome)):
        assert [
            field.name
            for field in attrs.fields(kind)
            if field.name[0] != "_" and f"`{field.name}`" not in row_of(start)
        ] == []


def test_an_event_leads_to_its_units_name():
    scenario = sim.load_scenario("iridium-duel")
    events = sim.Battle(scenario, seed=1).step({"Variag": "P1"})
    assert "Variag" in {scenario.units[event.ship].name for event in events if type(event).__name__ == "LegFlown"}
