"""This module writes a sentence for each event."""

from typing import cast

from rich.text import Text

from render.text.names import unit_name
from render.text.naval.sentences import Parts, with_dice, words_for
from sim.battlespace import events
from sim.battlespace.events import Check
from sim.battlespace.rules.parts import System
from sim.battlespace.state.scenario import TaskForceScenario
from sim.core.events import Event
from sim.core.hexes import column_and_row
from sim.core.knowledge import UNKNOWN
from sim.core.names import counted
from sim.files.records import Record

CHECKS = {  # what is rolled for; what passing means; what failing does
    Check.CONTROL: ("to keep control", "she does", "she fails"),
    Check.REGAIN_CONTROL: ("to regain control", "she does", "she fails"),
    Check.STRAIN: ("to bear the strain", "she does", "her structure gives"),
    Check.HIGH_G: ("to bear the acceleration", "the crew does", "the crew is hurt"),
    Check.LAUNCH: ("to launch in haste", "she clears the door", "she hits it"),
    Check.LANDING: ("to come aboard", "she does", "she fails"),
    Check.GRAPPLE: ("to grapple", "she does", "she fails"),
    Check.DOOR_HOLDS: ("for an overworked door", "it holds", "it is wrecked"),
    Check.NERVE: ("to go through with ramming", "she does", "she flinches"),
    Check.RAM: ("to ram", "she strikes", "she misses"),
    Check.COLLISION: ("for a collision", "she is on course for one", "she slips past"),
    Check.DODGE: ("to dodge", "she does", "she fails"),
    Check.GLANCING: ("for a glancing blow", "it is one", "it is square"),
    Check.CRITICAL: ("for a critical hit", "there is one", "there is none"),
    Check.FATAL: ("for a fighter to break up", "it does", "it holds together"),
    Check.FUEL: ("for the fuel to explode", "it does", "it does not"),
}


def sentence(record: Record, event: Event) -> Text:
    scenario = cast(TaskForceScenario, record.scenario)
    return with_dice(
        scenario,
        event,
        words_for(scenario, event)
        or _of_fire(scenario, event)
        or _of_defence(scenario, event)
        or _of_rest(scenario, event),
    )


def system_name(system: System) -> str:
    return "K-F drive" if system == System.JUMP_DRIVE else "nothing vital" if system == System.NOTHING else system.word


def _fighter(scenario: TaskForceScenario, ship: int, frame: int) -> str:
    return f" on fighter {frame + 1}" if scenario.units[ship].fighters else ""


def _sum(attack: events.Attacked) -> str:
    parts = [
        f"{part.word} {value if part == events.Modifier.GUNNERY else format(value, '+')}"
        for part, value in attack.modifiers
    ]
    return f" ({', '.join(parts)})" if parts else ""


def _of_fire(scenario: TaskForceScenario, event: Event) -> Parts:
    match event:
        case events.Attacked():
            weapon = "".join(scenario.weapon_names[event.weapon : event.weapon + 1])
            group = f"{event.weapons} x " if event.weapons > 1 else ""
            result = f"{f'{event.striking} strike, for ' if group else ''}{event.damage} standard damage"
            need = "" if event.need == UNKNOWN and not event.dice else f", needing {event.need}+{_sum(event)}"
            aim = f", {counted(event.hexes, 'hex', 'hexes')} away{need}: "
            target = unit_name(scenario, event.target)
            return (
                f"fires bay {event.bay + 1} ({group}{weapon}) at ",
                target,
                aim,
                result if event.striking else "a miss",
            )
        case events.HitLanded():
            structure = f" and {event.structure} structure" if event.structure else ""
            where = f"{event.facing.word}{_fighter(scenario, event.ship, event.frame)}"
            return (f"is hit in the {where}, and loses {event.armour} armour{structure}",)
        case events.CriticalHit():
            return (f"has a critical hit{_fighter(scenario, event.ship, event.frame)}: {system_name(event.system)}",)
        case events.DriveHit():
            return f"is hit in the K-F drive's {event.part.word}", (", and cannot jump" * event.disabled, "bold")
        case events.FighterLost():
            return (f"loses fighter {event.frame + 1}",)
    return ()


def _of_defence(scenario: TaskForceScenario, event: Event) -> Parts:
    match event:
        case events.Intercepted():
            weapon = "".join(scenario.weapon_names[event.weapon : event.weapon + 1]) or "missiles"
            verb, points = "shoots down" if event.is_destroyed else "fires on", counted(event.points, "point")
            return f"{verb} the {weapon} of ", unit_name(scenario, event.attacker), f", with {points} of defence"
        case events.ScreenLaid():
            return (f"lays {counted(event.screens, 'screen')} in {hex_name(event.q, event.r)}",)
        case events.ScreenCleared():
            return (f"The screen in {hex_name(event.q, event.r)} clears",)
    return ()


def hex_name(q: int, r: int) -> str:
    return "hex {},{}".format(*column_and_row(q, r))


def _of_rest(scenario: TaskForceScenario, event: Event) -> Parts:
    match event:
        case events.Checked():
            purpose, passing, failing = CHECKS[event.check]
            return (f"rolls {purpose}, on {event.need}+: {passing if event.passed else failing}",)
        case events.ControlLost():
            return ("tumbles out of control" if event.tumbling else "goes out of control",)
        case events.Tumbled():
            return (f"swings {counted(abs(event.sides), 'hexside')} to {'port' if event.sides < 0 else 'starboard'}",)
        case events.Overburned():
            return f"has an overburn of {event.overburn}", (", and is shut down" * event.shut_down, "bold")
        case events.Collided():
            return ("collides", "bold"), " with ", unit_name(scenario, event.other), f" at speed {event.closing_speed}"
        case events.MarinesFought():
            end = ", and the boarders are thrown back" if event.repelled else ""
            return (
                f"is fought over: {event.boarders} points of boarders are left to {event.defenders} defenders{end}",
            )
    raise TypeError(f"no sentence for {type(event).__name__}")
