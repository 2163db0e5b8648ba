"""Commanding Fleet Book ships under vector movement."""

import pytest

from render.window.command.pages import move_in_words
from sim import Battle
from tests.kit import fleet_book, in_open_space, ship
from tests.windowkit import User

CARRIER = fleet_book("salvo launcher", "magazine 2", "class 3 beam all", "fighter group")


@pytest.fixture
def user():
    first = [ship("Ark", 0, 0, CARRIER, speed=4, groups=["Red"])]
    second = [ship("Hive", 20, 0, fleet_book()), ship("Ray", 20, 8, fleet_book())]
    return User(Battle(in_open_space(first, second, movement="vector"), seed=1, bots={"Nipponese": "drift"}).record, 0)


def test_salvos_and_guns_each_keep_their_own_target(user):
    user.pick("Ark")
    for words in ("Fire salvos at Hive", "Ray", "Fire salvos at Ray", "Hive"):
        user.choose(words)
    assert user.commander.drafts == {0: ("fire salvos at Ray", "fire at Hive")}


def test_a_burn_is_told_by_the_facing_that_it_ends_on(user):
    user.pick("Ark")
    user.click(user.spot(4, 4))
    assert move_in_words(user.playback.record, user.commander.finishes(0)[0]).plain == "TP3,MD4: facing 12, speed 6"
    user.click(user.spot(6, 0))
    assert user.read().index("Fire at") < user.read().index("End there facing")  # whose 12 rows would hide them


def test_a_group_is_launched_by_name_and_sent_to_a_point(user):
    user.choose("Red")
    user.choose("Launch Red")
    user.press("return")
    user.wait(99)
    assert user.fixture.record.turns[1].snapshot.units[1].on_field
    assert ":" not in move_in_words(user.playback.record, user.commander.moves(1)[0]).plain  # no course, and no speed
