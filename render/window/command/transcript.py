"""This module saves every order that a side has had, as a file that with the same seed fights the same battle again."""

from pathlib import Path

import attrs

from render.window.command.commander import Commander, to_the_bot
from sim.battle.seen import SeenRecord
from sim.core.contacts import contact_name
from sim.core.knowledge import Knowledge
from sim.core.scenario import Scenario
from sim.files.disk import file_word, unused_path
from sim.files.writing import NEW, write_file
from sim.orders.names import Strangers
from sim.orders.writer import write_order, write_turn


def save_orders(commander: Commander, started_as: Scenario, folder: Path) -> Path:
    """`started_as` is the scenario before the player set it up."""
    record, clerk, side = commander.seen, commander.clerk, commander.side
    scenario, names, was = (
        clerk.scenario,
        clerk.names(Strangers.NONE),
        {u.name: n for n, u in enumerate(started_as.units)},
    )
    placed = (n for n, unit in enumerate(scenario.units) if unit.side == side and scenario.is_placed(n))
    moved = {n: at for n in placed if (at := scenario.place_of(n)) != started_as.place_of(was[scenario.units[n].name])}
    lines = list[str]()
    for turn in range(1, len(record.turns)):
        then, given = _as_named_after(record, turn - 1), record.turns[turn].orders.items()
        own = {names.find_any(name): write_order(clerk.order(text), then) for name, text in given}
        lines += ["", *write_turn(then, side, turn, own)]
    book = attrs.evolve(commander.book, places={**moved, **commander.book.places})
    lines += ["", *book.lines(scenario, side, clerk.turn)]
    lines += ["", *to_the_bot(lines, clerk.turn)]
    path = unused_path(folder, f"{file_word(scenario.name)}-{file_word(scenario.sides[side])}-orders", ".txt")
    write_file(path, NEW, clerk.as_file(lines))
    return path


def _as_named_after(record: SeenRecord, turn: int) -> Scenario:
    """Return the scenario with each unit that was then still a contact named as one."""
    scenario, states = record.scenario, record.turns[turn].snapshot.units
    units = list(scenario.units)
    for unit, state in enumerate(record.turns[-1].snapshot.units):
        if state.contact and scenario.knowledge(states, unit, record.side) < Knowledge.IDENTIFIED:
            units[unit] = attrs.evolve(units[unit], name=contact_name(scenario.contact_word, state.contact))
    return attrs.evolve(scenario, units=tuple(units))
