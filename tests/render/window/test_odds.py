"""The graph of the odds above the timeline."""

import json
import subprocess
import sys

import pygame
import pytest

from render.window import paint
from render.window.command.fixture import Fixture
from render.window.panels.odds import STRENGTH
from render.window.window import Window
from sim import Battle, load_scenario, save_record
from sim.batch.background_odds import Book
from sim.batch.tally import Rates
from tests.kit import SAMPLES
from tests.windowkit import User

SKIRMISH = load_scenario(SAMPLES / "skirmish-1.toml")
WATCHER = """
import json, multiprocessing, sys, pygame
from render.window.window import Window
from tools.main import main

frame = Window.frame
def watching(window, seconds):
    frame(window, seconds)
    book = window.viewer.graph.book
    if (book.is_done or book.trouble) and window.is_open:
        print(json.dumps([rates.winners for rates in book.turns]))
        window.close()
Window.frame = watching
status = main(["watch", "a.json"])
sys.exit(str([status, "numba" in sys.modules, multiprocessing.active_children()]))
"""


class Bookmaker:
    """Its books stay empty until a test fills them."""

    def __init__(self):
        self.books = []

    def open_book(self, positions):
        self.books.append(Book(positions, [None] * len(positions)))
        return self.books[-1]


def fought(scenario=SKIRMISH, turns=None):
    battle = Battle(scenario, seed=0, bots=dict.fromkeys(scenario.sides, "drift") if turns else None)
    battle.run(turns)
    return battle.record


def watching(record, side=None):
    user, bookmaker = User(record), Bookmaker()
    user.window = Window(Fixture(record), () if side is None else (side,), bookmaker)
    user.wait(0)
    return user, bookmaker.books


@pytest.mark.compiled
def test_the_window_gets_the_commands_odds_without_numba_and_leaves_no_process(jumppoint, monkeypatch):
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    save_record(fought(), "a.json")
    done = subprocess.run([sys.executable, "-c", WATCHER], capture_output=True, text=True, timeout=600)
    assert done.stderr.strip() == "[0, False, []]"
    printed = json.loads(jumppoint("odds", "a.json", "--engine", "compiled", "--json")[1])
    assert json.loads(done.stdout.splitlines()[0]) == [turn["winners"] for turn in printed["turns"][:-1]]


def test_the_graph_fills_in_with_each_sides_share():
    user, (book,) = watching(fought(turns=2))

    def colours(time):
        plot, surface = user.graph.plot, user.window.window.get_surface()
        spots = [(int(user.scrubber.x_of(time)), int(plot.top + plot.height * down)) for down in (0.1, 0.35, 0.7)]
        return [pytest.approx(tuple(surface.get_at(spot))[:3], abs=3) for spot in spots]

    book.turns[:2] = [Rates({"Blue": 2, "Red": 5, "draw": 3})] * 2
    user.wait(0)
    blue, red = (paint.dimmed(colour, STRENGTH) for colour in paint.SIDES[:2])
    assert (colours(0.5), colours(1.5)) == ([blue, paint.RAISED, red], [paint.SPACE] * 3)
    user.click((user.scrubber.x_of(1), user.graph.plot.centery))
    assert user.timeline.time == 1
    assert "Blue 20%, Red 50%, draw 30%, from 10 play-outs" in user.scrubber.hint(user.graph.in_words)


def test_g_gives_the_room_back_to_the_map_and_loses_no_work():
    user, books = watching(fought())
    height = user.layout.map.height
    user.press("g")
    assert (user.graph, user.layout.map.height > height) == (None, True)
    user.press("g")
    assert (user.graph.book, len(books)) == (books[0], 1)


def test_a_commander_sees_no_odds_until_the_end():
    user, books = watching(fought(turns=2), side=0)
    user.press("g")
    assert (user.graph, books, "cannot know" in user.window.notice) == (None, [], True)
    user.press("return")
    assert books == []  # or it would give away the turn that is still playing
    user.wait(99)
    assert [len(book.positions) for book in books] == [3]
    assert user.graph.book is books[0]


def test_the_ground_has_none():
    user, books = watching(fought(load_scenario("twilight-10-2"), turns=1))
    user.post(pygame.KEYDOWN, key=pygame.K_g, mod=0, unicode="")
    assert (user.graph, books, "jumppoint odds" in user.window.notice) == (None, [], True)


def test_each_of_three_sides_has_its_colour_in_the_graph():
    record = fought(load_scenario("three-way"), turns=2)
    user, (book,) = watching(record)
    book.turns[:2] = [Rates(dict.fromkeys(record.scenario.sides, 1))] * 2
    user.wait(0)
    plot, surface = user.graph.plot, user.window.window.get_surface()
    column = [surface.get_at((int(user.scrubber.x_of(0.5)), int(plot.top + plot.height * n / 6))) for n in (1, 3, 5)]
    shades = [pytest.approx(paint.dimmed(colour, STRENGTH), abs=3) for colour in paint.SIDES[:3]]
    assert all(any(tuple(pixel)[:3] == shade for pixel in column) for shade in shades)
