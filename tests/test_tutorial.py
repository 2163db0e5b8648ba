"""The tutorial can be followed. `python -m tests.test_tutorial` takes its pictures again."""

import contextlib
import os
import re
import shlex
import tempfile
from pathlib import Path

import pygame
import pytest

from sim import Battle, load_scenario
from tests.hostkit import Host, state
from tests.windowkit import User
from tools.main import main

DOCS = Path(__file__).parents[1] / "docs"
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (DOCS / "tutorial.md").read_text("utf-8"), re.S)


def commands_in(text):
    return [shlex.split(line.removeprefix("$ jumppoint ")) for line in text.splitlines()]


def write_files():
    for kind, text in BLOCKS:
        if kind in ("text", "toml"):
            Path(text.split()[1]).write_text(text, "utf-8")


@pytest.mark.compiled
def test_its_commands_print_what_it_says(jumppoint):
    write_files()
    printed, hosted = "", []
    for kind, text in BLOCKS:
        assert kind != "output" or text.strip() in " ".join(printed.split())
        for words in commands_in(text) if kind == "console" else ():
            if words[0] == "host":
                with contextlib.closing(Host(*words[1:])) as host:
                    host.play()
                    hosted.append(state(host.spectator)["turn"])
                continue
            if words[0] == "watch":
                User()
                pygame.event.post(pygame.Event(pygame.QUIT))
            status, printed, error = jumppoint(*words)
            assert status == 0, (words, error)
    assert hosted == [1]


def play_the_duel(photograph):
    (words,) = next(commands_in(text) for _, text in BLOCKS if "--command" in text)
    given = dict(zip(words[2::2], words[3::2], strict=True))
    scenario = load_scenario(words[1])
    battle = Battle(scenario, seed=int(given["--seed"]), bots=dict([given["--bot"].split("=")]))
    user = User(battle.record, scenario.sides.index(given["--command"]))
    user.wait(9)
    user.press("a", mod=pygame.KMOD_CTRL)
    user.right_click(user.ship("Asama"))
    photograph(user, "orders")
    user.commit()
    user.commit()
    user.pick("Variag")
    photograph(user, "dots")
    while user.fixture.record.outcome is None:
        user.commit()
    photograph(user, "result")
    return user.fixture.record.outcome


def test_its_duel_is_won(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert play_the_duel(lambda user, name: None).winner == "Tsarist"


def take_pictures():
    def photograph(user, name):
        user.point((640, 2))
        user.wait(9)
        pygame.image.save(user.window.window.get_surface(), DOCS / "pictures" / f"tutorial-{name}.png")

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ.update(SDL_VIDEODRIVER="dummy", XDG_DATA_HOME=folder)
        play_the_duel(photograph)
        write_files()
        for words in next(commands_in(text) for _, text in BLOCKS if "jumppoint export" in text):
            main(words)
        (DOCS / "pictures" / "tutorial-convoy.png").write_bytes(Path("ore.png").read_bytes())


if __name__ == "__main__":
    take_pictures()
