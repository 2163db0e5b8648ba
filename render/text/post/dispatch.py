"""This module writes a side's private report, before it is set out as a letter or as a web page."""

import math
from collections.abc import Iterator

import attrs

from render.text.names import unit_name
from render.text.naval.objectives import objectives_table
from render.text.page import Page, columns, heading, line
from render.text.post.notes import overrulings
from render.text.post.template import write_next_orders
from render.text.report import fates, looks, rewards, score_in_words, standing_in_words, undoings, verdict
from render.text.scenario import briefing
from render.text.sheet import Sheet
from render.text.styles import sheet_of, style_of
from sim.battle.positions import known_standing
from sim.battle.post.desk import last_mailbag, open_mailbag
from sim.battle.post.stamps import stamp_of
from sim.battle.seen import SeenRecord, as_seen, is_out_of_sight, is_veiled
from sim.core.names import counted
from sim.core.scenario import Mine
from sim.core.status import Status
from sim.files.records import Record

STILL_TO_COME = (Status.WAITING, Status.CARRIED)


@attrs.frozen
class Dispatch:
    title: str
    subtitle: str
    news: Page
    sheets: list[Sheet]
    template: str  # empty once the battle is over


def dispatch_for(record: Record, side: int) -> Dispatch:
    """Once the battle is over, a dispatch tells everything but the seed."""
    seen, turn = as_seen(record, side), len(record.turns) - 1
    scenario, states = seen.scenario, seen.turns[-1].snapshot.units
    own = [
        n
        for n, state in enumerate(states)
        if state.controller == side and (state.on_field or state.status in STILL_TO_COME)
    ]
    game = f" Game {record.post.game}." if record.post else ""
    subtitle = f"Report to the {scenario.sides[side]} side, {f'after turn {turn}' if turn else 'at set-up'}.{game}"
    sheets = [sheet_of(seen, turn, unit) for unit in own]
    if record.outcome is not None:
        return Dispatch(scenario.title, subtitle, _revelation(record), sheets, "")
    news = briefing(scenario, side if seen.is_foggy else None)[1:] if turn == 0 else []
    story = style_of(scenario).narrator.narrate(seen, turn, False, False) + undoings(seen, turn)
    news += heading(f"Turn {turn}" if turn else "Set-up") + story if story else []
    moves = [line(text, indent=2) for text in style_of(scenario).narrator.moves(seen, turn)]
    news += heading("Your orders, as carried out") + moves if moves else []
    mailbag = last_mailbag(record)
    dropped = [line(text, indent=2) for text in overrulings(mailbag.seen[side].scenario, mailbag, side)] if turn else []
    news += heading("Orders that were replaced or overruled") + dropped if dropped else []
    news += heading(f"Turn {turn + 1}") + undoings(seen, turn + 1) if undoings(seen, turn + 1) else []
    news += [line(), *looks(seen)] if looks(seen) else []
    news += (
        heading(f"Your {scenario.vocabulary.noun}s")
        + _own_table(seen, own)
        + (
            heading("Your allies") + _table_of(seen, own, True)
            if scenario.teams.count(scenario.teams[side]) > 1
            else []
        )
        + heading("The enemy")
        + _table_of(seen, own, False)
        + _mines(seen)
        + (objectives_table(seen) if turn and scenario.has_written_objectives else [])
    )
    if standing := known_standing(seen.observation()):
        news += [
            line(),
            line(f"The score so far is {score_in_words(seen, standing)}: {standing_in_words(standing)}."),
        ]
    return Dispatch(
        scenario.title,
        subtitle,
        news,
        sheets,
        write_next_orders(seen, open_mailbag(record, ()), stamp_of(record, side) if record.post else None),
    )


def _revelation(record: Record) -> Page:
    page = [
        line(),
        verdict(record),
        *fates(record),
        *objectives_table(record),
        *rewards(record),
        *heading("The whole battle, as the referee saw it"),
    ]
    for turn in range(len(record.turns)):
        story = style_of(record.scenario).narrator.narrate(record, turn, True, False) + undoings(record, turn)
        page += heading(f"Turn {turn}" if turn else "Set-up") + story if story else []
    return page


def _own_table(seen: SeenRecord, own: list[int]) -> Page:
    rows = []
    for number in own:
        unit, state = seen.units[number], seen.turns[-1].snapshot.units[number]
        hull = "?" if is_veiled(seen, -1, number) else f"{unit.hull - state.damage}/{unit.hull}"
        where = "" if state.status == Status.CARRIED else style_of(seen.scenario).narrator.whereabouts(state)
        rows.append((unit_name(seen.scenario, number), hull, where, state.word.removeprefix("active")))
    return columns((seen.scenario.vocabulary.noun.capitalize(), "Hull", "Position", ""), rows, "<><<")


def _table_of(seen: SeenRecord, own: list[int], allies: bool) -> Page:
    scenario, states = seen.scenario, seen.turns[-1].snapshot.units
    rows = []
    for number, (unit, state) in enumerate(zip(seen.units, states, strict=True)):
        is_listed = state.controller != seen.side and scenario.are_allies(state.controller, seen.side) == allies
        if state.on_field and is_listed and not is_out_of_sight(seen, number, state):
            ranges = [state.range_to(states[n]) for n in own if states[n].on_field]
            notes = (
                "" if is_veiled(seen, -1, number) else f"{unit.hull - state.damage}/{unit.hull}",
                state.word.removeprefix("active"),
            )
            where, nearest = style_of(scenario).narrator.whereabouts(state), f"{min(ranges):.0f}" if ranges else ""
            rows.append(
                (
                    line(unit_name(scenario, number), f" ({scenario.sides[unit.side]})" * (len(scenario.sides) > 2)),
                    unit.kind if unit.fighters else unit.design or unit.kind,
                    where,
                    nearest,
                    " ".join(filter(None, notes)),
                )
            )
    return (
        columns((scenario.vocabulary.noun.capitalize(), "Class", "Position", "Range", ""), rows, "<<<><")
        if rows
        else [line("None in sight.", indent=2)]
    )


def _mines(seen: SeenRecord) -> Page:
    page, live = [], seen.turns[-1].snapshot.live_mines(seen.scenario.mines)
    for side, name in enumerate(seen.scenario.sides):
        if mines := [mine for mine in live if mine.side == side]:
            places = "; ".join(_rows_of(mines))
            page += [*heading(f"{name}: {counted(len(mines), 'mine')}"), line(places, indent=2)]
    return page


def _rows_of(mines: list[Mine]) -> Iterator[str]:
    """Mines that are evenly spaced in a line are told together."""
    rows: list[list[tuple[float, float]]] = []
    for spot in ((mine.x, mine.y) for mine in mines):
        row = rows[-1] if rows else []
        if len(row) == 1 or (row and math.dist(spot, [2 * b - a for a, b in zip(*row[-2:], strict=True)]) < 0.01):
            row.append(spot)
        else:
            rows.append([spot])
    for row in rows:
        places = [f"{round(x, 1):g},{round(y, 1):g}" for x, y in row]
        yield from [f"{len(row)} from {places[0]} to {places[-1]}"] if len(row) > 2 else places
