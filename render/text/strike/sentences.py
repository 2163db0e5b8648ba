"""This module writes one event of an Alpha Strike battle, in a sentence."""

from rich.text import Text

from render.text.ground.sentences import ground_sentence, structure_name, with_dice
from render.text.names import unit_name
from render.text.page import line
from sim.core.events import Event
from sim.core.names import counted
from sim.files.records import Record
from sim.ground.profile import Blow
from sim.ground.profiles.strike import events
from sim.ground.profiles.strike.cards import ALTITUDES
from sim.ground.profiles.strike.element import SHUTDOWN
from sim.ground.profiles.strike.events import Critical, Modifiers

VERBS = {
    Blow.WEAPONS: "fires at",
    Blow.INDIRECT: "fires indirectly at",
    Blow.POINT_BLANK: "fires point-blank at",
    Blow.BOMB: "bombs",
    Blow.MELEE: "strikes at",
    Blow.CHARGE: "charges",
    Blow.DEATH_FROM_ABOVE: "jumps onto",
}


def sentence(record: Record, event: Event) -> Text:
    text = _of_attacks(record, event) or _of_condition(record, event) or _of_flight(record, event)
    return with_dice(text or ground_sentence(record, event), event)


def critical_in_words(result: Critical) -> str:
    return "fatal" if result == Critical.DESTROYED else result.word


def _need(modifiers: Modifiers) -> tuple[str, tuple[str, str]]:
    parts = (f"{name} {value:+}" if number else f"{name} {value}" for number, (name, value) in enumerate(modifiers))
    return f"needing {sum(value for _, value in modifiers)}", (f" ({', '.join(parts)})", "dim")


def _of_attacks(record: Record, event: Event) -> Text | None:
    def name(unit: int) -> Text:
        return unit_name(record.scenario, unit)

    match event:
        case events.AttackRolled():
            how = " from behind" * event.is_from_behind + f" at {counted(event.distance, 'hex', 'hexes')}"
            how += f", overheating by {event.overheat}" if event.overheat else ""
            result = (
                f"hits for {event.damage}"
                if event.is_hit
                else f"flak does {event.damage}"
                if event.damage
                else "misses"
            )
            target = line(f" {VERBS[event.blow]} ", name(event.target))
            return line(name(event.unit), target, f"{how}, ", *_need(event.modifiers), f": {result}.")
        case events.StructureAttacked():
            target = line(f" {VERBS[event.blow]} {structure_name(record, event.place)}, ")
            return line(name(event.unit), target, *_need(event.modifiers), ": hits." if event.is_hit else ": misses.")
        case events.BeaconFired():
            return line(
                name(event.unit), f" {'tags' if event.is_hit else 'misses'} ", name(event.target), " with Narc."
            )
        case events.RiderRolled():
            return line(
                "The hit ", "strikes " if event.is_struck else "passes by ", name(event.unit), ", who is riding."
            )
    return None


def _of_condition(record: Record, event: Event) -> Text | None:
    match event:
        case events.CriticalRolled():
            words = f": {'drive' if event.is_for_drive else 'critical'} roll, {critical_in_words(event.result)}"
        case events.HeatChanged():
            words = " shuts down" if event.heat == SHUTDOWN else f" is at heat {event.heat}" if event.heat else " cools"
        case events.AmmunitionChanged():
            words = (
                f" has ammunition for {counted(event.attacks, 'attack')}"
                if event.attacks
                else " runs short of ammunition"
            )
        case _:
            return None
    return line(unit_name(record.scenario, event.unit), f"{words}.")


def _of_flight(record: Record, event: Event) -> Text | None:
    match event:
        case events.Engaged():
            one, other = (unit_name(record.scenario, unit) for unit in (event.unit, event.target))
            if event.passed[0] == event.passed[1]:
                return line(one, " and ", other, " meet head on." if event.passed[0] else " lose each other.")
            return line(
                one if event.passed[0] else other, " gets on the tail of ", other if event.passed[0] else one, "."
            )
        case events.AltitudeChanged():
            where = f"{ALTITUDES[event.altitude]} altitude" if event.altitude in range(len(ALTITUDES)) else "the ground"
            verb = "goes" if event.is_by_choice else "loses control, and falls"
            return line(unit_name(record.scenario, event.unit), f" {verb} to {where}.")
        case events.ControlKept():
            return line(unit_name(record.scenario, event.unit), " keeps control.")
    return None
