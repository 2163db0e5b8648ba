"""A sentence for each event."""

from rich.text import Text

from render.text.names import side_name, unit_name
from render.text.page import line, place
from sim.core.events import Event
from sim.core.names import counted
from sim.core.status import Cause
from sim.files.records import Record
from sim.fullthrust import events as fullthrust
from sim.fullthrust.events import Sweep
from sim.fullthrust.systems import Fitting
from sim.space import events as space
from sim.space.colours import GUARD_RANGE
from sim.space.events import Refusal
from sim.space.jump import MAX_SPEED

ARC_NAMES = ("fore", "starboard", "aft", "port")
CAUSES = {
    Cause.FIRE: "enemy fire",
    Cause.MINE: "a mine",
    Cause.CORONA: "the corona",
    Cause.HEAT: "the sun's heat",
    Cause.FRICTION: "friction in the jump",
    Cause.JUMP: f"jumping at a speed above {MAX_SPEED}",
}
SWEEPS = {Sweep.DETONATED: "sets it off", Sweep.MISSED: "misses it", Sweep.CLEARED: "clears it"}
REFUSALS = {
    Refusal.TOO_MUCH_THRUST: "cannot move as ordered, for want of thrust, and holds her course and speed",
    Refusal.TURN_TOO_TIGHT: "cannot turn by more than half her thrust, and holds her course and speed",
    Refusal.NEGATIVE_SPEED: "cannot slow to less than 0, and holds her course and speed",
    Refusal.WRONG_SPEED: "cannot move as ordered, being at another speed than it says, and holds her course and speed",
    Refusal.NO_JUMP_POINT: "cannot jump: there is no jump point",
    Refusal.NO_JUMP_DRIVE: "cannot jump: she has no working FTL drive",
    Refusal.NO_PRIZE_CREW: "cannot jump: she has struck, and has no prize crew aboard",
    Refusal.CHANGED_HANDS: "cannot jump: she has changed hands since the order was given",
    Refusal.TOO_FAR_TO_JUMP: "cannot jump: she is too far from the jump point",
    Refusal.TOO_SLOW_TO_JUMP: "cannot jump at speed 0",
    Refusal.NOT_FIGHTING: "cannot fire or sweep, having struck her colours",
    Refusal.NO_SWEEPER: "cannot sweep: she has no working minesweeper",
    Refusal.SWEEPING: "cannot fire while she sweeps",
    Refusal.TARGET_GONE: "cannot fire at her target, which is not on the field, and fires at will",
    Refusal.TARGET_PROTECTED: "cannot fire at her target, which has struck its colours, and fires at will",
    Refusal.NOTHING_BEARS: "cannot fire at her target, as no working weapon bears or reaches, and fires at will",
}

Parts = tuple[str | Text | tuple[str, str], ...]


def sentence(record: Record, event: Event) -> Text:
    """With its dice, if it has any."""
    ship = getattr(event, "ship", None)
    subject = () if ship is None else (unit_name(record.scenario, ship), " ")
    parts = _of_colours(record, event) or _of_craft(event) or _of_weapons(record, event) or _of_systems(event)
    dice = f" [{' '.join(map(str, event.dice))}]" if event.dice else ""
    return line(*subject, *(parts or _of_mines(record, event)), ".", (dice, "dim"))


def _of_colours(record: Record, event: Event) -> Parts:
    scenario = record.scenario
    match event:
        case space.ColoursTested(struck=True):
            return (("strikes her colours", "bold"),)
        case space.ColoursTested():
            return (f"fights on, where {event.need}+ would have struck",)
        case space.StrikeLapsed():
            return (f'has no enemy within {GUARD_RANGE:g}" to surrender to, and ', ("returns to action", "bold"))
        case space.PrizeTaken():
            return ("is taken", "bold"), " by a prize crew from ", unit_name(scenario, event.captor)
        case space.Recaptured():
            return ("is recaptured", "bold"), " by her own crew, with ", unit_name(scenario, event.rescuer), " near"
        case space.BreakOffOffered():
            return "The ", side_name(scenario, event.side), " side offers to break off"
    return ()


def _of_craft(event: Event) -> Parts:
    match event:
        case space.OrderRefused():
            return ((REFUSALS[event.reason], "yellow"),)
        case space.Arrived():
            return ("comes through the jump point" if event.by_jump_point else "arrives",)
        case space.Exposed():
            return (f"rolls for {CAUSES[event.cause]}",)
        case space.Damaged():
            return (f"takes {event.points} from {CAUSES[event.cause]}",)
        case space.Destroyed():
            return ("is destroyed", "bold"), f" by {CAUSES[event.cause]}"
        case space.JumpedOut():
            return (("jumps out", "bold"),)
        case space.Withdrew():
            return (("slips away", "bold"),)
    return ()


def _of_weapons(record: Record, event: Event) -> Parts:
    match event:
        case fullthrust.InitiativeWon():
            return "The ", side_name(record.scenario, event.side), " side fires first"
        case fullthrust.ArcSettled():
            arc = ARC_NAMES[event.arc % len(ARC_NAMES)]
            return "has ", unit_name(record.scenario, event.target), f" between two arcs; the die says {arc}"
        case fullthrust.BeamFired():
            target, effect = unit_name(record.scenario, event.target), _effect(event.screens, event.damage)
            return f"fires her {Fitting(event.weapon)} at ", target, f', {event.inches:.1f}" away{effect}'
        case fullthrust.TorpedoFired():
            target, effect = unit_name(record.scenario, event.target), _effect(0, event.damage)
            return "fires a pulse torpedo at ", target, f', {event.inches:.1f}" away, needing {event.need}+{effect}'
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
            return (f"is attacked by the {mine(event.mine)}{_effect(event.screens, event.damage)}",)
    raise TypeError(f"no sentence for {type(event).__name__}")


def _effect(screens: int, damage: int) -> str:
    return f"{f', through screen {screens}' if screens else ''}: {f'{damage} damage' if damage else 'no damage'}"
