"""This module writes one event of a planetary assault, in a sentence."""

from rich.text import Text

from render.text.ground.sentences import ground_sentence, with_dice
from render.text.names import side_name, unit_name
from render.text.page import joined, line
from render.text.telling import some_of
from sim.campaigns.assault import events
from sim.core.events import Damaged, Destroyed, Event
from sim.core.names import counted
from sim.core.status import Cause
from sim.files.records import Record
from sim.ground.events import Mounted


def sentence(record: Record, event: Event) -> Text:
    return with_dice(_of_units(record, event) or _of_places(record, event) or ground_sentence(record, event), event)


def clash_in_words(record: Record, clash: events.ClashFought) -> Text:
    scenario = record.scenario
    sides = [
        joined(
            some_of([unit_name(scenario, p.unit) for p in clash.parties if record.units[p.unit].side == side], "others")
            or ["no one"]
        )
        for side in range(len(scenario.sides))
    ]
    result = line("neither side") if clash.winner is None else line("the ", side_name(scenario, clash.winner), " side")
    losses = "; the steps lost are {} and {}.".format(*clash.steps_lost)
    place = scenario.vocabulary.name_of(*clash.place)
    return line(
        (f"Clash at {place}: ", "bold"),
        sides[0],
        " against ",
        sides[1],
        f". After {counted(clash.turns, 'turn')} ",
        result,
        " holds the field",
        losses,
    )


def _of_units(record: Record, event: Event) -> Text | None:
    def name(unit: int) -> Text:
        return unit_name(record.scenario, unit)

    match event:
        case events.JumpedIn():
            return line(name(event.unit), " jumps into the system.")
        case events.Landed():
            place = record.scenario.vocabulary.name_of(*event.place)
            return line(name(event.unit), " lands from ", name(event.carrier), f" at {place}.")
        case Mounted():
            return line(name(event.unit), " goes aboard ", name(event.carrier), ".")
        case events.BroadsideRolled() | events.SalvoRolled():
            verb = " fires at " if isinstance(event, events.BroadsideRolled) else " bombards "
            result = counted(event.steps, "step") if event.steps else "no loss"
            return line(name(event.unit), verb, name(event.target), f" on column {event.column:+}: {result}.")
        case Damaged():
            return line(name(event.ship), f" loses {counted(event.points, 'step')}.")
        case Destroyed(cause=Cause.CARRIER):
            return line(name(event.ship), (" is lost with its transport", "bold"), ".")
    return None


def _of_places(record: Record, event: Event) -> Text | None:
    scenario, name_of = record.scenario, record.scenario.vocabulary.name_of
    match event:
        case events.ClashFought():
            return clash_in_words(record, event)
        case events.SettlementTaken(is_by_default=True):
            return line(
                (name_of(*event.place), "bold"),
                " has no garrison, and goes back to the ",
                side_name(scenario, event.side),
                " side.",
            )
        case events.SettlementTaken():
            return line(
                "The ", side_name(scenario, event.side), " side ", (f"takes {name_of(*event.place)}", "bold"), "."
            )
        case events.ConvoySent():
            whence = (
                f"sends a convoy from {name_of(*event.source)} to"
                if event.source != event.place
                else "draws supplies at"
            )
            return line("The ", side_name(scenario, event.side), f" side {whence} {name_of(*event.place)}.")
    return None
