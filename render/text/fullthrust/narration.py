"""This module writes a turn as a short story: where the fleets are, and then what befell each ship."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import attrs
from rich.text import Text

from render.text.fullthrust.raids import fighter_news, launches
from render.text.fullthrust.sentences import ordnance_name, sentence
from render.text.names import unit_name
from render.text.naval.sentences import CAUSES
from render.text.naval.story import arrivals, from_afar, identifications, is_seen_from_afar, passages, turning_points
from render.text.page import joined, line
from render.text.telling import of_kind, some_of
from sim.core.events import Damaged, Destroyed, Event, Withdrew
from sim.core.names import counted, listed, with_counts
from sim.core.status import Cause
from sim.files.records import Record
from sim.fullthrust import events as fullthrust
from sim.fullthrust.events import Sweep
from sim.fullthrust.rules.systems import BOLTS, NAMES, SALVOS, Kind, is_among
from sim.space import events as space

SHOTS = (
    *(fullthrust.BeamFired, fullthrust.TorpedoFired, fullthrust.NeedleFired),
    *(fullthrust.MissilesStruck, fullthrust.FightersAttacked, fullthrust.FriendHit),
)
FIRING = (*SHOTS, fullthrust.SalvoLaunched, fullthrust.MissileFlown, fullthrust.DefenceFired)
NEWS = (
    *(fullthrust.BurntOut, fullthrust.Scanned, fullthrust.TimerSet, fullthrust.ControlRegained, fullthrust.LeftAHulk),
    space.Boarded,
    fullthrust.BoardersRepelled,
    space.Docked,
    fullthrust.CargoDelivered,
    fullthrust.Resupplied,
    space.Undocked,
    space.SurrenderRefused,
    space.StrikeLapsed,
    space.PrizeTaken,
    space.Recaptured,
    space.JumpedOut,
    Withdrew,
)


def story(record: Record, number: int) -> Iterator[Text]:
    events = record.turns[number].events
    by_ship: defaultdict[int, list[Event]] = defaultdict(list)
    for event in events:
        if (ship := event.target if isinstance(event, SHOTS) else getattr(event, "ship", None)) is not None:
            by_ship[ship].append(event)
    yield from arrivals(record, number)
    yield from identifications(record, number)
    if burnt := sum(mine.destroyed for mine in of_kind(fullthrust.MineHeated, events)):
        yield line(f"The sun's heat destroys {counted(burnt, 'mine')}.")
    yield from (sentence(record, event) for event in of_kind(space.OrderRefused, events))
    yield from passages(record, number)
    yield from (sentence(record, attrs.evolve(event, dice=())) for event in of_kind(fullthrust.RamTried, events))
    for ship in sorted(by_ship):
        yield from _sweeping(record, ship, by_ship[ship])
    if shrouded := [unit_name(record.scenario, each.ship) for each in of_kind(fullthrust.Shrouded, events)]:
        yield line(joined(shrouded), " raise their shrouds." if shrouded[1:] else " raises her shroud.")
    yield from launches(record, events)
    in_dock = {wreck.ship for wreck in of_kind(Destroyed, events) if wreck.cause == Cause.CARRIER}
    for ship in sorted(by_ship, key=lambda ship: (ship in in_dock, ship)):
        if record.units[ship].fighters:
            continue
        if ship in in_dock:
            yield line(unit_name(record.scenario, ship), " ", ("is destroyed", "bold"), " in dock.")
        else:
            yield from _harm(record, number, ship, by_ship[ship])
    yield from fighter_news(record, number)
    yield from (sentence(record, event) for event in events if isinstance(event, NEWS))
    for repair in of_kind(fullthrust.RepairTried, events):
        if repair.mended:
            yield line(unit_name(record.scenario, repair.ship), f" repairs her {repair.name or NAMES[repair.system]}.")
    offered_before = of_kind(space.BreakOffOffered, record.turns[max(0, number - 1)].events)
    yield from (
        sentence(record, offer) for offer in of_kind(space.BreakOffOffered, events) if offer not in offered_before
    )
    yield from turning_points(record, number)


def _sweeping(record: Record, ship: int, events: Sequence[Event]) -> Iterator[Text]:
    if results := Counter(sweep.result for sweep in of_kind(fullthrust.MineSwept, events)):
        verbs = {Sweep.CLEARED: "clears", Sweep.MISSED: "misses", Sweep.DETONATED: "sets off"}
        done = [f"{verb} {results[result]}" for result, verb in verbs.items() if results[result]]
        yield line(unit_name(record.scenario, ship), f" sweeps for mines: she {listed(done)}.")


def _harm(record: Record, number: int, ship: int, events: Sequence[Event]) -> Iterator[Text]:
    if is_seen_from_afar(record, number, ship):
        mines = len(of_kind(fullthrust.MineExploded, events))
        shots = [event for event in events if isinstance(event, SHOTS)]
        yield from from_afar(record, ship, events, shots, f"sets off {counted(mines, 'mine')}" if mines else "")
        return
    name, hull = unit_name(record.scenario, ship), record.units[ship].hull
    points = sum(damage.points for damage in of_kind(Damaged, events))
    armour, sources = sum(hit.points for hit in of_kind(fullthrust.ArmourHit, events)), _sources(record, events)
    if of_kind(Destroyed, events):
        if any(test.explodes for test in of_kind(fullthrust.CoreTested, events)):
            sources = ["her power core exploding"]
        yield line(name, " ", ("is destroyed", "bold"), " by ", joined(sources or ["her damage"]), ".")
    elif points:
        left = hull - record.turns[number].snapshot.units[ship].damage
        taken = f" takes {points}{f', and {armour} on her armour,' if armour else ''} from "
        yield line(name, taken, joined(sources), f": {left} of {hull} left.", *_checks(events))
    elif armour:
        source = (" from ", joined(sources)) if sources else ()
        yield line(name, f" takes {armour} on her armour", *source, ".", *_checks(events))
    elif sources and _checks(events) and not of_kind(fullthrust.ThresholdChecked, events):
        yield line(name, " is hit by ", joined(sources), ".", *_checks(events))
    elif sources:
        yield line(name, " is unharmed by ", joined(sources), ".", *_checks(events))
    elif checks := _checks(events):
        is_by_choice = not of_kind(fullthrust.ThresholdChecked, events)
        yield line(
            name, *((" ", ("strikes her colours", "bold"), ".") if is_by_choice else (" counts her damage.", *checks))
        )


def _sources(record: Record, events: Sequence[Event]) -> list[str | Text]:
    """List whoever did harm, most first; or, if no one did, whoever tried."""
    shots = [event for event in events if isinstance(event, SHOTS)]
    causes = dict.fromkeys(damage.cause for damage in of_kind(Damaged, events))
    dealt: Counter[int] = Counter()
    for shot in shots:
        if shot.damage or not (causes or of_kind(fullthrust.ArmourHit, events)):
            dealt[shot.ship] += shot.damage
    means = {
        shot.ship: f" ({re.sub('^.*class [0-9] |^.*pulse (?=torpedo)', '', shot.name or NAMES[shot.weapon])})"
        for shot in of_kind(fullthrust.TorpedoFired, events)
        if shot.damage
    }
    means |= {
        shot.ship: f" ({ordnance_name(shot.weapon) if is_among(shot.weapon, SALVOS | BOLTS) else 'missile'})"
        for shot in of_kind(fullthrust.MissilesStruck, events)
    }
    sources: list[str | Text] = [
        line(unit_name(record.scenario, ship), means.get(ship, "")) for ship, _ in dealt.most_common()
    ]
    sources = some_of(sources, "more" if any(record.units[ship].fighters for ship in dealt) else "more ships")
    if (mines := len(of_kind(fullthrust.MineExploded, events))) and (Cause.MINE in causes or not causes):
        sources.append("a mine" if mines == 1 else f"{mines} mines")
    return sources + [CAUSES[cause] for cause in causes if cause not in (Cause.FIRE, Cause.MINE)]


def _checks(events: Sequence[Event]) -> list[str | tuple[str, str]]:
    hits: list[fullthrust.SystemTested | fullthrust.SystemNeedled] = [
        *(test for test in of_kind(fullthrust.SystemTested, events) if test.lost),
        *of_kind(fullthrust.SystemNeedled, events),
    ]
    lost = [hit.name or NAMES[hit.system] for hit in hits]
    parts: list[str | tuple[str, str]] = []
    if NAMES[Kind.DRIVE] in lost:
        parts.append(" Her drive is hit.")
    if others := [name for name in lost if name != NAMES[Kind.DRIVE]]:
        parts.append(f" Knocked out: {', '.join(with_counts(others))}.")
    if any(test.struck for test in of_kind(space.ColoursTested, events)):
        parts.append((" She strikes her colours.", "bold"))
    return parts
