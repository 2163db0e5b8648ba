"""Commanding many units at once, with orders that stand."""

import math

import attrs
import pygame
import pytest

from render.window.command.saves import recent_saves
from sim import Battle, load_orders, load_record, load_scenario
from sim.battle.verify import first_difference
from sim.core.orders import Fire
from sim.ground.state.grid import centre_of, hex_at
from tests.groundkit import CLAN, card, ground, unit
from tests.hexkit import TRAFALGAR
from tests.kit import armed, in_open_space, ship
from tests.windowkit import User

DUEL, CTRL, SHIFT = load_scenario("iridium-duel"), pygame.KMOD_CTRL, pygame.KMOD_SHIFT
NAMES = ["Bayan", "Variag", "Askold", "Buiny", "Bedovy"]


def commanding(scenario=DUEL, side=0, turns=0, bots=None):
    battle = Battle(scenario, seed=3, bots=bots)
    battle.run(turns)
    return User(battle.record, side)


def quiet_duel():
    return commanding(bots={"Nipponese": "drift"})


def orders(user):
    return user.fixture.record.turns[-1].orders


def states(user, turn=-1):
    return user.fixture.record.turns[turn].snapshot.units


def test_the_whole_fleet_goes_to_a_point_in_formation_against_one_target_in_four_inputs_and_then_one():
    user = commanding(load_scenario("age-of-iridium"))
    user.press("a", mod=CTRL)
    user.right_click(user.spot(150, 100))
    user.right_click(user.ship("Mikasa"))
    user.commit()
    assert user.inputs == 4
    user.commit()
    assert (user.inputs, user.timeline.turns) == (5, 2)
    assert all("fire at Mikasa" in orders(user)[each.name] for each in user.fixture.record.units[:22])
    moved = [(now.x - was.x, now.y - was.y) for was, now in zip(states(user, 0)[:22], states(user)[:22], strict=True)]
    assert min(x for x, _ in moved) > 15
    assert max(math.dist(a, b) for a in moved for b in moved) < 4


def test_the_same_on_the_ground_at_the_pace_of_the_slowest():
    force = [unit("Slow", 3, 2, card(move="4")), unit("Fast", 7, 2, card(move="16"))]
    user = commanding(ground(force, [unit("B", 5, 19)]), bots={CLAN: "drift"})
    user.press("a", mod=CTRL)
    user.right_click(user.spot(*centre_of(hex_at(3, 8))))
    user.right_click(user.ship("B"))
    places = []
    for _ in range(3):
        user.commit()
        places.append([(each.x, each.y) for each in states(user)[:2]])
    assert (user.inputs, places) == (6, [[(3, row), (7, row)] for row in (4, 6, 8)])


def test_a_box_and_shift_pick_only_the_sides_own():
    user = commanding()
    user.drag(user.spot(-10, 7), user.spot(70, -7))
    assert [NAMES[each] for each in user.map_view.selection] == ["Bayan", "Variag", "Askold"]
    for name in ("Bedovy", "Variag", "Asama"):
        user.click(user.ship(name), mod=SHIFT)
    assert [NAMES[each] for each in user.map_view.selection] == ["Bayan", "Askold", "Bedovy"]


def test_a_right_click_intercepts_or_escorts():
    user = commanding()
    for name, other in (("Variag", "Asama"), ("Buiny", "Bayan")):
        user.choose(name)
        user.playback.camera.zoom(0.3, (400, 300))
        user.wait(0)
        user.right_click(user.ship(other))
        user.press("escape", "f")
    assert user.commander.drafts == {1: ("fire at Asama", "intercept Asama"), 3: ("escort Bayan",)}
    user.press("z")
    user.press("z")
    assert user.commander.drafts == {}


def test_the_bot_fills_in_what_a_line_with_a_condition_leaves_open():
    user = commanding()
    bots = user.commander.forecasts[3].order
    user.say("Buiny when hull > 50%: hold fire")
    assert user.commander.forecasts[3].order == attrs.evolve(bots, fire=Fire.HOLD, target=-1)


def test_a_plot_is_for_one_turn_and_holding_course_stands():
    user = quiet_duel()
    user.say("all: -", "Variag: P1; hold fire")
    user.commit()
    assert (orders(user)["Variag"], orders(user)["Bayan"]) == ("P1; hold fire", "-; fire at will")
    assert (user.commander.drafts[0], user.commander.drafts[1]) == (("-",), ("hold fire",))


def test_a_line_typed_with_nothing_picked_is_an_order_and_never_commits():
    user = commanding()
    user.say("all: +4")
    assert (user.timeline.turns, user.commander.drafts) == (0, dict.fromkeys(range(5), ("+4",)))
    user.press("o")
    user.press("return")
    assert user.timeline.turns == 0
    user.say("+2")
    assert user.window.notice == 'pick a ship first, or say which: "all: +2"'


def test_any_line_of_the_language_can_be_typed_and_is_kept_through_a_resume():
    user = quiet_duel()
    lines = [
        "formation Line in line ahead, 3 apart: Bayan, Variag",
        "group Screen: Buiny, Bedovy",
        "Line: move to 40,0",
    ]
    user.say(*lines, "Screen when turn >= 2: hold fire", "turn 2", "Askold: S2", "", "others: -; hold fire")
    assert user.window.notice == ""
    user.commit()
    assert (orders(user)["Buiny"], orders(user)["Askold"]) == ("-; hold fire",) * 2
    text = user.commander.text
    user = User()
    user.press("return", "return")
    assert user.commander.text == text
    user.commit()
    assert (orders(user)["Buiny"], orders(user)["Askold"].split(";")[0]) == ("hold fire", "S2")
    user.choose("Screen when")
    user.choose("Screen")
    assert ([each.text for each in user.commander.book.standbys], user.map_view.selection) == (
        ["others: -; hold fire"],
        (3, 4),
    )
    assert first_difference(load_record(recent_saves()[0])) is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("side Nipponese", "Tsarist side only"),
        ("Asama: +1", "enemy ship"),
        ("Bayn: +1", "did you mean Bayan"),
        ("turn 0", "start at 1"),
    ],
)
def test_a_bad_line_says_why_and_changes_nothing(line, cause):
    user = commanding()
    user.say(line)
    assert (cause in user.window.notice, user.commander.text) == (True, "side Tsarist\n")


def test_a_named_formation_takes_its_shape_and_a_ship_can_leave_it():
    user = commanding(
        in_open_space([ship(f"S{n}", 0, 3 * n, speed=4) for n in range(4)], [ship("Far", 300, 0, speed=0)]),
        bots={"Nipponese": "drift"},
    )
    user.press("a", mod=CTRL)
    user.press("1", mod=CTRL)
    user.choose("Line ahead")
    user.press("escape", "1")
    user.right_click(user.spot(250, 0))
    user.press("escape")
    user.say("S3: -")
    for _ in range(8):
        user.commit()
    guide, second, third, left = states(user)[:4]
    assert [(each.x - guide.x, each.y - guide.y) for each in (second, third)] == [
        pytest.approx((-2 * n, 0), abs=2.5) for n in (1, 2)
    ]
    assert (left.x, left.y) == (32, 9)


def test_an_order_lapses_with_its_target(dice):
    dice(then=(6,))
    fleets = [ship("Variag", 0, 0, armed("A battery F"))], [ship("Weak", 9, 0, damage=49), ship("Far", 30, 0)]
    user = commanding(in_open_space(*fleets), bots={"Nipponese": "drift"})
    user.say("Variag: keep 9 from Weak; fire at Weak")
    user.commit()
    assert user.commander.drafts == {}


def test_under_fog_an_order_follows_a_contact_through_its_identification():
    user = commanding(load_scenario("iridium-duel", {"fog_of_war": True}), bots={"Nipponese": "drift"})
    contact = user.playback.record.units[5].name
    user.say(f"Bayan: intercept {contact}; hold fire", "others: hold fire")
    for _ in range(2):
        user.commit()
    (known,) = (n for n, state in enumerate(states(user)) if f"Contact {state.contact}" == contact)
    assert user.commander.drafts == {0: (f"intercept {DUEL.units[known].name}", "hold fire")}


def test_ships_are_deployed_by_dragging_within_the_limits_and_the_saved_orders_say_so():
    user = commanding()
    user.drag(user.ship("Bayan"), user.spot(30, 0))
    assert (user.window.notice, user.commander.book.places) == ("Bayan may only start with x from -20 to 0", {})
    user.drag(user.ship("Bayan"), user.spot(-10, 12))
    user.press(".", "[")
    assert user.ship("Bayan") == pytest.approx(user.spot(-10, 12), abs=2)
    user.commit()
    assert states(user, 0)[0].place == (-10, 12, 4, 7)
    user.push("Save orders")
    again = Battle(DUEL, seed=3, orders=[load_orders("iridium-duel-tsarist-orders.txt", DUEL)])
    again.run(1)
    assert again.record.turns == user.fixture.record.turns


def test_deploying_under_fog_tells_nothing_until_the_turn_is_played():
    fleets = [ship("Variag", 0, 0)], [ship("Asama", 90, 0)]
    user = commanding(in_open_space(*fleets, fog_of_war=True))
    user.drag(user.ship("Variag"), user.spot(80, 0))
    assert (user.playback.record.turns[0].snapshot.units[0].x, user.playback.record.units[1].name) == (80, "Contact 2")


@pytest.mark.parametrize("name", ["twilight-8", "trafalgar", "galtor-3", "conquest-of-huntress", "bushwhack"])
def test_a_unit_is_deployed_under_other_rules(name):
    scenario = load_scenario(name)
    for side in (0, 1):
        user = commanding(scenario, side)
        shown, known = user.playback.scene.symbols, user.commander.clerk.scenario
        for each in (each for each in user.map_view.deployable if each in shown):
            was, taken = (
                known.place_of(each),
                {known.place_of(n)[:2] for n in range(len(known.units)) if known.is_placed(n)},
            )
            near = (was._replace(x=was.x + dx, y=was.y + dy) for dx in (0, 1, -1) for dy in (1, -1))
            if place := next(
                (at for at in near if at[:2] not in taken and not known.why_cannot_deploy(each, at)), None
            ):
                user.commander.deploy({each: place})
                user.commit()
                played = user.fixture.record.scenario
                assert played.place_of([unit.name for unit in played.units].index(known.units[each].name)) == place
                return
    assert not [n for n in user.map_view.deployable if n in shown]


def test_the_panel_tells_of_every_craft_that_will_leave():
    user = commanding(TRAFALGAR)
    user.choose("Haruna")
    user.choose("Launch Ichi Flight")
    assert "Ni Flight leaves by the bot's order. Keep aboard" in user.read()
    user.choose("Ni Flight leaves")
    assert "Ni Flight leaves" not in user.read()
    user.commit()
    assert [states(user)[user.number(name)].on_field for name in ("Ichi Flight", "Ni Flight")] == [True, False]


def test_the_roster_shows_class_speed_hull_and_order_and_a_wide_window_keeps_it_in_view():
    user = commanding()
    user.say("Variag: intercept Asama")
    assert "Variag cruiser 8 11/11 intercept Asama" in user.read()
    user.resize((1920, 1080))
    user.choose("Bayan", user.sidebar.roster)
    assert (user.read().startswith("Bayan"), "Buiny destroyer 8 7/7 auto" in user.read(user.sidebar.roster)) == (
        True,
        True,
    )
