"""This module says what `check` says of the letters for a game's next turn.

A side's own facts go only to a file with its stamp.
"""

from collections.abc import Sequence

import attrs

from render.text.orders import read_back
from render.text.page import Page, heading, line
from render.text.post.notes import overrulings
from render.text.receipt import receipt
from sim.battle.positions import adviser_for
from sim.battle.post.mailbag import Filed, Mailbag
from sim.battle.post.stamps import is_proven
from sim.battle.post.turns import command_of, set_up_anew
from sim.battle.seen import as_seen
from sim.core.contacts import contact_name
from sim.core.names import fold
from sim.core.observation import Observation
from sim.core.scenario import Scenario
from sim.core.state import Snapshot
from sim.core.status import Status
from sim.files.records import Record
from sim.orders.plan import Plan


def receipts(record: Record, mailbag: Mailbag) -> Page:
    set_up, page = set_up_anew(record, mailbag), [line(f"{record.scenario.title} is ready for turn {mailbag.turn}.")]
    for side, name in enumerate(record.scenario.sides):
        letters = [each for each in mailbag.letters if side in each.plan.sides]
        new = [each.plan for each in letters if each.is_new]
        if not new:
            continue
        is_trusted = any(is_proven(record, plan) for plan in new) or not _has_secrets(record, letters, side)
        scenario = mailbag.seen[side].scenario if is_trusted else _as_named_in(new, mailbag.seen[side])
        for plan in new:
            page += read_back(plan, scenario, tells_default=False, is_trusted=is_trusted)
        notes = list(overrulings(scenario, mailbag, side, lambda letter: letter.is_new or is_trusted))  # noqa: B023
        page += heading("Replaced or overruled") + [line(note, indent=2) for note in notes] if notes else []
        if is_trusted:
            adviser = adviser_for(set_up, side, *command_of(record, mailbag))
            page += receipt(as_seen(set_up, side), adviser.forecast({}))
        else:
            page += [line(), line(f"Without the {name} side's stamp, orders are taken but only read back.")]
    return page


def _has_secrets(record: Record, letters: Sequence[Filed], side: int) -> bool:
    """Say whether a forecast for the side would tell its enemy anything: its earlier orders are secrets too."""
    if record.scenario.has_secret_units or not all(each.is_new for each in letters):
        return True
    pairs = zip(record.units, record.turns[-1].snapshot.units, strict=True)
    return any(unit.side == side and state.status in (Status.WAITING, Status.CARRIED) for unit, state in pairs)


def _as_named_in(plans: Sequence[Plan], seen: Observation[Scenario, Snapshot]) -> Scenario:
    """A unit that may be a secret has its name only if these files use it, and is otherwise a contact."""
    scenario, named = seen.scenario, set().union(*(plan.names_used for plan in plans))
    units = list(scenario.units)
    for number, state in enumerate(seen.snapshot.units if scenario.has_secret_units else ()):
        if fold(units[number].name) not in named:
            name = (
                contact_name(scenario.contact_word, state.contact) if state.contact else f"a {scenario.vocabulary.noun}"
            )
            units[number] = attrs.evolve(units[number], name=name)
    return attrs.evolve(scenario, units=tuple(units))
