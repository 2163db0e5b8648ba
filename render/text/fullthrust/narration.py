"""A turn as a short story: where the fleets are, and then what befell each ship."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

from rich.text import Text

from render.text.fullthrust.briefing import whereabouts, with_counts
from render.text.fullthrust.sentences import CAUSES, sentence
from render.text.names import unit_name
from render.text.page import Page, joined, line
from sim.core.events import Event
from sim.core.game import Snapshot
from sim.core.names import counted, listed
from sim.core.status import Cause, Status
from sim.files.records import Record
from sim.fullthrust import events as fullthrust
from sim.fullthrust.events import Sweep
from sim.fullthrust.scenario import ShipState
from sim.fullthrust.systems import Fitting, Kind
from sim.space import events as space

E = TypeVar("E", bound=Event)

SHOTS = (fullthrust.BeamFired, fullthrust.TorpedoFired)
NEWS = (space.StrikeLapsed, space.PrizeTaken, space.Recaptured, space.JumpedOut, space.Withdrew)
MOST_NAMED = 5


def narrate(record: Record, number: int, moves: bool, dice: bool) -> Page:
    events = record.turns[number].events
    lines = [*_situation(record, number), *(_moves(record, number) if moves else ())]
    if dice:
        lines += [sentence(record, event) for event in events if not isinstance(event, space.LegFlown)]
    else:
        lines += _story(record, number)
    return [line(text, indent=2) for text in lines]


def _of(kind: type[E], events: Sequence[Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def _situation(record: Record, number: int) -> Iterator[Text]:
    if number == 0:
        return
    before, now = (_gap(record, turn.snapshot) for turn in record.turns[number - 1 : number + 1])
    if math.isfinite(now) and not any(isinstance(event, SHOTS) for event in record.turns[number].events):
        trend = "close to" if now < before - 0.5 else "draw apart to" if now > before + 0.5 else "stay at"
        yield line(f'The fleets {trend} {now:.0f}". No one fires.')


def _gap(record: Record, snapshot: Snapshot) -> float:
    fleets: tuple[list[tuple[float, float]], ...] = ([], [])
    for unit, state in zip(record.units, snapshot.units, strict=True):
        if state.status == Status.ACTIVE:
            fleets[unit.side].append((state.x, state.y))
    return min((math.dist(a, b) for a in fleets[0] for b in fleets[1]), default=math.inf)


def _moves(record: Record, number: int) -> Iterator[Text]:
    turn = record.turns[number]
    for ship in dict.fromkeys(leg.ship for leg in _of(space.LegFlown, turn.events)):
        order = turn.orders.get(record.units[ship].name, "no order")
        end = whereabouts(cast(ShipState, turn.snapshot.units[ship]))
        yield line(unit_name(record.scenario, ship), f" ({order}) moves to {end}.")


def _story(record: Record, number: int) -> Iterator[Text]:
    events = record.turns[number].events
    by_ship: defaultdict[int, list[Event]] = defaultdict(list)
    for event in events:
        if (ship := event.target if isinstance(event, SHOTS) else getattr(event, "ship", None)) is not None:
            by_ship[ship].append(event)
    for by_jump_point, verb in ((True, "Through the jump point"), (False, "Onto the field")):
        if ships := [each.ship for each in _of(space.Arrived, events) if each.by_jump_point == by_jump_point]:
            yield line(f"{verb} {'comes' if len(ships) == 1 else 'come'} ", _names(record, ships), ".")
    if burnt := sum(mine.destroyed for mine in _of(fullthrust.MineHeated, events)):
        yield line(f"The sun's heat destroys {counted(burnt, 'mine')}.")
    yield from (sentence(record, event) for event in _of(space.OrderRefused, events))
    for ship in sorted(by_ship):
        yield from _sweeping(record, ship, by_ship[ship])
    for ship in sorted(by_ship):
        yield from _harm(record, number, ship, by_ship[ship])
    yield from (sentence(record, event) for event in events if isinstance(event, NEWS))
    for repair in _of(fullthrust.RepairTried, events):
        if repair.mended:
            yield line(unit_name(record.scenario, repair.ship), f" repairs her {Fitting(repair.system)}.")
    offered_before = _of(space.BreakOffOffered, record.turns[max(0, number - 1)].events)
    yield from (sentence(record, offer) for offer in _of(space.BreakOffOffered, events) if offer not in offered_before)


def _names(record: Record, ships: Sequence[int]) -> Text:
    names: list[str | Text] = [unit_name(record.scenario, ship) for ship in ships]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return joined(names)


def _sweeping(record: Record, ship: int, events: Sequence[Event]) -> Iterator[Text]:
    if results := Counter(sweep.result for sweep in _of(fullthrust.MineSwept, events)):
        verbs = {Sweep.CLEARED: "clears", Sweep.MISSED: "misses", Sweep.DETONATED: "sets off"}
        done = [f"{verb} {results[result]}" for result, verb in verbs.items() if results[result]]
        yield line(unit_name(record.scenario, ship), f" sweeps for mines: she {listed(done)}.")


def _harm(record: Record, number: int, ship: int, events: Sequence[Event]) -> Iterator[Text]:
    name, hull = unit_name(record.scenario, ship), record.units[ship].hull
    points = sum(damage.points for damage in _of(space.Damaged, events))
    sources = _sources(record, events)
    if _of(space.Destroyed, events):
        yield line(name, " ", ("is destroyed", "bold"), " by ", joined(sources or ["her damage"]), ".")
    elif points:
        left = hull - record.turns[number].snapshot.units[ship].damage
        yield line(name, f" takes {points} from ", joined(sources), f": {left} of {hull} left.", *_checks(events))
    elif sources:
        yield line(name, " is unharmed by ", joined(sources), ".")
    elif checks := _checks(events):
        yield line(name, " counts her damage.", *checks)


def _sources(record: Record, events: Sequence[Event]) -> list[str | Text]:
    """Whoever did harm, most first; or, if no one did, whoever tried."""
    shots = [event for event in events if isinstance(event, SHOTS)]
    causes = dict.fromkeys(damage.cause for damage in _of(space.Damaged, events))
    dealt: Counter[int] = Counter()
    for shot in shots:
        if shot.damage or not causes:
            dealt[shot.ship] += shot.damage
    torpedoes = {shot.ship for shot in _of(fullthrust.TorpedoFired, events) if shot.damage}
    sources: list[str | Text] = [
        line(unit_name(record.scenario, ship), " (torpedo)" if ship in torpedoes else "")
        for ship, _ in dealt.most_common()
    ]
    if len(sources) > MOST_NAMED:
        sources[MOST_NAMED - 1 :] = [f"{len(sources) - MOST_NAMED + 1} more ships"]
    if (mines := len(_of(fullthrust.MineExploded, events))) and (Cause.MINE in causes or not causes):
        sources.append("a mine" if mines == 1 else f"{mines} mines")
    return sources + [CAUSES[cause] for cause in causes if cause not in (Cause.FIRE, Cause.MINE)]


def _checks(events: Sequence[Event]) -> list[str | tuple[str, str]]:
    lost = [test.system for test in _of(fullthrust.SystemTested, events) if test.lost]
    parts: list[str | tuple[str, str]] = []
    if Kind.DRIVE in lost:
        parts.append(" Her drive is hit.")
    if others := [str(Fitting(kind)) for kind in lost if kind != Kind.DRIVE]:
        parts.append(f" Knocked out: {', '.join(with_counts(others))}.")
    if any(test.struck for test in _of(space.ColoursTested, events)):
        parts.append((" She strikes her colours.", "bold"))
    return parts
