"""What a bot is told, and what it is given to look ahead with."""

import pickle
from collections import Counter

import pytest

from sim import Battle, InputError, load_record, load_scenario, save_record
from sim.battle.positions import adviser_for
from sim.core.renumbering import renumbered
from sim.orders.writer import write_order

FOG = {"fog_of_war": True}


def after(name, turns, options=None, **more):
    battle = Battle(load_scenario(name, options), seed=2, **more)
    battle.run(turns)
    return battle


def named(units, name):
    return next(unit for unit in units if unit.name == name)


def test_a_ship_has_its_weapons_with_their_arcs_and_ranges():
    asama = named(after("iridium-duel", 0).view("Tsarist").enemies, "Asama")
    assert Counter((each.name, each.range, each.arcs) for each in asama.weapons) == {
        ("A battery", 36, ("F", "P", "S")): 2,
        ("B battery", 24, ("F", "P", "S")): 3,
        ("C battery", 12, ("F", "P", "S", "A")): 2,
    }


def test_a_lost_system_is_told_and_does_not_fire():
    battle = after("iridium-duel", 5)
    states = dict(zip((unit.name for unit in battle.record.units), battle.record.turns[-1].snapshot.units, strict=True))
    ships = [ship for side in ("Tsarist", "Nipponese") for ship in battle.view(side).own]
    fresh = after("iridium-duel", 0).view("Tsarist")
    assert any(ship.lost for ship in ships)
    for ship in ships:
        assert ship.lost == states[ship.name].lost
        built = named(fresh.own + fresh.enemies, ship.name).weapons
        assert len(ship.weapons) == len(built) - sum("battery" in name for name in ship.lost)


def test_a_contact_has_no_weapons_and_the_score_is_secret():
    view = after("iridium-duel", 0, FOG).view("Tsarist")
    assert ({ship.weapons for ship in view.enemies}, view.score) == ({()}, None)


def test_terrain_objectives_and_score():
    battle = after("age-of-iridium", 6)
    view = battle.view("Tsarist")
    assert Counter(each.kind for each in view.terrain) == {"corona": 6, "heat": 2, "jump point": 1}
    points = {unit.name: unit.points for unit in battle.record.units}
    gains = {
        n: p
        for each in view.objectives
        if "destroyed" in each.fates
        for n, p in zip(each.units, each.points, strict=True)
    }
    assert (gains["Mikasa"], gains[view.own[0].name]) == (points["Mikasa"], -points[view.own[0].name])
    battle.run()
    assert battle.view("Tsarist").score == battle.outcome.score != 0


@pytest.mark.parametrize(
    ("name", "options"),
    [("iridium-duel", FOG), ("carrier-action", {}), ("trafalgar", {}), ("twilight-10-1", {}), ("galtor-4", {})],
)
def test_a_move_leads_where_it_says(name, options):
    battle = after(name, 1, options)
    view = battle.view(battle.record.scenario.sides[0])
    unit = next(unit for unit in view.own if unit.status == "active" and len(view.moves(unit.name)) > 3)
    moves = [move for move in view.moves(unit.name) if not (move.dangers or "sprint" in move.order)]
    for move in moves[:: 1 + len(moves) // 3]:
        fork = view.fork(1)
        others = {each.name: "-; hold fire" for each in (*view.own, *view.enemies)}
        fork.step(others | {unit.name: move.order})
        ended = named(fork.view(view.side).own, unit.name)
        assert ended.position == pytest.approx(move.position)
        assert not fork.record.scenario.vocabulary.has_courses or (ended.course, ended.speed) == (
            move.course,
            move.speed,
        )


def test_a_ship_of_thrust_4_has_every_legal_move():
    view = after("iridium-duel", 0).view("Nipponese")
    assert named(view.own, "Asama").thrust == 4
    assert len(view.moves("asama")) == 9 + 2 * 7 + 2 * 5  # changes of speed for a turn of no points, one or two


def test_moves_are_only_for_the_sides_own_ships():
    view = after("iridium-duel", 0, FOG).view("Tsarist")
    for name, message in (("Asama", "unknown ship"), (view.enemies[0].name, "not this side's to order")):
        with pytest.raises(InputError, match=message):
            view.moves(name)


@pytest.mark.parametrize("name", ["age-of-iridium", "carrier-action", "trafalgar"])
def test_a_view_and_its_fork_hold_no_name_that_the_side_has_not_learnt(name, tmp_path):
    battle = after(name, 0, FOG)
    view = battle.view(battle.record.scenario.sides[0])
    public = repr((view, battle.record.scenario.heading.briefing))
    secrets = [unit.name for unit in battle.record.units if unit.side == 1 and unit.name not in public]
    save_record(view.fork(1).record, tmp_path / "fork.json")
    held = pickle.dumps((view, view.fork(1))) + (tmp_path / "fork.json").read_bytes()
    assert (bool(secrets), [each for each in secrets if f"{each}".encode() in held]) == (True, [])
    assert Battle.resume(load_record(tmp_path / "fork.json")).view(view.side) == view


def test_a_fork_gives_an_enemy_the_damage_that_was_seen_to_be_rolled():
    battle, true = after("iridium-duel", 0, FOG), {}
    while not any(true.values()):
        battle.step()
        true = {ship.name: ship.damage for ship in battle.view("Nipponese").own if ship.status == "active"}
    drawn = {ship.name: ship.damage for ship in battle.view("Tsarist").fork(1).view("Nipponese").own}
    assert {name: drawn[name] for name in true} == true  # since nothing but fire harms a ship in the duel


def test_a_fork_guesses_at_hidden_units():
    view = after("twilight-2", 0).view("Inner Sphere")
    guessed = view.fork(1).view("Clan").own
    assert (view.enemies, bool(guessed)) == ((), True)
    assert guessed != view.fork(2).view("Clan").own


@pytest.mark.parametrize("name", ["carrier-action", "trafalgar", "age-of-iridium"])
def test_the_captain_gives_the_orders_that_it_would_from_its_sides_observation(name):
    battle = after(name, 0, FOG)
    scenario = battle.record.scenario
    while battle.turn < 8:
        foreseen = {}
        for side in (0, 1):
            true = {"unit": {new: unit for unit, new in battle._intake.seat(side).numbers.items()}}
            for unit, forecast in adviser_for(battle.record, side, (), {}).forecast({}).items():
                foreseen[scenario.units[true["unit"][unit]].name] = write_order(
                    renumbered(forecast.order, true), scenario
                )
        battle.step()
        assert foreseen == dict.fromkeys(foreseen, "-") | battle.record.turns[-1].orders


def test_a_side_submits_orders_in_the_names_that_it_knows():
    battle = after("iridium-duel", 0, FOG)
    battle.submit("Tsarist", {"Variag": "P1; prefer Contact 6", "Bayan": "S1; fire at Asama"})
    battle.step()
    orders, states = battle.record.turns[1].orders, battle.record.turns[0].snapshot.units
    sixth = next(unit.name for unit, state in zip(battle.record.units, states, strict=True) if state.contact == 6)
    assert (orders["Variag"], orders["Bayan"]) == (f"P1; prefer {sixth}", "S1")
