"""This module writes the order file that a side is sent to fill in."""

import re
import textwrap

from render.text.styles import style_of
from sim.battle.post.mailbag import Mailbag
from sim.battle.seen import SeenRecord
from sim.core.status import Status
from sim.files.seals import is_edited, is_sealed, sealed
from sim.orders.syntax import BLANK
from sim.orders.writer import write_name, write_subject

WIDTH = 70  # of a comment, so that a mail program does not wrap it

_UNFILLED = re.compile(r"\s*(#|game [0-9a-f]{8} turn |side |turn [0-9]+$|.*: \.\.\.  #|$)")
_ADVICE = f'# In place of "{BLANK}", write such as'


def is_untouched(text: str) -> bool:
    """A template with no seal, as those of release 0.1.0 have none, is judged by whether it gives any order."""
    if is_sealed(text):
        return _ADVICE in text and not is_edited(text)
    return _ADVICE in text and "# player YOUR NAME" in text and all(map(_UNFILLED.match, text.splitlines()))


def write_next_orders(seen: SeenRecord, mailbag: Mailbag, stamp: str | None) -> str:
    """A line that is left as it is gives no order, so several players can each send back the whole."""
    scenario, side, turn = seen.scenario, seen.side, len(seen.turns)
    lines = [f"game {stamp} turn {turn}", "# That line is your side's stamp. Keep it from the enemy."] if stamp else []
    lines += [f"side {write_name(scenario.sides[side])}", "# player YOUR NAME", "", *_standing(mailbag, side)]
    if turn == 1:
        lines += _set_up(seen)
    example = next(iter(scenario.vocabulary.examples))
    lines += [f'{_ADVICE} "{example}" or "auto".', f"turn {turn}"]
    for unit, state in enumerate(seen.turns[-1].snapshot.units):
        if state.controller == side and (state.on_field or state.status in (Status.WAITING, Status.CARRIED)):
            where = style_of(scenario).narrator.whereabouts(state) if state.on_field else state.status.word
            lines.append(f"  {write_subject(scenario, side, unit)}: {BLANK}  # {where}")
    return sealed("\n".join(lines) + "\n")


def _standing(mailbag: Mailbag, side: int) -> list[str]:
    by_name: dict[str, dict[str, None]] = {}
    for letter, line in sorted(mailbag.held, key=lambda each: (each.letter.turn, each.line.number)):
        if line.side == side:
            by_name.setdefault(letter.name, {})[letter.plan.texts[line.number]] = None
    lines = []
    for name, texts in by_name.items():
        lines.append(f"# Orders that {f'{name} has' if name else 'you have'} sent, and that still hold:")
        lines += [
            part
            for text in texts
            for part in textwrap.wrap(text, WIDTH, initial_indent="#   ", subsequent_indent="#     ")
        ]
        lines.append("")
    return lines


def _set_up(seen: SeenRecord) -> list[str]:
    """Give an example of set-up, if the side has a ship that it may place."""
    scenario = seen.scenario
    for unit, ship in enumerate(scenario.units):
        place = scenario.place_of(unit)
        if ship.side == seen.side and not scenario.why_cannot_deploy(unit, place):
            example = f"{write_name(ship.name)}: at {scenario.vocabulary.write_place(place)}"
            return ["# To start elsewhere, take the # from these two lines:", "# set-up", f"#   {example}", ""]
    return []
