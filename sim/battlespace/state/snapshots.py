"""This module converts between a battle's tables and snapshots."""

import attrs

from sim.battlespace.rules.ending import Ending
from sim.battlespace.rules.parts import System
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.scenario import FrameState, HangarState, ShipState, TaskForceSnapshot
from sim.battlespace.state.ship import Frame, Ship
from sim.core.rule import NOBODY
from sim.space.craft import Pose
from sim.space.progress import progress_of
from sim.space.sensors import dealings_of, harm_in, identifiers_of

TRANSLATED = (
    "axial",
    "velocity",
    "frames",
    "volleys",
    "hangars",
    "carrier",
    "boarded_from",
    "is_identified",
    "identified_by",
    "harm_by",
)
COPIED = tuple(field.name for field in attrs.fields(ShipState) if field.name not in TRANSLATED)


def take_snapshot(battle: BattleState) -> TaskForceSnapshot:
    dice, result = battle.dice, battle.result
    return TaskForceSnapshot(
        turn=result.turn,
        dice=(dice.a, dice.b, dice.c, dice.counter),
        units=tuple(map(state_of, battle.ships)),
        ending=Ending(result.ending),
        ending_subject=_or_none(result.side),
        screens=tuple((each.q, each.r, each.screens) for each in battle.screens.clouds[: battle.screens.count]),
        **progress_of(battle),
    )


def _or_none(number: int) -> int | None:
    return None if number == NOBODY else number


def _or_nobody(number: int | None) -> int:
    return NOBODY if number is None else number


def state_of(ship: Ship) -> ShipState:
    return ShipState(
        **{name: getattr(ship, name) for name in COPIED},
        **dealings_of(ship),
        axial=(ship.pose.q, ship.pose.r),
        velocity=(ship.pose.dq, ship.pose.dr),
        frames=tuple(map(_frame_state, ship.frames)),
        volleys=tuple(mount.volleys for bay in ship.bays for mount in bay.mounts),
        hangars=tuple(
            HangarState(room=each.room, doors=each.doors, recovered=tuple(each.recovered)) for each in ship.hangars
        ),
        carrier=_or_none(ship.carrier),
        boarded_from=_or_none(ship.boarded_from),
    )


def _frame_state(frame: Frame) -> FrameState:
    return FrameState(
        place=frame.place,
        berth=frame.berth,
        armour=tuple(frame.armour),
        structure=frame.structure,
        heat=frame.heat,
        hits=tuple((System(system), hits) for system, hits in enumerate(frame.hits) if hits),
        wing_hits=frame.wing_hits,
    )


def restore_ship(ship: Ship, state: ShipState) -> None:
    for name in COPIED:
        setattr(ship, name, getattr(state, name))
    ship.identified_by, ship.harm_by = identifiers_of(state), harm_in(state)
    ship.pose = Pose(*state.axial, state.course // 2 % 6, state.speed, *state.velocity)
    ship.carrier, ship.boarded_from = _or_nobody(state.carrier), _or_nobody(state.boarded_from)
    for hangar, was in zip(ship.hangars, state.hangars, strict=True):
        hangar.room, hangar.doors = was.room, was.doors
        hangar.recovered = [count for count, _ in zip(was.recovered, hangar.recovered, strict=True)]
    for mount, volleys in zip((mount for bay in ship.bays for mount in bay.mounts), state.volleys, strict=True):
        mount.volleys = volleys
    for frame, then in zip(ship.frames, state.frames, strict=True):
        frame.place, frame.berth, frame.structure = then.place, then.berth, then.structure
        frame.armour = [points for points, _ in zip(then.armour, frame.armour, strict=True)]
        frame.heat, frame.wing_hits = then.heat, then.wing_hits
        frame.hits = [dict(then.hits).get(system, 0) for system in System]
