"""What the adviser foretells is what the rules then do."""

import itertools
import random

import pytest

from sim import Battle, load_scenario
from sim.battle.positions import adviser_for
from sim.battlespace.events import Attacked
from sim.core.orders import Helm, Order
from sim.orders.writer import write_order
from sim.space.events import OrderRefused
from tests.hexkit import HexCase, craft, hexes, hull
from tests.kit import Case, position, ship

SCENARIOS = {
    "inches": load_scenario("iridium-duel"),
    "hexes": load_scenario("trafalgar"),
    "vector": load_scenario("trafalgar", {"movement": "vector"}),
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_plotted_move_ends_where_it_was_shown_to(name):
    scenario, lots = SCENARIOS[name], random.Random(1)
    battle = Battle(scenario, seed=1)
    battle.run(1)
    for _ in range(3):
        adviser, chosen = adviser_for(battle.record, 0, (), {}), {}
        for unit in adviser.forecast({}):
            state = battle.record.turns[-1].snapshot.units[unit]
            moves = [move for move in adviser.moves(unit, Order()) if not move.dangers]
            if moves and not getattr(state, "is_tumbling", False) and getattr(state, "carrier", None) is None:
                chosen[unit] = lots.choice(adviser.finishes(unit, Order(), lots.choice(moves).path[-1]))
        forecasts = adviser.forecast({unit: move.order for unit, move in chosen.items()})
        events = battle.step({scenario.units[unit].name: write_order(m.order, scenario) for unit, m in chosen.items()})
        assert not [event for event in events if isinstance(event, OrderRefused) and event.ship in chosen]
        assert len(chosen) > 1
        for unit, move in chosen.items():
            for state in (battle.record.turns[-1].snapshot.units[unit], forecasts[unit].state):
                assert (state.x, state.y, state.course, state.speed) == pytest.approx(
                    (*move.path[-1], move.course, move.speed)
                )


@pytest.mark.parametrize("movement", ["standard", "vector"])
def test_every_hex_that_any_order_can_reach_is_shown(movement):
    scenario = hexes([craft("Ship", hull("dropship", thrust=3), speed=2)], options={"movement": movement})
    adviser = adviser_for(HexCase(scenario).battle.record, 0, (), {})
    reached, turns = set(), range(-3, 4)
    seconds = [(0, 0)] if movement == "standard" else list(itertools.product(turns, range(5)))
    afters = range(8) if movement == "standard" else [0]
    for turn, burn, after, (then_turn, then) in itertools.product(turns, range(-2, 6), afters, seconds):
        if abs(burn) + then + min(2, abs(turn)) + min(2, abs(then_turn)) <= 5 and (turn or not after):
            order = Order(
                helm=Helm.PLOTTED, turn=turn, accelerate=burn, after=after, then_turn=then_turn, then_accelerate=then
            )
            reached.add(adviser.forecast({0: order})[0].move.path[-1])
    assert {move.path[-1] for move in adviser.moves(0, Order())} == reached


def test_advice_does_not_depend_on_the_dice_or_change_the_battle():
    battles = [Battle(SCENARIOS["hexes"], seed=seed, bots={"Serpent": "drift"}) for seed in (1, 2)]
    first, second = (adviser_for(battle.record, 1, (), {}).forecast({}) for battle in battles)
    assert first == second
    assert battles[0].step() == Battle(SCENARIOS["hexes"], seed=1, bots={"Serpent": "drift"}).step()


@pytest.mark.parametrize(
    ("x", "speed", "order", "warning"),
    [
        (30, 20, Order(), "is destroyed by the corona"),
        (135, 35, Order(jump=True), "is destroyed by jumping at a speed above 30"),
    ],
)
def test_fatal_moves_are_warned_of(x, speed, order, warning):
    record = Case(position([ship("Variag", x, design="jumper", course=9, speed=speed)])).battle.record
    assert warning in adviser_for(record, 0, (), {}).forecast({0: order})[0].move.dangers


def test_expected_damage_on_hexes():
    gun = craft("Gun", hull(nose=["NL35"]))  # 3.5 capital points, rounded up, on 4 + 1 for the nose - 2 for at rest
    record = HexCase(hexes([gun], [craft("Target", at=(5, 0), course=9)])).battle.record
    (shot,) = adviser_for(record, 0, (), {}).forecast({0: Order()})[0].shots
    assert (shot.target, shot.distance, shot.damage) == (1, 5, pytest.approx(4 * 35 / 36))


def test_an_attacks_modifiers_add_up_to_the_number_needed():
    battle = Battle(SCENARIOS["hexes"], seed=2)
    battle.run()
    attacks = [event for turn in battle.record.turns for event in turn.events if isinstance(event, Attacked)]
    assert [sum(value for _, value in attack.modifiers) for attack in attacks] == [attack.need for attack in attacks]
    assert len({part for attack in attacks for part, _ in attack.modifiers}) >= 10


def test_under_fog_expected_damage_does_not_tell_an_enemys_state():
    def expected(**harm):
        fleets = (
            [craft("Gun", hull(nose=["4 x NAC/40 (9)"]))],
            [craft("Target", hull(armour=20, structure=5), at=(5, 0), **harm)],
        )
        return (
            adviser_for(HexCase(hexes(*fleets, options={"fog_of_war": True})).battle.record, 0, (), {})
            .forecast({})[0]
            .shots
        )

    assert expected() == expected(damage={"nose": 20}) != ()
