"""This writes a turn as a short story: who left their carriers, what befell each unit, and how the race stands."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import cast

import attrs
from rich.text import Text

from render.text.battlespace.sentences import sentence, system_name
from render.text.names import unit_name
from render.text.naval.sentences import CAUSES
from render.text.naval.story import arrivals, from_afar, identifications, is_seen_from_afar, passages, turning_points
from render.text.page import joined, line
from render.text.telling import of_kind, some_of
from sim.battlespace import events as battlespace
from sim.battlespace.events import Check
from sim.battlespace.rules.parts import System
from sim.battlespace.state.scenario import ShipState, TaskForceScenario
from sim.core.events import Damaged, Destroyed, Event, Withdrew
from sim.core.names import counted, with_counts
from sim.core.status import Cause
from sim.files.records import Record
from sim.space import events as space

FIRING = (battlespace.Attacked,)
TOLD_FIRST = (space.OrderRefused, space.LeftAboard, space.Recovered, battlespace.Collided, battlespace.ScreenLaid)
TOLD_LAST = (
    *(battlespace.ControlLost, battlespace.MarinesFought, space.Docked, space.Boarded),
    space.SurrenderRefused,
    *(space.StrikeLapsed, space.PrizeTaken, space.Recaptured, space.ChargeTested, space.JumpedOut, Withdrew),
)
FAILURES_TOLD = (Check.GRAPPLE, Check.LANDING, Check.NERVE, Check.RAM)


def story(record: Record, number: int) -> Iterator[Text]:
    events = record.turns[number].events
    by_ship: defaultdict[int, list[Event]] = defaultdict(list)
    for event in events:
        if (
            ship := event.target if isinstance(event, battlespace.Attacked) else getattr(event, "ship", None)
        ) is not None:
            by_ship[ship].append(event)
    yield from arrivals(record, number)
    yield from _departures(record, events)
    yield from identifications(record, number)
    yield from (_told(record, event) for event in events if isinstance(event, TOLD_FIRST))
    yield from passages(record, number)
    for ship, count in Counter(
        each.ship for each in of_kind(battlespace.Intercepted, events) if each.is_destroyed
    ).items():
        yield line(unit_name(record.scenario, ship), f" shoots down {counted(count, 'missile attack')}.")
    for ship in sorted(by_ship):
        yield from _harm(record, number, ship, by_ship[ship])
    harmed = {event.ship for event in events if isinstance(event, Damaged | Destroyed)}
    harmed |= {ship for ship in by_ship if is_seen_from_afar(record, number, ship)}
    if spared := sorted({attack.target for attack in of_kind(battlespace.Attacked, events)} - harmed):
        yield line("Fire on ", joined(unit_name(record.scenario, ship) for ship in spared), " does no harm.")
    ships = cast(TaskForceScenario, record.scenario).ships
    for event in events:
        match event:
            case battlespace.Checked(passed=False) if event.check in FAILURES_TOLD:
                yield _told(record, event)
            case battlespace.Overburned(shut_down=True) | space.ColoursTested(struck=True):
                yield _told(record, event)
            case battlespace.DriveHit() if ships[event.ship].charges_from:
                yield _told(record, event)
            case _ if isinstance(event, TOLD_LAST):
                yield _told(record, event)
    yield from turning_points(record, number)


def _told(record: Record, event: Event) -> Text:
    return sentence(record, attrs.evolve(event, dice=()))


def _departures(record: Record, events: Sequence[Event]) -> Iterator[Text]:
    scenario = record.scenario
    by_carrier: defaultdict[tuple[int, str], list[Text]] = defaultdict(list)
    for event in events:
        if isinstance(event, space.Launched):
            whole = record.units[event.ship].fighters
            part = f"{event.count} of " if event.still_aboard else "the rest of " if event.count < whole else ""
            by_carrier[event.carrier, "launches"].append(line(part, unit_name(scenario, event.ship)))
        elif isinstance(event, space.Undocked):
            by_carrier[event.carrier, "casts off"].append(unit_name(scenario, event.ship))
    for (carrier, verb), craft in by_carrier.items():
        yield line(unit_name(scenario, carrier), f" {verb} ", joined(craft), ".")


def _harm(record: Record, number: int, ship: int, events: Sequence[Event]) -> Iterator[Text]:
    if is_seen_from_afar(record, number, ship):
        fighters = len(of_kind(battlespace.FighterLost, events))
        told = [event for event in events if not isinstance(event, space.ColoursTested)]  # which comes later
        shots = of_kind(battlespace.Attacked, events)
        yield from from_afar(
            record, ship, told, shots, f"loses {counted(fighters, 'fighter')}" if fighters else "", "standard damage"
        )
        return
    name, unit = unit_name(record.scenario, ship), record.units[ship]
    state = cast(ShipState, record.turns[number].snapshot.units[ship])
    sources = _sources(record, events)
    points, lost = (
        sum(each.points for each in of_kind(Damaged, events)),
        len(of_kind(battlespace.FighterLost, events)),
    )
    if destroyed := of_kind(Destroyed, events):
        how = (
            (" with her carrier",)
            if destroyed[0].cause == Cause.CARRIER
            else (" by ", joined(sources or ["her damage"]))
        )
        yield line(name, " ", ("is wiped out" if unit.fighters else "is destroyed", "bold"), *how, ".")
    elif lost:
        yield line(name, f" loses {counted(lost, 'fighter')} to ", joined(sources), f": {state.fighters} left.")
    elif points:
        structure = sum(hit.structure for hit in of_kind(battlespace.HitLanded, events))
        left = (
            f", {structure} of it to structure: {state.frames[0].structure} left" if structure and state.frames else ""
        )
        hits = [hit.system for hit in of_kind(battlespace.CriticalHit, events) if hit.system != System.NOTHING]
        criticals = f" Critical hits: {', '.join(with_counts(map(system_name, hits)))}." if hits else ""
        yield line(name, f" takes {points} from ", joined(sources), f"{left}.{criticals}")


def _sources(record: Record, events: Sequence[Event]) -> list[str | Text]:
    """List whoever did harm, most first."""
    dealt: Counter[int] = Counter()
    for attack in of_kind(battlespace.Attacked, events):
        dealt[attack.ship] += attack.damage
    names = [unit_name(record.scenario, ship) for ship, damage in dealt.most_common() if damage]
    causes = dict.fromkeys(event.cause for event in events if isinstance(event, Damaged | Destroyed))
    return some_of(names, "others") + [CAUSES[cause] for cause in causes if cause != Cause.FIRE or not names]
