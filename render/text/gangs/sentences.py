"""This module writes one event of a gang fight, in a sentence."""

from rich.text import Text

from render.text.ground.sentences import ground_sentence, with_dice
from render.text.names import side_name, unit_name
from render.text.page import joined, line
from sim.core.events import Damaged, Destroyed, Event
from sim.core.names import counted
from sim.files.records import Record
from sim.ground.events import StructureFell, StructureHit
from sim.ground.profiles.gangs import events
from sim.ground.profiles.gangs.events import Injury, Trial

TRIALS = {
    Trial.TARGET_PRIORITY: ("must shoot at the nearest enemy instead", "keeps cool enough to pick a target"),
    Trial.AMMO: ("runs out of ammunition", "has ammunition left"),
    Trial.RELOAD: ("fails to reload", "reloads"),
    Trial.NERVE: ("breaks", "holds steady"),
    Trial.RALLY: ("stays broken", "rallies"),
    Trial.FLIGHT: ("flees the field", "stays"),
    Trial.PARTING_BLOW: ("is too slow for a parting blow", "gets in a parting blow"),
    Trial.DOOR: ("fails to force the door", "forces the door"),
    Trial.SAVE: ("is not saved by armour", "is saved by armour"),
}
"""Each trial has words for failing it, and then for passing."""
INJURIES = {
    Injury.FLESH_WOUND: ("takes a flesh wound", "recovers, with a flesh wound"),
    Injury.SERIOUS_INJURY: ("is seriously injured", "stays down"),
    Injury.OUT_OF_ACTION: ("takes a crippling injury", "succumbs"),
}
"""Each injury has words for when a fighter is hit, and for when it rolls to recover."""


def sentence(record: Record, event: Event) -> Text:
    told = (
        _of_attacks(record, event)
        or _of_fighters(record, event)
        or _of_set_up(record, event)
        or _of_gangs(record, event)
    )
    return with_dice(told or ground_sentence(record, event), event)


def _names(record: Record, units: tuple[int, ...]) -> Text:
    return joined([unit_name(record.scenario, unit) for unit in units] or ["no one"])


def _of_attacks(record: Record, event: Event) -> Text | None:
    name = unit_name(record.scenario, getattr(event, "unit", getattr(event, "ship", 0)))
    match event:
        case events.HitRolled():
            modifiers = "".join(f", {word} {value:+}" for word, value in event.modifiers)
            verb = " strikes at " if event.is_melee else " shoots at "
            result = counted(event.hits, "hit") if event.hits else "a miss"
            return line(
                name,
                verb,
                unit_name(record.scenario, event.target),
                (f" ({event.weapon}{modifiers}, {event.need}+)", "dim"),
                f": {result}.",
            )
        case events.WoundRolled():
            return line(name, f" is {'wounded' if event.is_wounded else 'not wounded'} on {event.need}+.")
        case events.InjuryRolled():
            return line(name, f" {INJURIES[event.injury][event.is_recovery]}.")
        case events.FinishedOff():
            return line(name, " finishes off ", unit_name(record.scenario, event.target), ".")
        case Damaged():
            return line(name, f" loses {event.points} of its wounds and toughness.")
        case Destroyed():
            return line(name, (" is out of action", "bold"), ".")
        case StructureHit() | StructureFell():
            return line(
                "The door at {},{} {}.".format(*event.place, "gives" if isinstance(event, StructureHit) else "is open")
            )
    return None


def _of_fighters(record: Record, event: Event) -> Text | None:
    name = unit_name(record.scenario, getattr(event, "unit", 0))
    match event:
        case events.GroupActivated():
            return line(name, " leads ", _names(record, event.followers), ".")
        case events.StoodUp():
            return line(name, " stands up.")
        case events.KnockedBack():
            return line(name, " is knocked back to {},{}.".format(*event.place))
        case events.Pinned():
            return line(name, " is pinned.")
        case events.RunRolled():
            return line(
                name,
                " charges" if event.is_charge else " runs for cover,",
                f" up to {counted(event.inches, 'inch', 'inches')}.",
            )
        case events.Tested():
            return line(name, f" {TRIALS[event.trial][event.is_passed]}.")
        case events.Deployed():
            note = ", the nearest place that this battlefield allows" * event.was_moved
            return line(name, " starts at {},{}".format(*event.place), f"{note}.")
    return None


def _of_set_up(record: Record, event: Event) -> Text | None:
    side = line("The ", side_name(record.scenario, getattr(event, "side", 0)), " side")
    match event:
        case events.BattlefieldLaid():
            return line(f"The battlefield is a {event.field.word.title()}.")
        case events.AttackerChosen():
            return line(side, " attacks.")
        case events.CrewChosen():
            return line(side, "'s crew is ", _names(record, event.units), f", rated at {event.rating:,} credits.")
        case events.UnderdogFound():
            return line(side, f" is the underdog, with a bonus of {event.bonus}.")
        case events.DiversityRolled():
            return line(side, f" will gain {event.reward} for a first meeting.")
    return None


def _of_gangs(record: Record, event: Event) -> Text | None:
    side = line("The ", side_name(record.scenario, getattr(event, "side", 0)), " side")
    match event:
        case events.CardDealt():
            return line(side, f" takes {'a tactics card' if event.card is None else event.card.word.title()}.")
        case events.CardPlayed():
            return line(side, f" plays {event.card.word.title()}.")
        case events.PriorityTaken():
            return line(side, " has priority.")
        case events.BottleRolled():
            return line(
                side, (" fails its bottle test", "bold") if event.total > event.crew else " passes its bottle test", "."
            )
        case events.TideTurned():
            return line(("The tide turns: ", "bold"), _names(record, event.units), " will come on in the next round.")
    return None
