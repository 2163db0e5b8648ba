"""The window on a hosted game."""

import contextlib
import copy
import json
import subprocess
import sys
import time

import pygame
import pytest

from render.window.command.client import Client
from render.window.command.remote import RemoteTable
from sim import Battle, InputError, load_record, load_scenario
from sim.battle.seen import as_commanded
from sim.battle.wire import as_received, as_sent
from tests.hostkit import AUTO, ask, state
from tests.windowkit import User
from tools.server.launching import Launcher


def joined(link):
    user = User()
    user.push("Join")
    user.type(f" <{link}/> ")
    user.press("return")
    return user


def until(user, is_so):
    for _ in range(3000):
        user.wait(9)
        if is_so():
            return
        time.sleep(0.03)
    raise AssertionError("it never came")


def test_orders_stand_can_be_changed_and_can_be_taken_back(hosting):
    host = hosting(fog_of_war=True)
    user = joined(host.sides[0])
    user.say("Bayan: P1", "Variag: -; hold fire", "Buiny when turn >= 1: hold fire")
    user.press("return")
    until(user, lambda: "Waiting for Nipponese" in user.desk.prompt())
    user.say("Bayan: S1")
    assert "Enter sends them again" in user.desk.prompt()
    assert joined(host.sides[0]).commander.drafts[0] == ("S1",)

    user = joined(host.sides[0])
    user.press("return")
    until(user, lambda: user.desk.prompt().startswith("Your orders are in"))
    ask(host.sides[1], "orders", AUTO)
    until(user, lambda: user.timeline.turns == 1 and user.timeline.is_at_end)
    given = load_record(host.game).turns[1].orders
    assert (given["Bayan"][:2], given["Variag"], user.commander.drafts) == (
        "S1",
        "-; hold fire",
        {1: ("-", "hold fire")},
    )
    user.say("Variag: auto")
    user.choose("Buiny when")
    user.press("return", "t")
    assert "hosted elsewhere" in user.window.notice
    ask(host.sides[1], "orders", AUTO)
    until(user, lambda: user.timeline.turns == 2)
    assert not [text for name, text in load_record(host.game).turns[2].orders.items() if "hold fire" in text]
    host.kill()
    until(user, lambda: "will keep trying" in user.desk.prompt())


@pytest.mark.parametrize(("name", "options"), [("twilight-4", {}), ("galtor-1", {"blinds": True})])
def test_a_ground_battle_with_secrets_is_played_to_its_result(hosting, name, options):
    host = hosting(name=name, bots={load_scenario(name).sides[1]: "captain"}, turn_limit=2, **options)
    user = joined(host.sides[0])
    for turn in (1, 2):
        user.press("tab", "return")
        until(user, lambda turn=turn: user.timeline.turns == turn and user.timeline.is_at_end)
    assert user.read().startswith(state(host.referee)["result"])


@pytest.mark.parametrize(("name", "options"), [("twilight-4", {}), ("galtor-1", {"blinds": True}), ("trafalgar", {})])
def test_a_process_that_has_opened_no_scenario_can_receive_one(name, options):
    sent = as_sent(as_commanded(Battle(load_scenario(name, options), seed=0).record, 0))
    code = "import json, sys, sim.battle.wire as wire; print(wire.as_received(json.load(sys.stdin)).scenario.title)"
    done = subprocess.run([sys.executable, "-c", code], input=json.dumps(sent), capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (load_scenario(name).title, "")


def test_a_game_is_hosted_from_the_start_screen_and_joined():
    user = User()
    with contextlib.closing(Launcher()) as user.window.launcher:
        user.push("Host")
        user.press("return")
        links = user.links
        assert (list(links), links["Patrol"].startswith("http://127.0.0.1:")) == (
            ["Patrol", "Smugglers", "Spectator", "Referee"],
            True,
        )
        user.choose("Play here", user.menu, within="Smugglers")
        user.press("return")
        until(user, lambda: state(links["Referee"])["waiting_for"] == ["Patrol"])
        user.post(pygame.QUIT)


@pytest.mark.parametrize(
    "link", ["", "game.json", "file:///etc/hosts", "http://127.0.0.1:99999/a", "http://127.0.0.1:1/", "http://[/a"]
)
def test_what_is_no_link_is_refused(link):
    with pytest.raises(InputError, match="not a link"):
        Client(link)


def test_a_wrong_link_says_why(hosting, jumppoint):
    host = hosting()
    assert [jumppoint("join", link)[2] for link in (host.sides[0] + "x", host.spectator)] == [
        "the host does not know this link; ask the referee for a new one\n",
        "that link commands no side; open it in a browser\n",
    ]


def damaged(content):
    """Yield it with each value near the top, and the first of each list below, replaced by nonsense."""

    def places(value, path):
        keys = value if isinstance(value, dict) else range(min(2, len(value))) if isinstance(value, list) else ()
        for key in keys if len(path) < 4 else ():
            yield from [(*path, key), *places(value[key], (*path, key))]

    for number, (*path, key) in enumerate(places(content, ())):
        holder = twin = copy.copy(content)
        for step in path:
            holder[step] = holder = copy.copy(holder[step])
        holder[key] = [None, "x", -1, [], {}, ["os.system", {}]][number % 6]
        yield twin


@pytest.mark.parametrize("name", ["iridium-duel", "twilight-2"])
def test_nonsense_from_a_host_is_refused_and_never_raises(name, monkeypatch):
    sent = json.loads(json.dumps(as_sent(as_commanded(Battle(load_scenario(name), seed=1).record, 0))))
    answers, refused = {"state": {"role": "player", "edition": "", "awaited": [], "notices": []}}, 0
    monkeypatch.setattr(Client, "get", lambda self, what: answers[what])
    for content in list(damaged(sent))[::3]:
        answers["seat"] = {"seen": content}
        try:
            RemoteTable("http://127.0.0.1/secret").close()
        except InputError:
            refused += 1
    assert refused > 10
    with pytest.raises(InputError):
        as_received(sent | {"parts": ["sim.files.writing.Output", {"name": "", "is_earlier": None}]})
