"""This module covers a screen launcher's fire, which goes to a hex, needs no roll and harms all that is there."""

import math

from sim.battlespace.events import ScreenLaid
from sim.battlespace.rules.arcs import BRACKETS, Aspect, arcs_toward, bracket_of, covers
from sim.battlespace.rules.damage import Hit, check_fatal_damage, land_hit_on
from sim.battlespace.rules.parts import Kind, Place, WeaponType
from sim.battlespace.rules.screens import add_screens, is_screened
from sim.battlespace.rules.targeting import DIRECTED
from sim.battlespace.state.battle import Attack, BattleState
from sim.battlespace.state.ship import Ship
from sim.core.events import emit
from sim.core.hexes import axial, hex_length
from sim.core.orders import Task
from sim.core.rule import rule
from sim.core.status import Cause
from sim.space.craft import note_harm
from sim.space.events import OrderRefused, Refusal
from sim.space.hexmove import centre_of
from sim.space.obstacles import is_blocked

AT_A_HEX = -2  # in place of a bearing
HITS_ON_A_SMALL_CRAFT = 3


@rule
def aim_at_a_hex(battle: BattleState, ship: Ship, task: Task) -> None:
    q, r = axial(math.floor(task.x + 0.5), math.floor(task.y + 0.5))
    dq, dr, aimed = q - ship.pose.q, r - ship.pose.r, 0
    hexes, (x, y) = hex_length(dq, dr), centre_of(q, r)
    arcs = -1 if hexes == 0 else arcs_toward(dq, dr, ship.pose.facing, ship.is_rolled)
    is_clear = not is_screened(battle.screens, ship.pose, q, r) and not is_blocked(
        battle.field, battle.result.turn, ship, x, y
    )
    bracket = bracket_of(hexes, False)
    for bay in ship.bays[: ship.bay_count if is_clear and bracket < BRACKETS else 0]:
        is_free = bay.type == WeaponType.SCREEN_LAUNCHER and bay.value < DIRECTED and aimed != task.most
        if is_free and bay.damage[bracket] > 0 and covers(arcs, bay.arc):
            bay.bearing, bay.value, bay.q, bay.r, aimed = AT_A_HEX, DIRECTED, q, r, aimed + 1
    if aimed == 0:
        emit(battle.log, OrderRefused(ship.id, Refusal.NO_LAUNCHER))


@rule
def lay_screen(battle: BattleState, attack: Attack) -> None:
    ship = battle.ships[attack.ship]
    bay = ship.bays[attack.bay]
    add_screens(battle.screens, bay.q, bay.r, attack.weapons)
    emit(battle.log, ScreenLaid(ship.id, bay.q, bay.r, attack.weapons))
    for target in battle.ships:
        if not target.on_field or target.pose.q != bay.q or target.pose.r != bay.r:
            continue
        hits = HITS_ON_A_SMALL_CRAFT if target.kind == Kind.SMALL_CRAFT else 1
        each, total = attack.damage // hits, attack.damage * attack.weapons * target.flying
        target.damage_seen += total if battle.setting.has_fog else 0
        note_harm(battle, target, ship.side, total)
        for number in range(target.frame_count):
            for _ in range(hits * attack.weapons):
                if target.frames[number].place == Place.FLYING:
                    land_hit_on(
                        battle, target, number, Hit(Aspect.NOSE.value, each, each, False, False, 0, False), Cause.FIRE
                    )
        if target.kind == Kind.SQUADRON:
            check_fatal_damage(battle, target, Cause.FIRE)
