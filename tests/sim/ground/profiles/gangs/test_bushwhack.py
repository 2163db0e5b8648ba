"""The Bushwhack's own rules: battlefields, crews, deployment, cards, escapes and rewards."""

from collections import Counter

import attrs
import icepool
import pytest

from render.text.post.dispatch import dispatch_for
from render.text.post.letter import as_letter
from render.text.report_json import battle_json
from sim import Battle, InputError, load_scenario
from sim.files.rewrite import survivors
from sim.files.scenarios import scenario_from_data
from sim.ground.events import Balk, Moved
from sim.ground.profiles.gangs import events
from sim.ground.profiles.gangs.battlefield import generate, layout_of
from sim.ground.profiles.gangs.figures import FEET
from sim.ground.profiles.gangs.sight import trace
from sim.ground.profiles.gangs.terms import Field, Tactic
from sim.ground.rules.paths import spread, steps_on
from sim.ground.state.grid import Edge, hex_at, length, place_of
from sim.ground.state.terrain import Terrain
from sim.orders.reader import read_plan
from tests.gangkit import FIRM, OUT, Brawl, fighter
from tests.kit import same_odds

BUSHWHACK = load_scenario("bushwhack")
ESCAPE = {"rule": "escape", "after_round": 2}
MIDDLE = hex_at(21, 18)


def gang(letter, count, **more):
    return [fighter(f"{letter}{n}", **more) for n in range(count)]


def tiles_of(board):
    tiles = {}
    for spot, cell in board.cells.items():
        x, y = place_of(spot)
        tiles.setdefault(((x - 1) // 14, (y - 1) // 12), Counter())[cell.terrain if not cell.level else "platform"] += 1
    return tiles


@pytest.mark.parametrize("seed", range(12))
def test_a_zone_mortalis_is_walled_tiles_round_a_blank_one(seed):
    board, doors = generate(42, 36, layout_of(Field.ZONE_MORTALIS, seed))
    tiles = tiles_of(board)
    centre = tiles.pop((1, 1))
    assert (centre.keys(), centre[Terrain.BARRICADE] in range(4, 13, 2)) == ({Terrain.CLEAR, Terrain.BARRICADE}, True)
    assert all(
        tile[Terrain.WALL] and not (tile[Terrain.DUCTWAY] and tile[Terrain.BARRICADE]) for tile in tiles.values()
    )
    assert len(doors) == sum(tile[Terrain.LOCKED_DOOR] for tile in tiles.values())
    reached, _ = spread(steps_on(board, FEET), {MIDDLE: 0}, 200, None, ())
    assert reached.keys() == {spot for spot, cell in board.cells.items() if cell.terrain in FEET.extra}


@pytest.mark.parametrize("seed", range(6))
def test_a_sector_mechanicus_has_only_scatter_within_6_inches_of_the_centre(seed):
    board, doors = generate(42, 36, layout_of(Field.SECTOR_MECHANICUS, seed))
    near = Counter((cell.terrain, cell.level) for spot, cell in board.cells.items() if length(spot - MIDDLE) <= 6)
    assert (near.keys(), near[Terrain.BARRICADE, 0] in range(4, 13, 2), doors) == (
        {(Terrain.CLEAR, 0), (Terrain.BARRICADE, 0)},
        True,
        (),
    )
    assert sum(bool(tile["platform"]) for tile in tiles_of(board).values()) == 8


def test_a_hybrid_has_both_and_about_half_the_doors_are_locked():
    found = Counter()
    for seed in range(40):
        found += sum(tiles_of(generate(42, 36, layout_of(Field.HYBRID, seed))[0]).values(), Counter())
    assert all(found[each] for each in ("platform", Terrain.DUCTWAY))
    assert found[Terrain.LOCKED_DOOR] / (found[Terrain.LOCKED_DOOR] + found[Terrain.OPEN_DOOR]) == pytest.approx(
        0.5, abs=0.13
    )


@pytest.mark.parametrize(("face", "field"), [(3, Field.ZONE_MORTALIS), (4, Field.SECTOR_MECHANICUS)])
def test_a_die_settles_the_type_of_battlefield(dice, face, field):
    dice(face)
    assert Brawl(gang("R", 1), gang("D", 1), rules=["battlefield"]).last(events.BattlefieldLaid)[0].field == field


def beside(terrain):
    """The option that gives a Zone Mortalis with one of these in a wall that runs east and west, and its place."""
    for seed in range(99):
        cells = generate(42, 36, layout_of(Field.ZONE_MORTALIS, seed))[0].cells
        for x, y in (place_of(spot) for spot, cell in cells.items() if cell.terrain == terrain):
            if all(cells[hex_at(x, y + step)].terrain == Terrain.CLEAR for step in (-2, -1, 1, 2)):
                return {"rules": ["battlefield"], "options": {"battlefield": "zone mortalis", "map": seed}}, x, y
    raise AssertionError


def test_a_locked_door_blocks_sight_until_it_is_forced():
    keys, x, y = beside(Terrain.LOCKED_DOOR)
    fight = Brawl([fighter("A", x, y - 1, stats={"S": 8})], [fighter("B", x, y + 2)], **keys)
    assert fight.step(A="attack B").balks == [Balk.OUT_OF_SIGHT]
    assert fight.step(A=f"attack {x},{y}").step(A=f"move to {x},{y}; hold fire").at("A") == (x, y)


def test_a_ductway_can_be_crawled_and_shot_through_from_beside_it():
    keys, x, y = beside(Terrain.DUCTWAY)
    fights = [Brawl([fighter("A", x, y - gap)], [fighter("B", x, y + 2)], **keys) for gap in (1, 2)]
    assert [fight.step(A="attack B").need for fight in fights] == [4 - 2 + 2, Balk.OUT_OF_SIGHT]
    assert fights[0].step(A=f"move to {x},{y + 1}; hold fire").last(Moved)[0].path[1] == (x, y)


def test_the_size_of_each_crew_has_exact_odds(dice, monkeypatch):
    monkeypatch.setattr("sim.ground.profiles.gangs.ambush._deploy", lambda *_: None)  # which is slow on open ground

    def sizes(a, b, c):
        count = (a + 1) // 2 + (b + 1) // 2 + 3
        dice(a, b, *[1] * count, c)
        return tuple(
            len(each.units) for each in Brawl(gang("R", 12), gang("D", 9), rules=["ambush"]).last(events.CrewChosen)
        )

    faces, d3 = icepool.Die([1, 3, 5]), icepool.d(3)
    assert same_odds(
        icepool.map(sizes, faces, faces, faces), icepool.map(lambda crew, more: (crew, crew + more), 2 @ d3 + 3, d3)
    )


def test_defenders_are_drawn_at_random_and_attackers_chosen_but_none_who_is_recovering():
    crews = [
        [set(e.units) for e in Battle(BUSHWHACK, seed=seed).record.turns[0].events if isinstance(e, events.CrewChosen)]
        for seed in range(12)
    ]
    assert set.union(*(dogs for dogs, _ in crews)) == set(range(12, 23))
    assert all(rats == set(range(len(rats))) for _, rats in crews)


@pytest.mark.parametrize(
    ("option", "faces", "attacker"),
    [("first", (), 0), ("second", (), 1), ("roll", (2, 2, 3, 5), 1), ("roll", (5, 3), 0)],
)
def test_who_attacks(dice, option, faces, attacker):
    dice(*faces)
    assert Brawl(gang("R", 2), gang("D", 2), rules=["ambush"], options={"attacker": option}).ledger.attacker == attacker


@pytest.mark.parametrize("seed", range(8))
def test_deployment_keeps_to_the_limits(seed):
    snapshot = Battle(BUSHWHACK, seed=seed).record.turns[0].snapshot
    board, states = BUSHWHACK.stages[0].laid_out(snapshot.layout).board, snapshot.units
    is_walled = snapshot.layout % 4 == Field.ZONE_MORTALIS
    zone = [
        s
        for s in board.cells
        if (15 <= place_of(s)[0] <= 28 and 13 <= place_of(s)[1] <= 24 if is_walled else length(s - MIDDLE) <= 6)
    ]
    dogs = [state for state in states[12:] if state.takes_part]
    assert [state.hex in zone for state in dogs if state.on_field] == [True] * (len(dogs) - len(dogs) // 3)
    for spot in (state.hex for state in states[:12] if state.on_field):
        assert min(*(length(spot - each) for each in zone), *(board.gap(spot, edge) for edge in Edge)) >= 4
        assert (sight := trace(board, MIDDLE, 1, spot, 1)) is None or sight.hindrance
    assert len({state.hex for state in states if state.on_field}) == sum(state.on_field for state in states)


@pytest.mark.parametrize(
    ("side", "line", "fault"),
    [
        ("Sump Rats", "Dreg: at 2,18", "4 inches or more from every edge"),
        ("Sump Rats", "Dreg: at 21,11", "4 inches or more from every edge and from"),
        ("Slag Dogs", "Ash: at 21,19", "Ash is recovering"),
        ("Slag Dogs", "Dross: at 5,5", "defends, and so must start in"),
    ],
)
def test_an_illegal_deployment_is_refused_with_the_reason(side, line, fault):
    with pytest.raises(InputError, match=fault):
        read_plan(f"side {side}\nset-up\n{line}", BUSHWHACK)


def test_cover_is_checked_beforehand_on_a_known_map_and_found_on_a_rolled_one():
    options = {"battlefield": "sector mechanicus", "map": 1}
    board = generate(42, 36, layout_of(Field.SECTOR_MECHANICUS, 1))[0]
    spot = next(
        s
        for s in board.cells
        if length(s - MIDDLE) == 11 and (seen := trace(board, MIDDLE, 1, s, 1)) and not seen.hindrance
    )
    text = "side Sump Rats\nset-up\nLeech: at {},{}".format(*place_of(spot))
    with pytest.raises(InputError, match="must start in cover from the centre"):
        read_plan(text, load_scenario("bushwhack", options))
    placed = [
        e
        for seed in range(4)
        for e in Battle(BUSHWHACK, seed=seed, orders=[read_plan(text, BUSHWHACK)]).record.turns[0].events
        if isinstance(e, events.Deployed) and e.unit == 11
    ]
    assert [each.was_moved for each in placed] == [each.place != place_of(spot) for each in placed] != []


@pytest.mark.parametrize(("credits", "bonus"), [(149, 0), (150, 1), (350, 3), (999, 3)])
def test_the_underdog_draws_more_cards(credits, bonus):  # noqa: A002
    fight = Brawl(
        gang("R", 1, credits=credits),
        gang("D", 1),
        rules=["ambush", "tactics cards"],
        camps=({"tactics": "dead eye"}, {}),
    )
    assert (fight.ledger.sides[0].hand, len(fight.ledger.sides[1].hand)) == ((Tactic.DEAD_EYE,), 2 + bonus)


def test_cards_that_are_set_aside_are_not_drawn_and_a_hand_is_secret():
    aside = [card.word for card in list(Tactic)[:5]] * 2
    fights = [
        Brawl(gang("R", 1), gang("D", 1), rules=["tactics cards"], camps=({}, {"set_aside": aside}), seed=seed)
        for seed in range(12)
    ]
    assert {card for fight in fights for card in fight.ledger.sides[1].hand} == set(list(Tactic)[5:])
    card = fights[0].ledger.sides[1].hand[0].word.title()
    assert [card in as_letter(dispatch_for(fights[0].battle.record, side)) for side in (0, 1)] == [False, True]
    with pytest.raises(InputError, match="the limit is 10"):
        Brawl(gang("R", 1), gang("D", 1), camps=({}, {"set_aside": [*aside, "dead eye"]}))


def holding(card, side=0, rats=None, dogs=None, **keys):
    """A and B are 10 inches apart, and one gang has the card, or with None, nothing."""
    fight = Brawl(rats or [fighter("A", 10, 5, ["autogun"])], [fighter("B", 10, 15), *(dogs or gang("D", 6))], **keys)
    record, tabs = fight.battle.record, list(fight.ledger.sides)
    tabs[side] = attrs.evolve(tabs[side], hand=(card,) * bool(card))
    turn = attrs.evolve(
        record.turns[0],
        snapshot=attrs.evolve(record.turns[0].snapshot, ledger=attrs.evolve(fight.ledger, sides=tuple(tabs))),
    )
    fight.battle = Battle.resume(attrs.evolve(record, turns=(turn,)), orders=fight.plans)
    return fight


CARDS = {
    Tactic.QUICK_OFF_THE_MARK: lambda card, dice: holding(card, 1).play(dice).ledger.priority == 1,
    Tactic.SECOND_WIND: lambda card, dice: (
        holding(card).set("A", is_prone=True).play(dice, 1, A="hold; attack B").need == 3
    ),
    Tactic.DEAD_EYE: lambda card, dice: holding(card).play(dice, 1, 6, 2, 1, A="attack B").word("B") == "pinned",
    Tactic.SPARE_CLIP: lambda card, dice: not holding(card).play(dice, 1, 1, 1, A="attack B").state("A").empty,
    Tactic.LUCKY_PLATE: lambda card, dice: not holding(card, 1).play(dice, 6, 2, 6, A="attack B")["B"]["damage"],
    Tactic.NOT_DEAD_YET: lambda card, dice: holding(card, 1).play(dice, 6, 2, 6, OUT, A="attack B")["B"]["on_field"],
    Tactic.STEADY_NERVES: lambda card, dice: (
        not holding(card, 1, dogs=[fighter("F", 10, 16)])
        .play(dice, 6, 2, 6, OUT, then=(1,), A="attack B")
        .last(events.RunRolled)
    ),
    Tactic.HOLD_THE_LINE: lambda card, dice: (
        not holding(card, 1, dogs=[fighter("F", 30, 30)])
        .play(dice, 6, 2, 6, OUT, then=(6,), A="attack B")
        .ledger.sides[1]
        .has_bottled
    ),
}


@pytest.mark.parametrize("card", Tactic)
def test_each_card(dice, card):
    assert (CARDS[card](None, dice), CARDS[card](card, dice)) == (False, True)


def test_nothing_takes_priority_from_the_attacker_in_the_first_round(dice):
    fight = holding(Tactic.QUICK_OFF_THE_MARK, 1, rules=["surprise attack"])
    dice(1, 1, 6, 6)
    assert [fight.step().ledger.priority, fight.play(dice).ledger.priority] == [0, 1]


def test_the_tide_turns_after_the_second_round():
    fight = Brawl(gang("R", 9), gang("D", 3), rules=["ambush", {"rule": "turning tide", "after_round": 2}])
    assert [len(fight.step().battle.view("Rats").enemies) for _ in range(3)] == [2, 2, 3]
    assert min(fight.scenario.stages[0].board.gap(hex_at(*fight.last(Moved)[0].path[0]), edge) for edge in Edge) == 0


def leaving(rules=(), **keys):
    rats = [fighter("A", 2, 5, kind="leader", **keys.pop("boss", {})), fighter("C", 20, 20)]
    dogs = [fighter("B", 20, 35), fighter("L", 20, 25, kind="leader"), fighter("Sick", 41, 30, recovering=True)]
    return Brawl(rats, dogs, rules=[ESCAPE, *rules], **keys)


def test_a_defender_escapes_for_a_point_and_is_no_casualty(dice):
    fight = leaving().play(dice, B="escape")
    assert (fight.word("B"), fight.points, fight.last(events.BottleRolled)) == ("escaped", [0, 1], [])


def test_an_attacker_may_leave_only_after_round_2_and_is_then_a_casualty_but_no_point(dice):
    fight = leaving()
    assert [fight.play(dice, A="exit; hold fire").balks for _ in range(3)] == [[Balk.NO_WAY_OUT]] * 2 + [[]]
    assert (fight.points, [(each.side, each.total) for each in fight.last(events.BottleRolled)]) == (
        [0, 0],
        [(0, 4 + 1)],
    )


def test_it_ends_when_a_gang_has_only_the_seriously_injured_and_a_tie_is_a_draw(dice):
    fight = Brawl([fighter("A", 10, 5)], [fighter("B", 10, 15)]).play(dice, 6, FIRM, 6, 3, 1, 6, 6, 3, A="attack B")
    assert (fight.outcome.winner, fight.outcome.level, fight.word("B")) == (None, "Draw", "seriously injured")


def rewarded(dice, orders, faces=(), **keys):
    keys.setdefault("camps", ({"first_meeting": False},) * 2)
    fight = leaving(["rewards"], last_turn=1, **keys).play(dice, *faces, then=(1,), **orders)
    return battle_json(fight.battle.record)["outcome"]["sides"].values()


KILL = {"C": "attack L"}, (6, FIRM, 6, OUT)


def test_experience(dice):
    rats, dogs = rewarded(dice, *KILL)
    assert (rats["level"], rats["experience"]) == ("Victory", {"A": 1 + 1, "C": 1 + 2})
    rats, dogs = rewarded(dice, {"B": "escape"})
    assert (dogs["experience"], rats["experience"]) == ({"B": 1 + 1, "L": 1 + 1, "Sick": 1}, {"A": 1, "C": 1})


@pytest.mark.parametrize(
    ("orders", "faces", "keys", "reputation"),
    [
        ({}, (), {}, [0, 0]),  # no one is taken out, and no one escapes
        (*KILL, {}, [1 + 1, -1]),
        ({"B": "escape"}, (), {}, [-1, 1 + 1]),
        ({"B": "escape"} | KILL[0], KILL[1], {}, [0, 0]),
        ({"B": "escape"}, (), {"boss": {"credits": 414}}, [-1, 1 + 1]),
        ({"B": "escape"}, (), {"boss": {"credits": 415}}, [-1, 2 + 1]),
    ],
)
def test_reputation(dice, orders, faces, keys, reputation):
    assert [side["reputation"] for side in rewarded(dice, orders, faces, **keys)] == reputation


def test_a_first_meeting_gives_d3_reputation_or_d3_plus_1_experience(dice):
    dice(6, 6)
    rats, dogs = rewarded(dice, {}, camps=({}, {"diversity": "experience"}))
    assert (rats["reputation"], dogs["reputation"], dogs["experience"]) == (3, 0, {"B": 3, "L": 2, "Sick": 2})


def test_an_underdog_may_take_experience_and_the_recovering_recover():
    camps = {}, {"underdog": "experience", "first_meeting": False}
    dogs = [fighter("B"), fighter("Sick", recovering=True)]
    fight = Brawl(
        gang("R", 1, credits=250), dogs, rules=["ambush", "tactics cards", "rewards"], camps=camps, last_turn=1
    ).step()
    reward = fight.outcome.sides["Dogs"].reward
    assert (reward.experience, reward.recovered, len(fight.events(events.CardDealt))) == ({"B": 1 + 2}, ("Sick",), 4)


def test_under_the_captain_defenders_fall_and_some_escape():
    words = Counter()
    for seed in range(4):
        battle = Battle(BUSHWHACK, seed=seed)
        battle.run()
        words += Counter(state.word for state in battle.record.turns[-1].snapshot.units[12:])
    assert min(words["escaped"], words["out of action"]) > 0


def test_with_no_turning_tide_no_one_is_held_back():
    assert len(Brawl(gang("R", 2), gang("D", 3), rules=["ambush"]).battle.view("Rats").enemies) == 3


def test_an_ambush_takes_no_other_deployment():
    with pytest.raises(InputError, match='the rule "ambush" deploys R0'):
        Brawl(gang("R", 1), gang("D", 1), rules=["ambush"], camps=({"deployment": {"enter": True}}, {}))


def test_carried_on_the_gangs_have_met_and_the_sick_are_well():
    after = scenario_from_data("next", survivors(Battle(BUSHWHACK, seed=1).record), "next")
    assert not any(
        [*(card.is_recovering for card in after.cards), *(camp.is_first_meeting for camp in after.stages[0].camps)]
    )
