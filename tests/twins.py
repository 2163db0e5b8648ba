"""A battle's twin, which differs only in what one side cannot know, and all that the side can get from either.

What is secret is taken here from the manual, and not from the code that keeps it so.
"""

import contextlib
import json

import attrs

from render.text.post.dispatch import dispatch_for
from render.text.post.letter import as_letter
from render.text.post.receipts import receipts
from render.window.export import Studio
from sim import Battle, InputError, save_record
from sim.battle.command import appoint
from sim.battle.post.desk import open_mailbag
from sim.battle.post.stamps import stamp_of
from sim.core.contacts import contact_name
from sim.core.events import subject_of
from sim.core.renumbering import renumbered
from sim.core.status import Status
from sim.files.records import Link, Role
from sim.files.rewrite import _ship_tables, _with_forces
from sim.files.scenarios import scenario_from_data
from sim.games import game_of
from sim.ground.state.grid import place_of
from sim.orders.writer import write_name, write_order
from sim.space.scenario import NavalScenario
from tools.server import answers
from tools.server.bulletin import bulletin_of

PLACE = ("status", "controller", "on_field", "x", "y", "course", "speed", "vector", "axial", "velocity", "contact")


def twin_of(record, side, lots):
    """Return the record with other dice, other enemy orders, and other secrets; and the names of what was changed."""
    scenario, changed = record.scenario, []
    if scenario.has_secret_units and "battles" not in scenario.heading.data:
        record = _with_other_forces(record, side, lots, changed)
    turns = []
    for turn in record.turns:
        states = (_with_other_state(record, turn.snapshot.units, n, side, lots) for n in range(len(record.units)))
        snapshot = _with_other_secrets(record.scenario, attrs.evolve(turn.snapshot, units=tuple(states)), side, lots)
        ours = {record.units[n].name for n, state in enumerate(turn.snapshot.units) if record.units[n].side == side}
        ours |= {
            record.units[n].name
            for each in record.turns
            for n, s in enumerate(each.snapshot.units)
            if s.controller == side
        }
        orders = {name: text if name in ours else "hold fire" for name, text in turn.orders.items()}
        changed += ["state"] * (snapshot.units != turn.snapshot.units)
        turns.append(attrs.evolve(turn, orders=orders, snapshot=snapshot.with_fresh_dice(lots.randrange(999))))
    return attrs.evolve(record, turns=tuple(turns)), changed


def _is_identified(state, side):
    return state.is_identified or side in getattr(state, "identified_by", ())


def _is_unseen(record, unit):
    """It has been waiting, aboard or in hiding all along."""
    states = [turn.snapshot.units[unit] for turn in record.turns]
    if all(getattr(state, "is_hidden", False) for state in states):
        return True
    is_away = all(each.status in (Status.WAITING, Status.CARRIED) and not each.is_identified for each in states)
    return record.scenario.has_fog and is_away


def _with_other_forces(record, side, lots, changed):
    scenario, last = record.scenario, record.turns[-1].snapshot.units
    tables, redesigned = _ship_tables(scenario), set()
    enemies = [unit for unit in tables if scenario.units[unit].side != side]
    named = str([scenario.heading.data.get(key) for key in ("special_rules", "scoring", "claims", "endings")])
    hosts = {table.get(key) for table in tables.values() for key in ("aboard", "bound_for", "home", "rides")}
    for unit in enemies:
        table, name = tables[unit], scenario.units[unit].name
        if name in named:
            continue
        if (
            _is_unseen(record, unit)
            and name not in hosts
            and table.get("formation", name) not in named
            and changed.count("existence") < 2
        ):
            del tables[unit]
            changed.append("existence")
        elif (
            scenario.has_fog
            and name not in hosts
            and not _is_identified(last[unit], side)
            and last[unit].status == Status.ACTIVE
            and (others := [tables[n]["design"] for n in tables if _could_pass_for(scenario, n, unit)])
        ):
            tables[unit] = table | {"design": lots.choice(others)}
            redesigned.add(name)
            changed.append("design")
    data = _with_forces(scenario, tables, [mine for mine in scenario.mines if lots.random() < 0.5])
    data["sides"][side], enemy = scenario.heading.data["sides"][side], data["sides"][1 - side]
    if isinstance(scenario, NavalScenario):
        some = next(each for each in enemy["ships"] if "position" in each and "design" in each)
        ambusher = {key: some[key] for key in ("design", "position", "course", "speed")}
        ships = [ambusher | {"name": "Nemesis", "arrival_turn": 99}, *enemy["ships"]]
        data["sides"][1 - side] = scenario.heading.data["sides"][1 - side] | {"ships": ships}
        changed.append("existence")
    return _carried_over(record, scenario_from_data(scenario.name, data, "twin"), redesigned)


def _could_pass_for(scenario, other, unit):
    one, two = scenario.units[other], scenario.units[unit]
    if one.design == two.design or one.fighters or two.fighters or not scenario.is_placed(other):
        return False
    if not isinstance(scenario, NavalScenario):
        cards = scenario.cards[other], scenario.cards[unit]
        return not any(card.is_flying or card.is_artillery for card in cards) and cards[0].kind == cards[1].kind
    if scenario.heading.rules == "battlespace":
        return one.kind == two.kind
    designs = scenario.ships[other].design, scenario.ships[unit].design
    return designs[0].size_group == designs[1].size_group and not any(each.groups for each in designs)


def _carried_over(record, scenario, redesigned):
    numbers = {unit.name: number for number, unit in enumerate(scenario.units)}
    numbering = {"unit": {n: numbers[unit.name] for n, unit in enumerate(record.units) if unit.name in numbers}}
    fresh, turns = Battle(scenario, seed=record.seed).record.turns[0].snapshot.units, []
    for turn in record.turns:
        states = list(fresh)
        for old, new in numbering["unit"].items():
            state = renumbered(turn.snapshot.units[old], numbering)
            if scenario.units[new].name in redesigned and isinstance(scenario, NavalScenario):
                kept = {
                    name: getattr(state, name)
                    for name in (*PLACE, "damage_seen", "harm_by", "identified_by")
                    if hasattr(state, name)
                }
                state = attrs.evolve(fresh[new], **kept, is_identified=False)
            states[new] = state
        events = [each for each in turn.events if subject_of(each) in (None, *numbering["unit"])]
        snapshot = renumbered(attrs.evolve(turn.snapshot, units=()), numbering)
        events = tuple(renumbered(each, numbering) for each in events)
        turns.append(attrs.evolve(turn, events=events, snapshot=attrs.evolve(snapshot, units=tuple(states))))
    return attrs.evolve(record, scenario=scenario, units=scenario.units, turns=tuple(turns))


def _with_other_state(record, states, unit, side, lots):
    scenario, state = record.scenario, states[unit]
    if scenario.units[unit].side == side or state.status not in (Status.ACTIVE, Status.STRUCK):
        return state
    is_hidden = getattr(state, "is_hidden", False)
    if is_hidden or (scenario.has_fog and (isinstance(scenario, NavalScenario) or not state.is_identified)):
        state = attrs.evolve(state, damage=lots.randrange(scenario.units[unit].hull))
    if is_hidden:
        zone = scenario.stages[0].zones[scenario.units[unit].side]
        x, y = place_of(lots.choice(sorted(zone.hexes - {each.hex for each in states})))
        state = attrs.evolve(state, x=float(x), y=float(y))
    return state


def _with_other_secrets(scenario, snapshot, side, lots):
    if speeds := getattr(snapshot, "cruising_speeds", None):
        snapshot = attrs.evolve(snapshot, cruising_speeds=tuple(s + (n != side) for n, s in enumerate(speeds)))
    if hasattr(snapshot, "ledger") and hasattr(snapshot.ledger.sides[0], "hand"):
        deck = scenario.stages[0].camps[1 - side].deck
        tabs = list(snapshot.ledger.sides)
        tabs[1 - side] = attrs.evolve(tabs[1 - side], hand=tuple(lots.sample(deck, len(tabs[1 - side].hand))))
        snapshot = attrs.evolve(snapshot, ledger=attrs.evolve(snapshot.ledger, sides=tuple(tabs)))
    for rule in scenario.stages[snapshot.stage].specials if hasattr(snapshot, "memory") else ():
        if rule.name == "hulks" and rule.side != side:
            memory, count = list(snapshot.memory or [0] * len(scenario.stages[0].specials)), len(rule.spots)
            free = [number for number in range(count) if not memory[rule.number] >> number & 1]
            if memory[rule.number] >> count in free:
                memory[rule.number] = memory[rule.number] % (1 << count) | lots.choice(free) << count
            snapshot = attrs.evolve(snapshot, memory=tuple(memory))
    return snapshot


def captains_orders(record, side):
    """Return what the side's bot would do in the true battle, with each enemy named as its side would name it."""
    scenario, snapshot = record.scenario, record.turns[-1].snapshot
    match = game_of(scenario).resume(scenario, appoint(scenario, (), {}).command, snapshot)
    own = match.under_orders(side)
    if hasattr(match, "war"):
        match.write_orders({})
        orders = [match.war.forces[unit].order for unit in own]
    elif not isinstance(scenario, NavalScenario):
        match.staff.write_orders(battle := match.battle, {})
        battle.turn += 1
        for piece in (battle.pieces[unit] for unit in own if not scenario.is_off_board(unit)):
            battle.steer(battle, piece)
            battle.aim(battle, piece)
        orders = [battle.pieces[unit].order for unit in own]
    else:
        match.write_orders({})
        orders = [match.battle.orders[unit] for unit in own]
    units = tuple(
        attrs.evolve(unit, name=contact_name("Contact", state.contact)) if state.contact else unit
        for unit, state in zip(scenario.units, snapshot.units, strict=True)
    )
    return [write_order(order, attrs.evolve(scenario, units=units)) for order in orders]


def on_the_wire(record, side):
    """Yield all that a host would send to the side's link, and to a spectator's."""
    link, onlooker = Link(Role.PLAYER, "ours", side=side), Link(Role.SPECTATOR, "anyone's")
    record = attrs.evolve(record, post=attrs.evolve(record.post, links=(link, onlooker)))
    view = answers.view(record, link)
    yield "page", json.dumps(view)
    yield "seat", json.dumps(answers.seat(record, link))
    yield "state", json.dumps(list(bulletin_of(record, ()).states.values()))
    yield "spectator", json.dumps([answers.view(record, onlooker), answers.report(record, onlooker)])
    yield "check", json.dumps(answers.check("always\nall: auto", None, record, link))
    with contextlib.suppress(InputError):
        yield "moves", json.dumps([answers.moves(each["key"], record, link) for each in view["own"][:1]])


def all_that_it_can_get(record, side, probes, folder):
    """`probes` are names that the side tries in its orders."""
    name = record.scenario.sides[side]
    view = Battle.resume(record).view(name)
    fork = view.fork(7)
    fork.step()
    with contextlib.suppress(InputError):
        save_record(fork.record, saved := folder / "fork.json")
        yield "saved fork", saved.read_text()
        saved.unlink()
    yield (
        "view",
        repr((view, view.terrain, view.objectives, view.score, [view.moves(each.name) for each in view.own[:2]])),
    )
    yield "fork", repr((fork.record.units, fork.record.turns))
    yield "report", as_letter(dispatch_for(record, side))
    if record.post:
        yield from on_the_wire(record, side)
    yield "picture", Studio(record, side, (640, 360), is_whole=True).png(len(record.turns) - 1)
    if isinstance(record.scenario, NavalScenario):  # where a goal becomes a move only as the turn is played
        scenario, last = record.scenario, record.turns[-1].snapshot
        forecasts = game_of(scenario).advise(scenario, appoint(scenario, (), {}).command, last, side).forecast({})
        yield "helmsman", [each.move and each.move.path for each in forecasts.values()]
    yield "captain", captains_orders(record, side)
    head = f"game {stamp_of(record, side)} turn {view.turn}\nside {write_name(name)}\nturn {view.turn}\n"
    subject = write_name(view.own[0].name) if view.own else "all"
    for order in ("all: auto", *(f"{subject}: fire at {write_name(each)}; auto" for each in probes)):
        (letter := folder / "letter.txt").write_text(head + order)
        try:
            yield order, "\n".join(text.plain for text in receipts(record, open_mailbag(record, [letter])))
        except InputError as error:
            yield order, str(error.problems)
