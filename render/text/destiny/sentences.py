"""This module writes one event of a Destiny skirmish, in a sentence."""

from rich.text import Text

from render.text.ground.sentences import ground_sentence, with_dice
from render.text.names import side_name, unit_name
from render.text.page import line
from sim.core.events import Event
from sim.files.records import Record
from sim.ground.profiles.destiny import events
from sim.ground.profiles.destiny.events import Check, Fault

FAULTS = {
    Fault.NOTHING: "nothing vital is hit",
    Fault.AMMUNITION: "its ammunition explodes",
    Fault.WEAPON: "a weapon group is wrecked",
    Fault.GYRO: "its gyro is hit",
    Fault.ENGINE: "its engine is hit",
    Fault.MOVEMENT: "it loses a point of Movement",
}
CHECKS = {
    Check.CONSCIOUSNESS: ("'s pilot is unconscious", "'s pilot is conscious"),
    Check.SHUTDOWN: (" shuts down", " keeps running"),
    Check.RESTART: (" stays shut down", " restarts"),
    Check.AMMUNITION: ("'s ammunition explodes in the heat", "'s ammunition stands the heat"),
}
"""Each check has words for failing it, and then for passing."""


def sentence(record: Record, event: Event) -> Text:
    return with_dice(
        _of_machines(record, event) or _of_the_game(record, event) or ground_sentence(record, event), event
    )


def _of_machines(record: Record, event: Event) -> Text | None:
    name = unit_name(record.scenario, getattr(event, "unit", 0))
    match event:
        case events.RollOpposed():
            target = "the objective" if event.target is None else unit_name(record.scenario, event.target)
            modifiers = ", ".join(f"{word} {value:+}" for word, value in event.modifiers)
            result = f": {event.total} against {event.against}, {'a hit' if event.is_hit else 'a miss'}."
            return line(name, f"'s {event.weapon} at ", target, (f" ({modifiers})", "dim"), result)
        case events.EdgeSpent():
            return line(name, "'s pilot spends a point of Edge to roll again.")
        case events.LocationHit():
            return line(name, f" is hit in the {event.location.word} for {event.points}.")
        case events.LocationLost():
            return line(name, f" loses its {event.location.word}.")
        case events.FaultRolled():
            return line("In ", name, f"'s {event.location.word}, {FAULTS[event.fault]}.")
        case events.CheckRolled():
            return line(name, f"{CHECKS[event.check][event.is_passed]}.")
        case events.HeatSettled():
            return line(name, f" is at heat {event.heat}.")
        case events.ObjectiveHit():
            return line(name, f" does {event.points} damage to the objective at {'{},{}'.format(*event.place)}.")
        case events.LootTaken():
            return line(name, (" picks up the loot", "bold"), ".")
        case events.LootDropped():
            return line(name, " drops the loot at {},{}.".format(*event.place))
    return None


def _of_the_game(record: Record, event: Event) -> Text | None:
    side = line("The ", side_name(record.scenario, getattr(event, "side", 0)), " side")
    match event:
        case events.MethodRolled():
            return line(side, f" deploys by {event.method.word.title()}.")
        case events.EdgeNominated():
            return line(side, f" is lost, and its next unit must come by the {event.edge.word} edge.")
        case events.DelayRolled():
            return line(
                side,
                "'s delayed units come up." if event.has_arrived else f" needed {event.need}, and is still delayed.",
            )
        case events.ObjectivePlaced():
            held = (
                ()
                if event.defender is None
                else (", which the ", side_name(record.scenario, event.defender), " side defends")
            )
            return line("The objective at {},{} is ".format(*event.place), event.prize.word.title(), *held, ".")
        case events.PointsScored():
            cause = "a kill" if event.prize is None else event.prize.word.title()
            change = f"scores {event.points}" if event.points > 0 else f"hands over {-event.points}"
            return line(
                side,
                f" {change} for {cause}, and has {event.total}.",
            )
    return None
