"""A sentence for each event."""

from rich.text import Text

from render.text.names import unit_name
from render.text.naval.sentences import Parts, with_dice, words_for
from render.text.page import place
from sim.battle.secrecy import UNKNOWN
from sim.core.events import Event
from sim.core.names import counted
from sim.files.records import Record
from sim.fullthrust import events as fullthrust
from sim.fullthrust.events import Sweep
from sim.fullthrust.systems import Fitting
from sim.fullthrust.weapons import BEAM_DAMAGE

ARC_NAMES = ("fore", "starboard", "aft", "port")
SWEEPS = {Sweep.DETONATED: "sets it off", Sweep.MISSED: "misses it", Sweep.CLEARED: "clears it"}


def sentence(record: Record, event: Event) -> Text:
    """With its dice, if it has any."""
    parts = words_for(record.scenario, event) or _of_weapons(record, event) or _of_systems(event)
    return with_dice(record.scenario, event, parts or _of_mines(record, event))


def _of_weapons(record: Record, event: Event) -> Parts:
    match event:
        case fullthrust.ArcSettled():
            arc = ARC_NAMES[event.arc % len(ARC_NAMES)]
            return "has ", unit_name(record.scenario, event.target), f" between two arcs; the die says {arc}"
        case fullthrust.BeamFired():
            target, effect = unit_name(record.scenario, event.target), _beam_effect(event)
            return f"fires her {Fitting(event.weapon)} at ", target, f', {event.inches:.1f}" away{effect}'
        case fullthrust.TorpedoFired():
            target, effect = unit_name(record.scenario, event.target), _effect(event.damage)
            aim = f"needing {event.need}+ for a die of damage"
            return "fires a pulse torpedo at ", target, f', {event.inches:.1f}" away, {aim}{effect}'
    return ()


def _of_systems(event: Event) -> Parts:
    match event:
        case fullthrust.ThresholdChecked():
            return (f"has lost hull row {event.row}; each system fails on {event.need}+",)
        case fullthrust.SystemTested():
            return (f"checks her {Fitting(event.system, event.arcs)}: {'hit' if event.lost else 'it holds'}",)
        case fullthrust.LotsDrawn():
            return (f"draws lots among {counted(event.jobs, 'repair')}",)
        case fullthrust.RepairTried():
            return (f"{'repairs' if event.mended else 'works on'} her {Fitting(event.system, event.arcs)}",)
    return ()


def _of_mines(record: Record, event: Event) -> Parts:
    def mine(number: int) -> str:
        return f"mine at {place(record.scenario.mines[number].x, record.scenario.mines[number].y)}"

    match event:
        case fullthrust.MineHeated():
            return (f"The {mine(event.mine)} {'burns up' if event.destroyed else 'stands the heat'}",)
        case fullthrust.MineSwept():
            return (f"sweeps for the {mine(event.mine)} and {SWEEPS[event.result]}",)
        case fullthrust.MineExploded():
            return (f"is attacked by the {mine(event.mine)}{_beam_effect(event)}",)
    raise TypeError(f"no sentence for {type(event).__name__}")


def _beam_effect(event: fullthrust.BeamFired | fullthrust.MineExploded) -> str:
    if event.damage == UNKNOWN:
        return ""
    faces = BEAM_DAMAGE[min(max(event.screens, 0), len(BEAM_DAMAGE) - 1)]
    scoring = f"hitting on {faces.count(0) + 1}+{', double on 6' if faces[-1] > 1 else ''}"
    screen = f" through screen {event.screens}," if event.screens else ""
    return f",{screen} {scoring}{_effect(event.damage)}"


def _effect(damage: int) -> str:
    return f": {damage or 'no'} damage"
