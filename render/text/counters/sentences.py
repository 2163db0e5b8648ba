"""This module writes one event of a BattleForce battle, in a sentence."""

from rich.text import Text

from render.text.ground.sentences import ground_sentence, structure_name, with_dice
from render.text.names import side_name, unit_name
from render.text.page import line
from sim.core.events import Event
from sim.core.names import counted
from sim.files.records import Record
from sim.ground.profile import Blow
from sim.ground.profiles.counters import events
from sim.ground.profiles.counters.results import within_table

VERBS = {Blow.INDIRECT: "shells", Blow.BOMB: "bombs", Blow.CLOSE_COMBAT: "closes with"}


def sentence(record: Record, event: Event) -> Text:
    return with_dice(_of_fire(record, event) or _of_the_rest(record, event) or ground_sentence(record, event), event)


def _of_fire(record: Record, event: Event) -> Text | None:
    scenario = record.scenario
    match event:
        case events.ColumnRolled():
            target, column = unit_name(scenario, event.target), sum(shift for _, shift in event.shifts)
            if event.unit is None:
                who = line("Mines attack ", target, f" on column {column:+}")
            else:
                verb = VERBS.get(event.blow, "fires at")
                who = line(unit_name(scenario, event.unit), f" {verb} ", target, f" on column {within_table(column):+}")
            shifts = ", ".join(f"{name} {shift:+}" for name, shift in event.shifts)
            return line(
                who, (f" ({shifts})", "dim"), f": {counted(event.steps, 'step') if event.steps else 'no loss'}."
            )
        case events.DisruptionRolled():
            return line(unit_name(scenario, event.unit), " is disrupted." if event.is_disrupted else " holds steady.")
        case events.ShellsFell():
            strays = "" if event.place == event.aimed_at else ", but strays to {},{}".format(*event.place)
            return line(unit_name(scenario, event.unit), " fires on {},{}".format(*event.aimed_at), f"{strays}.")
        case events.BuildingShelled():
            return line(f"The shells strike {structure_name(record, event.place)}.")
    return None


def _of_the_rest(record: Record, event: Event) -> Text | None:
    scenario = record.scenario
    match event:
        case events.DropRolled():
            return line(
                unit_name(scenario, event.unit), " strays as it drops." if event.has_strayed else " drops true."
            )
        case events.ReinforcementsRolled():
            return line(
                "The ",
                side_name(scenario, event.side),
                f" side rolls {event.total} and calls up {event.called or 'no one'}.",
            )
        case events.StorehouseHidden():
            which = "One of the hulks" if event.place is None else "The hulk at {},{}".format(*event.place)
            return line(f"{which} is really the storehouse.")
        case events.HulkTaken():
            what = "the {} at {},{}".format("storehouse" if event.is_storehouse else "hulk", *event.place)
            return line(unit_name(scenario, event.unit), (f" takes {what}", "bold"), ".")
        case events.TruceOffered():
            return line("The ", side_name(scenario, event.side), " side offers to break off.")
        case events.SetAside():
            return line(unit_name(scenario, event.unit), " is set aside.")
        case events.Bought():
            return line(
                unit_name(scenario, event.unit), f" is bought, leaving {counted(event.funds, 'point')} to spend."
            )
        case events.PointsTotalled():
            first, second = (line(side_name(scenario, side), f" {total}") for side, total in enumerate(event.totals))
            return line("Points so far: ", first, ", ", second, ".")
        case events.Salvaged():
            return line(unit_name(scenario, event.unit), " salvages ", unit_name(scenario, event.wreck), ".")
    return None
