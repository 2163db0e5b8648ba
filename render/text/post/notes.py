"""This module says what was replaced or overruled among a side's letters, in words."""

from collections.abc import Callable, Iterable, Iterator

from rich.text import Text

from render.text.names import unit_name
from render.text.page import joined, line
from sim.battle.post.conflicts import Conflict, Way, conflicts_in
from sim.battle.post.mailbag import Filed, Held, Mailbag
from sim.core.names import printable, quote
from sim.core.plans import Subject
from sim.core.scenario import Scenario
from sim.files.rewrite import places_of


def overrulings(
    scenario: Scenario, mailbag: Mailbag, side: int, may_tell_of: Callable[[Filed], bool] = lambda _: True
) -> Iterator[Text]:
    """The scenario gives the names."""
    replaced: dict[tuple[Filed, str], list[Held]] = {}
    for by, old in mailbag.replacements:
        is_news = by.is_new or mailbag.turn in (old.line.first_turn, *(each.first_turn for each in by.plan.lines))
        if old.line.side == side and is_news and may_tell_of(by) and may_tell_of(old.letter):
            replaced.setdefault((by, "" if old.letter.writer == by.writer else old.letter.name), []).append(old)
    for (by, whose), lines in replaced.items():
        theirs = f" They were from {whose}." if whose else ""
        yield line(f"{_file(by)} replaces earlier orders for ", _subjects(scenario, lines), f".{theirs}")
    for conflict in conflicts_in(mailbag, side):
        if may_tell_of(conflict.stronger.letter) and may_tell_of(conflict.weaker.letter):
            yield _conflict_in_words(scenario, conflict)
    yield from _set_ups_replaced(
        scenario, [each for each in mailbag.letters if side in each.plan.sides and may_tell_of(each)]
    )


def _file(letter: Filed) -> str:
    return printable(letter.plan.file)


def _ships(scenario: Scenario, units: Iterable[int]) -> Text:
    return joined(unit_name(scenario, unit) for unit in units)


def _subjects(scenario: Scenario, lines: list[Held]) -> Text:
    subjects = sorted({(each.line.subject, each.line.unit) for each in lines})
    words = {Subject.SIDE: "the side"}
    return joined(
        unit_name(scenario, unit) if subject == Subject.UNIT else words.get(subject, subject.name.lower())
        for subject, unit in subjects
    )


def _cited(held: Held) -> str:
    letter = held.letter
    source = _file(letter) if letter.is_new else f"sent for turn {max(1, letter.turn)}"
    return f"{quote(letter.plan.texts[held.line.number])} ({', '.join(filter(None, (letter.name, source)))})"


def _conflict_in_words(scenario: Scenario, conflict: Conflict) -> Text:
    way, stronger, weaker, units = conflict
    if way is Way.LEFT_ALONE:
        mate = stronger.letter.name or _file(stronger.letter)
        return line(f"{_cited(weaker)} leaves alone ", _ships(scenario, units), f", which {mate} orders.")
    ships = line(" for ", _ships(scenario, units)) if units else ""
    when = ", while its condition holds" if way is Way.OVERRULED_WHEN else ""
    return line(f"{_cited(stronger)} overrules {_cited(weaker)}", ships, f"{when}.")


def _set_ups_replaced(scenario: Scenario, letters: list[Filed]) -> Iterator[Text]:
    plans, placed, layers = [each.plan for each in letters if each.plan.set_up], dict[int, object](), set[str | None]()
    for plan in plans:
        places = places_of(plan, plans)
        if moved := [unit for unit, place in places.items() if placed.get(unit, place) != place]:
            yield line(f"{printable(plan.file)} replaces the earlier set-up of ", _ships(scenario, moved), ".")
        if spared := [unit for unit in plan.set_up.places if unit not in places]:
            yield line(f"{printable(plan.file)} leaves ", _ships(scenario, spared), " where a team-mate sets them up.")
        if plan.set_up.mines and plan.hand in layers:
            yield line(f"{printable(plan.file)} replaces the mines that its writer laid before.")
        placed |= places
        layers |= {plan.hand} if plan.set_up.mines else set()
