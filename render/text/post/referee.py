"""What the referee is told of a turn's post: what came, what it replaced, and who is without orders."""

from collections.abc import Iterator

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.page import Page, heading, joined, line
from render.text.telling import some_of
from sim.battle.post import PLAYERS, Key, Mailbag, key_of
from sim.core.names import listed, printable
from sim.core.plans import Subject
from sim.core.scenario import Scenario
from sim.files.records import Record
from sim.orders.plan import Plan


def postbag(record: Record, mailbag: Mailbag) -> Page:
    """`record` is the game before the turn."""
    page = heading(f"Orders for turn {mailbag.turn}")
    for side, commander in enumerate(record.commanders):
        new = [plan for plan in mailbag.new if side in plan.sides]
        came = listed(printable(plan.file) + (f" from {plan.player}" if plan.player else "") for plan in new)
        silence = "no file" if commander == PLAYERS else f"no file; under {commander}"
        page.append(line(side_name(record.scenario, side), f": {came if new else silence}.", indent=2))
        notes = [*_replacements(record.scenario, mailbag, side), *_absentees(mailbag, side)]
        notes += _unordered(record, mailbag, side) if commander == PLAYERS else ()
        page += [line(note, indent=4) for note in notes]
    return page


def _replacements(scenario: Scenario, mailbag: Mailbag, side: int) -> Iterator[Text]:
    held: dict[Key, list[object]] = {}
    for number, plan in enumerate((*mailbag.earlier, *mailbag.new)):
        given: dict[Key, list[object]] = {}
        for each in mailbag.current(plan):
            given.setdefault(key_of(each, plan), []).append((each.conditions, each.order))
        replaced = {
            (key.subject, key.unit) for key in given if key.side == side and held.get(key, given[key]) != given[key]
        }
        general = {key.is_lasting for key in given if (key.side, key.subject) == (side, Subject.ALL)}
        overruled = {
            key.unit
            for key in held.keys() - given
            if (key.side, key.subject) == (side, Subject.UNIT) and key.is_lasting in general
        }
        held |= given
        if number < len(mailbag.earlier):
            continue
        names = [
            unit_name(scenario, unit) if subject == Subject.UNIT else subject.name.lower()
            for subject, unit in sorted(replaced)
        ]
        if names:
            yield line(f"{printable(plan.file)} replaces earlier orders for ", joined(some_of(names, "others")), ".")
        if overruled:
            ships = joined(some_of([unit_name(scenario, unit) for unit in sorted(overruled)], "others"))
            yield line(
                f'{printable(plan.file)} has an order to "all", which comes before earlier ones for ', ships, "."
            )
        if len(plan.sides) > 1 and side in plan.sides:
            yield line((f"{printable(plan.file)} gives orders for both sides.", "yellow"))
        if plan.set_up and not mailbag.is_set_up_open and side in plan.sides:
            yield line(f"{printable(plan.file)} has orders for set-up, which is past.")


def _absentees(mailbag: Mailbag, side: int) -> Iterator[Text]:
    heard = {plan.player.casefold() for plan in mailbag.new}
    players = {plan.player.casefold(): plan.player for plan in mailbag.earlier if plan.player and side in plan.sides}
    if silent := [player for key, player in players.items() if key not in heard]:
        yield line((f"Nothing came from {listed(silent)}.", "yellow"))


def _unordered(record: Record, mailbag: Mailbag, side: int) -> Iterator[Text]:
    def covered(plans: tuple[Plan, ...]) -> set[int]:
        lines = [each for plan in plans for each in mailbag.current(plan) if each.side == side]
        subjects = {each.subject for each in lines if not each.conditions}
        prizes = {unit for unit in ships if record.units[unit].side != side and Subject.PRIZES in subjects}
        return (
            set(ships)
            if subjects & {Subject.ALL, Subject.OTHERS}
            else {each.unit for each in lines if not each.conditions} | prizes
        )

    ships = [
        n for n, state in enumerate(record.turns[-1].snapshot.units) if state.controller == side and state.on_field
    ]
    holding = "standing" if record.scenario.vocabulary.is_ground else "holding course"
    new, earlier = covered(mailbag.new), covered(mailbag.earlier)
    for words, units in (
        ("On earlier orders: ", [unit for unit in ships if unit in earlier - new]),
        (
            f"With no order, so {holding} and firing at will: ",
            [unit for unit in ships if unit not in earlier | new],
        ),
    ):
        if units:
            yield line(words, joined(unit_name(record.scenario, unit) for unit in units), ".")
