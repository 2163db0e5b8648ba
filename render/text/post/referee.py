"""This says what the referee is told of a turn's post: what came, what it replaced, and who is without orders."""

from collections.abc import Iterator

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.page import Page, heading, joined, line
from render.text.post.notes import overrulings
from sim.battle.post.mailbag import Filed, Mailbag
from sim.battle.post.stamps import is_proven
from sim.battle.post.turns import PLAYERS
from sim.core.names import listed, printable
from sim.core.plans import Subject
from sim.files.records import Record


def postbag(record: Record, mailbag: Mailbag) -> Page:
    """`record` is the game before the turn."""
    page = heading(f"Orders for turn {mailbag.turn}")
    for side, commander in enumerate(record.commanders):
        new = [each for each in mailbag.letters if each.is_new and side in each.plan.sides]
        came = listed(_arrival(record, each) for each in new)
        silence = "no file" if commander == PLAYERS else f"no file; under {commander}"
        page.append(line(side_name(record.scenario, side), f": {came if new else silence}.", indent=2))
        notes = [*overrulings(mailbag.seen[side].scenario, mailbag, side), *_absentees(mailbag, side)]
        notes += _unordered(mailbag, side) if commander == PLAYERS else ()
        notes += (line((str(note), "dim")) for each in new for note in each.plan.notes)
        page += [line(note, indent=4) for note in notes]
    return page


def dropped_orders(record: Record, mailbag: Mailbag) -> list[str]:
    """Return all that was set aside, replaced or overruled, for where there is no page to say it on."""
    notes = (
        text.plain
        for side in range(len(record.commanders))
        for text in overrulings(mailbag.seen[side].scenario, mailbag, side)
    )
    return [*(str(note) for plan in mailbag.new for note in plan.notes), *notes]


def _arrival(record: Record, letter: Filed) -> str:
    source = f" from {letter.name}" if letter.name else ""
    return (
        printable(letter.plan.file) + source + ("" if is_proven(record, letter.plan) else " (without the side's stamp)")
    )


def _absentees(mailbag: Mailbag, side: int) -> Iterator[Text]:
    heard = {each.writer for each in mailbag.letters if each.is_new}
    players = {each.writer: each.name for each in mailbag.letters if each.writer and side in each.plan.sides}
    if silent := [name for writer, name in players.items() if writer not in heard]:
        yield line((f"Nothing came from {listed(silent)}.", "yellow"))


def _unordered(mailbag: Mailbag, side: int) -> Iterator[Text]:
    scenario, states = mailbag.seen[side].scenario, mailbag.seen[side].snapshot.units

    def covered(is_new: bool) -> set[int]:
        lines = [each.line for each in mailbag.held if each.line.side == side and each.letter.is_new == is_new]
        named = {each.line.unit for each in mailbag.held if each.line.side == side}
        own = {each.unit for each in lines}
        subjects = {each.subject for each in lines if not each.conditions}
        is_general = bool(subjects & {Subject.ALL, Subject.OTHERS})
        reached = {
            unit for unit in ships if is_general or (scenario.units[unit].side != side and Subject.PRIZES in subjects)
        }
        return reached - (named - own) | {each.unit for each in lines if not each.conditions}

    ships = [n for n, state in enumerate(states) if state.controller == side and state.on_field]
    new, earlier = covered(True), covered(False)
    for words, units in (
        ("On earlier orders: ", [unit for unit in ships if unit in earlier - new]),
        (
            f"With no order, so {scenario.vocabulary.wording.holding} and firing at will: ",
            [unit for unit in ships if unit not in earlier | new],
        ),
    ):
        if units:
            yield line(words, joined(unit_name(scenario, unit) for unit in units), ".")
