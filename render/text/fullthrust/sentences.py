"""This module writes a sentence for each event."""

from typing import cast

from rich.text import Text

from render.text.fullthrust.weapons import hit_in_words
from render.text.names import unit_name
from render.text.naval.sentences import Parts, with_dice, words_for
from render.text.page import place
from sim.core.events import Event
from sim.core.knowledge import UNKNOWN
from sim.core.names import counted, listed, with_counts
from sim.files.records import Record
from sim.fullthrust import events as fullthrust
from sim.fullthrust.events import Sweep
from sim.fullthrust.rules import arcs
from sim.fullthrust.rules.fitting import Fitting
from sim.fullthrust.rules.rows import BEAM_DAMAGE, Gun, Mechanism
from sim.fullthrust.rules.systems import BOLTS, NAMES, SALVOS, Kind, is_among
from sim.fullthrust.state.scenario import FleetScenario

ARC_NAMES = {
    arcs.FORE: "fore",
    arcs.STARBOARD: "starboard",
    arcs.AFT: "aft",
    arcs.PORT: "port",
    arcs.BOW: "fore",
    arcs.FORE_STARBOARD: "fore starboard",
    arcs.AFT_STARBOARD: "aft starboard",
    arcs.STERN: "aft",
    arcs.AFT_PORT: "aft port",
    arcs.FORE_PORT: "fore port",
}
RAMS = {
    fullthrust.Ram.BALKED: ("makes to ram ", ", and her crew's nerve fails"),
    fullthrust.Ram.DODGED: ("tries to ram ", ", which slips aside"),
    fullthrust.Ram.STRUCK: ("rams ", ""),
}
TURN = "turn"
SWEEPS = {Sweep.DETONATED: "sets it off", Sweep.MISSED: "misses it", Sweep.CLEARED: "clears it"}


def sentence(record: Record, event: Event) -> Text:
    """Put an event into a sentence, with its dice if it has any."""
    parts = words_for(record.scenario, event) or _of_weapons(record, event) or _of_systems(event)
    parts = parts or _of_missiles(record, event) or _of_fighters(record, event) or _alongside(record, event)
    parts = parts or _of_bolts(record, event) or _of_electronics(record, event) or _of_the_core(event)
    return with_dice(record.scenario, event, parts or _of_mines(record, event))


def _named(kind: Kind, name: str, arcs: int = 0) -> Fitting:
    return Fitting(kind, arcs, own_name=name)


def _gun_of(record: Record, event: fullthrust.BeamFired | fullthrust.TorpedoFired) -> Gun | None:
    weapon = cast(FleetScenario, record.scenario).weapons.get(event.name)
    return weapon.gun if weapon else None


def _reward(event: fullthrust.TorpedoFired, gun: Gun | None) -> str:
    if gun is None:
        return "a die of damage"
    if gun.mechanism == Mechanism.FUSION:
        return counted(event.need, "beam die", "beam dice")
    return f"{hit_in_words(gun)} damage" + f", doubled on {gun.doubles_on} or less" * (gun.doubles_on > 0)


def _of_weapons(record: Record, event: Event) -> Parts:
    match event:
        case fullthrust.ArcSettled():
            arc = ARC_NAMES.get(event.arc, "neither")
            return "has ", unit_name(record.scenario, event.target), f" between two arcs; the die says {arc}"
        case fullthrust.BeamFired():
            target, effect = unit_name(record.scenario, event.target), _beam_effect(event, _gun_of(record, event))
            return f"fires her {_named(event.weapon, event.name)} at ", target, f', {event.inches:.1f}" away{effect}'
        case fullthrust.TorpedoFired():
            target, effect = unit_name(record.scenario, event.target), _effect(event.damage)
            aim = f"needing {event.need}+ for {_reward(event, _gun_of(record, event))}"
            weapon = f"her {event.name}" if event.name else f"a {NAMES[event.weapon]}"
            return f"fires {weapon} at ", target, f', {event.inches:.1f}" away, {aim}{effect}'
        case fullthrust.BurntOut():
            return (f"burns out her {event.name}",)
        case fullthrust.NeedleFired():
            target, result = unit_name(record.scenario, event.target), "a hit" if event.is_hit else "a miss"
            aim = f', {event.inches:.1f}" away, for her {_named(event.system, event.system_name)}: {result}'
            return (
                f"fires a {_named(event.weapon, event.name)} at ",
                target,
                aim + f", and {event.damage} damage" * (event.damage > 0),
            )
        case fullthrust.ArmourHit():
            return (f"loses {event.points} armour",)
    return ()


def _of_systems(event: Event) -> Parts:
    match event:
        case fullthrust.ThresholdChecked():
            return (f"has lost hull row {event.row}; each system fails on {event.need}+",)
        case fullthrust.SystemTested():
            return (
                f"checks her {_named(event.system, event.name, event.arcs)}: {'hit' if event.lost else 'it holds'}",
            )
        case fullthrust.LotsDrawn():
            return (f"draws lots among {counted(event.jobs, 'repair')}",)
        case fullthrust.RepairTried():
            parties = f", with {event.parties} parties" if event.parties > 1 else ""
            system = _named(event.system, event.name, event.arcs)
            return (f"{'repairs' if event.mended else 'works on'} her {system}{parties}",)
        case fullthrust.SystemNeedled():
            return (f"has her {_named(event.system, event.name, event.arcs)} hit by a needle, past repair",)
        case fullthrust.PulseFelt():
            return (f"feels the pulse; each system fails on {event.need}+" if event.need else "shrugs off the pulse",)
    return ()


def ordnance_name(kind: Kind) -> str:
    return "salvo" if is_among(kind, SALVOS) else "plasma bolt" if is_among(kind, BOLTS) else NAMES[kind]


def _of_missiles(record: Record, event: Event) -> Parts:
    match event:
        case fullthrust.SalvoLaunched(strength=0):
            return (f"fires a salvo at {place(event.to_x, event.to_y)}",)
        case fullthrust.MissileFlown():
            missile = f"{'launches' if event.is_launch else 'has'} her {ordnance_name(event.weapon)}"
            return (f"{missile}{', which flies' if event.is_launch else ' fly on'} to {place(event.to_x, event.to_y)}",)
        case fullthrust.MissileLost():
            how = " to a plasma bolt" if event.is_burnt else ", which finds no target"
            return (f"loses her {ordnance_name(event.weapon)}{how}",)
        case fullthrust.MissilesStruck() if not is_among(event.weapon, BOLTS):
            hits = (
                f": {counted(event.hits, 'hit')}, {event.damage or 'no'} damage"
                if event.hits
                else ", and it is stopped"
            )
            return f"has her {ordnance_name(event.weapon)} home on ", unit_name(record.scenario, event.target), hits
        case fullthrust.DefenceFired():
            what = "" if event.against == Kind.FIGHTER_GROUP else f"the {ordnance_name(event.against)} from "
            raider, kills = unit_name(record.scenario, event.raider), counted(event.kills, "kill")
            gun = "" if event.weapon == Kind.FIGHTER_GROUP else f"her {_named(event.weapon, event.name)} "
            return f"fires {gun}at {what}", raider, f": {kills}"
    return ()


def _of_bolts(record: Record, event: Event) -> Parts:
    match event:
        case fullthrust.SalvoLaunched():
            return (f"fires a plasma bolt of strength {event.strength} at {place(event.to_x, event.to_y)}",)
        case fullthrust.BoltBurst():
            return (f"has her plasma bolt {f'burst at strength {event.strength}' if event.strength else 'shot away'}",)
        case fullthrust.MissilesStruck():
            return "catches ", unit_name(record.scenario, event.target), f" in the burst{_effect(event.damage)}"
        case fullthrust.FriendHit():
            return "hits ", unit_name(record.scenario, event.target), f" with her own scattergun{_effect(event.damage)}"
    return ()


def _of_electronics(record: Record, event: Event) -> Parts:
    match event:
        case fullthrust.Shrouded():
            return ("raises her shroud",)
        case fullthrust.Scanned(is_read=False):
            return "cannot read the damage to ", unit_name(record.scenario, event.target)
        case fullthrust.Scanned():
            armour = f", {event.armour_lost} armour lost" * (event.armour_lost > 0)
            lost = f"; knocked out: {listed(with_counts(event.lost))}" * bool(event.lost)
            return "scans ", unit_name(record.scenario, event.target), f"{_effect(event.damage)}{armour}{lost}"
    return ()


def _of_the_core(event: Event) -> Parts:
    match event:
        case fullthrust.TimerSet(system=Kind.BRIDGE):
            spell = f"for {counted(event.turns, TURN)}" if event.turns else "until her bridge is mended"
            return (f"is out of control {spell}",)
        case fullthrust.TimerSet():
            return (f"has life support for {counted(event.turns, TURN)}, counting this one",)
        case fullthrust.ControlRegained():
            return ("is under control again",)
        case fullthrust.CoreTested():
            return ("has her power core explode" if event.explodes else "keeps her damaged power core in check",)
        case fullthrust.LeftAHulk():
            cause = "dumps her power core" if event.system == Kind.POWER_CORE else "loses her life support"
            return f"{cause}, and ", ("is left a hulk", "bold")
    return ()


def _of_fighters(record: Record, event: Event) -> Parts:
    match event:
        case fullthrust.MoraleTested():
            return ("presses on despite its losses" if event.attacks else "breaks off its attack",)
        case fullthrust.FightersAttacked():
            target, craft = unit_name(record.scenario, event.target), f" with {counted(event.craft, 'fighter')}"
            if record.units[event.target].fighters:
                return "dogfights ", target, f"{craft}: {counted(event.damage, 'kill')}"
            return "attacks ", target, craft + _effect(event.damage)
    return ()


def _alongside(record: Record, event: Event) -> Parts:
    match event:
        case fullthrust.BoardersFought():
            attack = f"{counted(event.attackers, 'factor')} of boarders, who roll {event.attack}"
            return (f"fights {attack}, with {event.defenders} of her own, who roll {event.defence}",)
        case fullthrust.RamTried():
            before, after = RAMS[event.result]
            return before, unit_name(record.scenario, event.target), after
        case fullthrust.BoardersRepelled():
            return (("beats off the boarders", "bold"),)
        case fullthrust.Resupplied():
            return "is reloaded by ", unit_name(record.scenario, event.carrier)
        case fullthrust.CargoDelivered():
            return ("delivers her cargo", "bold"), " to ", unit_name(record.scenario, event.carrier)
    return ()


def _of_mines(record: Record, event: Event) -> Parts:
    def mine(number: int) -> str:
        mines = record.scenario.mines + record.turns[-1].snapshot.mines_laid
        return f"mine at {place(mines[number].x, mines[number].y)}" if number < len(mines) else "mine"

    match event:
        case fullthrust.MineHeated():
            return (f"The {mine(event.mine)} {'burns up' if event.destroyed else 'stands the heat'}",)
        case fullthrust.MineLaid():
            return (f"lays the {mine(event.mine)}",)
        case fullthrust.MineSwept():
            return (f"sweeps for the {mine(event.mine)} and {SWEEPS[event.result]}",)
        case fullthrust.MineExploded():
            return (f"is attacked by the {mine(event.mine)}{_beam_effect(event)}",)
    raise TypeError(f"no sentence for {type(event).__name__}")


def _beam_effect(event: fullthrust.BeamFired | fullthrust.MineExploded, gun: Gun | None = None) -> str:
    if event.damage == UNKNOWN:
        return ""
    faces = BEAM_DAMAGE[min(max(event.screens, 0), len(BEAM_DAMAGE) - 1)]
    scoring = f"hitting on {faces.count(0) + 1}+{', double on 6' if faces[-1] > 1 else ''}"
    if gun and gun.mechanism == Mechanism.PLASMA:
        scoring = f"each die scoring its face less {2 + event.screens}"
    elif gun and gun.mechanism == Mechanism.EMP:
        return f", {scoring}: {counted(event.damage, 'hit')} on her systems"
    elif gun and hit_in_words(gun) != "1":
        scoring += f", for {hit_in_words(gun)} a hit"
    screen = f" through screen {event.screens}," if event.screens else ""
    return f",{screen} {scoring}{_effect(event.damage)}"


def _effect(damage: int) -> str:
    return f": {damage or 'no'} damage"
