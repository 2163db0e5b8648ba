"""This module writes what a page shows. All that is for a player is made from that side's observation."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Any

import attrs
from rich.text import Text

from render.chart.plot import Data, chart_of, key_of, known_to_all, spot
from render.text.orders import read_back
from render.text.page import SIDE_STYLES, Page, TableRow, heading, line
from render.text.post.dispatch import dispatch_for
from render.text.post.notes import overrulings
from render.text.receipt import receipt
from render.text.report import battle_report, looks, undoings
from render.text.scenario import briefing
from render.text.sheet import Gauge, Sheet
from sim.battle.command import own_command
from sim.battle.deployment import as_deployed
from sim.battle.positions import adviser_on
from sim.battle.post.desk import open_mailbag
from sim.battle.post.mailbag import Mailbag
from sim.battle.post.turns import command_of
from sim.battle.seen import SeenRecord, as_commanded, as_seen
from sim.core.advice import Adviser, Forecast, Move, end_of
from sim.core.orders import Fire, Goal, Helm, Order
from sim.core.problems import refusal
from sim.files.records import Record
from sim.orders.writer import write_order, write_subject

CLASSES = {style: f"side{side}" for side, style in enumerate(SIDE_STYLES)} | {
    each: each for each in ("bold", "dim", "italic", "strike", "yellow", "magenta", "green")
}


def players_view(record: Record, side: int, sent: str | None) -> Data:
    """`sent` is what has come by this link for the next turn."""
    seen, dispatch = as_seen(record, side), dispatch_for(record, side)
    scenario, turn, states = seen.scenario, len(seen.turns), seen.turns[-1].snapshot.units
    own = [n for n, each in enumerate(states) if each.controller == side and (each.on_field or not each.is_in_sight)]
    foes = [n for n, each in enumerate(states) if each.on_field and not scenario.are_allies(each.controller, side)]
    is_standing = record.outcome is not None or any(
        each.line.side == side for each in open_mailbag(_without_pending(record), ()).held
    )
    blank = [f"turn {turn}", *([] if is_standing else ["", "always", "  others: auto  # the bot"])]
    return {
        "chart": chart_of(seen),
        "briefing": lines(briefing(scenario, None if record.outcome else side, has_options=False)[1:]),
        "report": lines(dispatch.news),
        "sheets": [_sheet(each) for each in dispatch.sheets],
        "own": [
            {"key": key_of(seen, n), "name": seen.units[n].name, "subject": write_subject(scenario, side, n)}
            for n in own
        ],
        "targets": {key_of(seen, n): write_order(Order(fire=Fire.AT_TARGET, target=n), scenario) for n in foes},
        "draft": "\n".join(blank) + "\n" if sent is None else sent,
    }


def public_view(record: Record) -> Data:
    """Until the end it has only what every side knows."""
    if record.outcome is not None:
        return true_view(record)
    chart = known_to_all([chart_of(as_seen(record, side)) for side in range(len(record.scenario.sides))])
    about = [line(record.scenario.heading.briefing)]
    return {"chart": chart, "briefing": lines(about), "report": lines(public_report(record, chart))}


def true_view(record: Record) -> Data:
    about = briefing(record.scenario, has_options=False)[1:]
    return {"chart": chart_of(record), "briefing": lines(about), "report": lines(battle_report(record))}


def public_report(record: Record, chart: Data) -> Page:
    turn, units, fire = len(record.turns) - 1, chart["units"], dict[str, list[Any]]()

    def name(key: str) -> Text:
        return Text(units[key]["name"], SIDE_STYLES[units[key]["side"]])

    for firer, target, points in chart["fire"]:
        fire.setdefault(target, []).append((firer, points))
    page = heading(f"Turn {turn}" if turn else "Set-up")[1:]
    for target, volleys in fire.items():
        firers = Text(", ").join(map(name, dict.fromkeys(firer for firer, _ in volleys)))
        page.append(line(name(target), " is fired on by ", firers, f", for {sum(n for _, n in volleys)}.", indent=2))
    page += [line(name(key), " ", (words, "bold"), ".", indent=2) for key, words in chart["marks"]]
    note = Text("Until the battle ends, this shows only what every side knows.", "dim")
    return [*page, *undoings(record, turn), *undoings(record, turn + 1), *looks(record), Text(), note]


def receipt_for(record: Record, mailbag: Mailbag, side: int) -> tuple[Page, Data]:
    """Return the receipt for a side's letters, and the moves that they would make.

    Its units are moved to where it would set them up, but it is not told what they would see from there.
    """
    seen, names, page = as_commanded(record, side), mailbag.seen[side].scenario, Page()
    plans = [plan for plan in mailbag.new if side in plan.sides]
    for plan in plans[-1:]:
        page += read_back(plan, names, tells_default=False, is_trusted=True)
    notes = [line(note, indent=2) for note in overrulings(names, mailbag, side)]
    page += heading("Replaced or overruled") + notes if notes else []
    seen = as_deployed(seen, {unit: place for plan in plans for unit, place in plan.set_up.places.items()})
    forecasts = _adviser(record, mailbag, seen).forecast({})
    return page + receipt(seen, forecasts), {
        key_of(seen, n): _plot(seen, each) for n, each in forecasts.items() if each.move
    }


def moves_for(record: Record, side: int, key: str) -> Data:
    """Return a dot for each place that a unit can reach, with what it would deal and take there."""
    seen = as_commanded(record, side)
    adviser = _adviser(record, open_mailbag(record, ()), seen)
    unit = next((unit for unit in adviser.forecast({}) if key_of(seen, unit) == key), None)
    if unit is None:
        raise refusal("that unit takes no order of yours in this turn")
    moves = {end_of(move): move for move in reversed(adviser.moves(unit, Order()))}.values()
    dots = []
    for move in moves:
        prospect = adviser.prospect(unit, move)
        dealt = prospect.shots[0].damage if prospect.shots else 0.0
        dots.append(
            _move(move)
            | {
                "order": write_order(move.order, seen.scenario),
                "deals": round(dealt, 1),
                "takes": round(prospect.taken, 1),
            }
        )
    return {"moves": dots, "ghosts": {key_of(seen, n): spot(move.path[-1]) for n, move in adviser.assumed().items()}}


def goal_at(record: Record, side: int, east: float, north: float) -> Data:
    scenario = as_seen(record, side).scenario
    x, y = scenario.place_at(east, north)
    return {"order": write_order(Order(helm=Helm.GOAL, goal=Goal.POINT, x=round(x), y=round(y)), scenario)}


def lines(page: Iterable[Text]) -> list[Data]:
    """Each line is runs of plain text, with the names of their styles."""
    return [{"is_table": isinstance(text, TableRow), "runs": _runs(text)} for text in page]


def _without_pending(record: Record) -> Record:
    return attrs.evolve(record, post=record.post and attrs.evolve(record.post, pending=()))


def _runs(text: Text) -> list[list[str]]:
    plain, edges = text.plain, sorted({0, len(text), *(end for span in text.spans for end in (span.start, span.end))})
    runs = []
    for start, end in itertools.pairwise(edges):
        styles = " ".join(
            [str(text.style), *(str(span.style) for span in text.spans if span.start <= start < span.end)]
        )
        runs.append([plain[start:end], " ".join(CLASSES[each] for each in styles.split() if each in CLASSES)])
    return runs


def _sheet(sheet: Sheet) -> Data:
    def part(each: Text | Gauge) -> Data:
        return {"gauge": [each.label, each.left, each.whole]} if isinstance(each, Gauge) else lines([each])[0]

    return {"title": lines([sheet.title])[0], "parts": list(map(part, sheet.parts))}


def _adviser(record: Record, mailbag: Mailbag, seen: SeenRecord) -> Adviser:
    """A captain fills in for any admiral, who would take too long to ask at every tap."""
    return adviser_on(seen.observation(), own_command(seen.side, command_of(record, mailbag)[0]))


def _move(move: Move) -> Data:
    return {
        "path": [spot(each) for each in move.path],
        "warnings": [*move.dangers, *move.costs],
        "is_dangerous": bool(move.dangers),
    }


def _plot(seen: SeenRecord, forecast: Forecast) -> Mapping[str, Any]:
    target = forecast.order.target
    aimed = key_of(seen, target) if 0 <= target < len(seen.units) and forecast.order.fire == Fire.AT_TARGET else None
    return (_move(forecast.move) if forecast.move else {}) | {"target": aimed}
