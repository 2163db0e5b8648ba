"""The examples in the README and the manual run."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sim import Battle, load_scenario
from sim.orders.reader import read_plan
from tools.main import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(language):
    """The tutorial's examples follow from each other, and have a test of their own."""
    texts = (page.read_text("utf-8") for page in PAGES if page.name != "tutorial.md")
    found = [example for text in texts for example in re.findall(rf"```{language}\n(.*?)```", text, re.S)]
    assert found
    return found


@pytest.mark.parametrize("text", examples("toml"), ids=len)
def test_scenarios(text, tmp_path):
    (tmp_path / "example.toml").write_text(text)
    assert Battle(load_scenario(tmp_path / "example.toml"), seed=1).run()


@pytest.mark.parametrize(
    "name", ["iridium-duel", "age-of-iridium", "carrier-action", "trafalgar", "twilight-7", "conquest-of-huntress"]
)
def test_orders(name):
    scenario = load_scenario(name)
    for text in examples(name):
        battle = Battle(scenario, seed=1, orders=[read_plan(text, scenario)])
        assert battle.run(3 if scenario.vocabulary.places else None) or battle.turn == 3  # a campaign is slow


@pytest.mark.parametrize("text", examples("python"), ids=len)
def test_python(text, tmp_path):
    (tmp_path / "example.py").write_text(text)
    done = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr, bool(done.stdout)) == (0, "", True)


@pytest.mark.compiled
@pytest.mark.parametrize("text", examples("console"), ids=len)
def test_commands(text, jumppoint, tmp_path):
    """A block of text that opens with a file's name in a comment is that file."""
    shutil.copytree(ROOT / "scenarios" / "orders", tmp_path / "scenarios" / "orders")
    for file in examples("text"):
        (tmp_path / file.split()[1]).write_text(file, "utf-8")
    for line in text.splitlines():
        arguments = shlex.split(line.removeprefix("$ jumppoint "))
        assert arguments[0] == "watch" or jumppoint(*arguments)[0] == 0, line


def test_one_fleet_against_another(jumppoint, tmp_path):
    page = (ROOT / "docs" / "reference" / "importing.md").read_text("utf-8")
    ship, commands = re.search(r"```json\n(.*?)```\s*```sh\n(.*?)```", page, re.S).groups()
    (tmp_path / "picket.json").write_text(ship)
    for line in commands.splitlines():
        arguments = shlex.split(line)[1:]
        assert arguments[0] == "watch" or jumppoint(*arguments)[0] == 0, line


def test_every_command_and_every_page_is_in_the_manual():
    commands = (ROOT / "docs" / "reference" / "commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"| `{name}" not in commands] == []
    listed = {target for target, _ in links_of(ROOT / "docs" / "README.md")}
    assert [page for page in PAGES if page not in listed and page.name != "README.md"] == []


def links_of(page):
    found = re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, heading) for path, heading in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    for target, heading in links_of(page):
        assert target.exists()
        titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if heading else []
        assert not heading or heading in (re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in titles)
