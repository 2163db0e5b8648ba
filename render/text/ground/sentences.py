"""This module writes one ground event, in a sentence."""

from typing import cast

from rich.text import Text

from render.text.ground.refusals import BALKS
from render.text.names import level_in_words, side_name, unit_name
from render.text.page import line
from sim.core.events import Damaged, Destroyed, Event, Withdrew
from sim.core.names import counted, listed
from sim.core.status import Cause
from sim.files.records import Record
from sim.ground import events
from sim.ground.events import Gait, Place
from sim.ground.state.grid import hex_at
from sim.ground.state.scenario import GroundScenario
from sim.ground.state.terrain import Terrain

VERBS = {Gait.CRAWL: "crawls", Gait.SPRINT: "sprints", Gait.JUMP: "jumps", Gait.FLY: "flies", Gait.DROP: "drops"}
ENDS = {
    Cause.CRITICAL_HIT: " by a critical hit",
    Cause.AMMUNITION: " by its own ammunition",
    Cause.PILOT_KILLED: " by the death of its pilot",
    Cause.MINE: " by mines",
    Cause.ACCIDENT: " in a crash",
    Cause.COLLISION: " by its own charge",
}


def with_dice(text: Text, event: Event) -> Text:
    return line(text, (f" [{' '.join(map(str, event.dice))}]", "dim")) if event.dice else text


def structure_name(record: Record, place: Place) -> str:
    stages, spot = cast(GroundScenario, record.scenario).stages, hex_at(*place)
    found = next((each for stage in stages for each in stage.structures if each.hex == spot), None)
    if found is not None and found.terrain == Terrain.CONSOLE:
        return f"console {found.name}"
    return "the {} at {},{}".format(found.name if found else "structure", *place)


def ground_sentence(record: Record, event: Event) -> Text:
    for tell in (_of_moving, _of_harm, _of_honour, _of_sides):
        if text := tell(record, event):
            return text
    return line(type(event).__name__)


def _of_moving(record: Record, event: Event) -> Text | None:
    def name(unit: int) -> Text:
        return unit_name(record.scenario, unit)

    match event:
        case events.Moved():
            way = "off the map" if event.leaves_by is not None else "to {},{}".format(*event.path[-1])
            return line(name(event.unit), f" {VERBS.get(event.gait, 'moves')} {way}.")
        case events.Mounted():
            return line(name(event.unit), " climbs onto ", name(event.carrier), ".")
        case events.Dismounted():
            return line(name(event.unit), " drops from ", name(event.carrier), ".")
        case events.HidingPlaceChosen():
            return line(name(event.unit), " hides.")
        case events.Revealed(finder=None):
            return line(name(event.unit), " comes out of hiding.")
        case events.Revealed():
            return line(name(event.finder or 0), " finds ", name(event.unit), " in hiding.")
        case events.BlindLifted():
            return line("The blind is lifted from ", name(event.unit), ".")
        case events.WithdrawalBegun():
            return line(name(event.unit), f" must withdraw to the {event.edge.word}.")
        case Withdrew():
            return line(name(event.ship), (" leaves the map", "bold"), ".")
        case events.Balked():
            return line(name(event.unit), (f" {BALKS[event.reason]}.", "yellow"))
    return None


def _of_harm(record: Record, event: Event) -> Text | None:
    scenario = record.scenario
    match event:
        case Damaged():
            return line(unit_name(scenario, event.ship), f" takes {event.points} damage.")
        case Destroyed():
            return line(unit_name(scenario, event.ship), (f" is destroyed{ENDS.get(event.cause, '')}", "bold"), ".")
        case events.Crippled():
            return line(unit_name(scenario, event.unit), " is crippled.")
        case events.DamageRolled():
            return line(unit_name(scenario, event.unit), f" has had {counted(event.classic_points, 'classic point')}.")
        case events.StructureHit():
            return line(f"{_capital(structure_name(record, event.place))} takes {event.points} damage.")
        case events.StructureFell():
            return line((f"{_capital(structure_name(record, event.place))} is destroyed.", "bold"))
    return None


def _of_honour(record: Record, event: Event) -> Text | None:
    def name(unit: int) -> Text:
        return unit_name(record.scenario, unit)

    match event:
        case events.Challenged():
            return line(name(event.unit), " challenges ", name(event.target), " to a duel.")
        case events.ChallengeRefused():
            return line(name(event.unit), " refuses ", name(event.target), ", who is of another weight class.")
        case events.HonourBreached(is_by_blow=True):
            whom = "any 'Mech" if event.frees_all else "it"
            return line(name(event.unit), f" strikes a blow, and so the Clan may now strike {whom}.")
        case events.HonourBreached():
            return line(name(event.unit), " interferes in a duel.", (" All duels are void." * event.frees_all, "bold"))
        case events.DezgraChanged():
            void = " Its duel is void, and it is fair game." * event.voids_duel
            return line(name(event.unit), f" now has {counted(event.points, 'Dezgra Point')}.{void}")
    return None


def _of_sides(record: Record, event: Event) -> Text | None:
    scenario = record.scenario
    match event:
        case events.InitiativeRolled():
            pairs = sorted(zip(event.totals, event.modifiers, strict=False), reverse=True)
            totals = listed((f"{total}{f' (with {bonus:+})' * bool(bonus)}" for total, bonus in pairs), "to")
            return line("The ", side_name(scenario, event.side), f" side wins the initiative, {totals}.")
        case events.WithdrawalRolled():
            result = (
                "may now withdraw" if event.is_allowed else f"needed {event.need} or less to withdraw, and fights on"
            )
            return line("The ", side_name(scenario, event.side), f" side {result}.")
        case events.Surprised():
            return line("The sight of ", unit_name(scenario, event.unit), " takes the enemy by surprise.")
        case events.StageEnded():
            results = getattr(record.turns[-1].snapshot, "results", ())[event.stage : event.stage + 1]
            return line(*((f"{level_in_words(each)}: {each.reason}.", "bold") for each in results))
    return None


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
