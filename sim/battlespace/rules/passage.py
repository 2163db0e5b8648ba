"""This module flies a unit's track through the terrain, which is Full Thrust's at a hex to the inch."""

from sim.battlespace.rules.damage import damage_every_nose
from sim.battlespace.rules.losses import lose_frame, lose_frames, note_damage
from sim.battlespace.rules.parts import CAPITAL_SCALE, Kind, Place, is_capital_ship
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.ship import Ship
from sim.core.dice import roll
from sim.core.events import emit
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause
from sim.space.events import Exposed, Swung
from sim.space.hexmove import Track, lay_path, nearest_hex, pull_pose, take_pose
from sim.space.motion import log_flight
from sim.space.obstacles import is_scoured, roll_for_rubble, run_the_rocks
from sim.space.paths import TICKS

BEAM_DIE = (0, 0, 0, 1, 1, 2)


@rule
def minds_terrain(ship: Ship) -> bool:
    """Fighters fly round it."""
    return ship.kind != Kind.SQUADRON


@rule
def fly(battle: BattleState, ship: Ship, track: Track) -> None:
    lay_path(ship.pose, track, ship.path)
    is_exposed = battle.field.has_obstacles and minds_terrain(ship)
    has_crashed, cause = run_the_rocks(battle, ship) if is_exposed else (False, Cause.ASTEROID)
    log_flight(battle, ship, TICKS)
    if has_crashed:
        track.end.q, track.end.r = nearest_hex(ship.path.x, ship.path.y)
    take_pose(ship, track.end)
    if has_crashed:
        lose_frames(battle, ship, Place.FLYING, cause)
    elif is_exposed:
        if battle.field.does_harm:
            take_knocks(battle, ship)
        if ship.on_field:
            feel_gravity(battle, ship, track)


@rule
def take_knocks(battle: BattleState, ship: Ship) -> None:
    """Damage is capital. What no armour stops is halved against structure, as any other damage to that is."""
    rubble, frame = roll_for_rubble(battle, ship), ship.frames[0]
    lost = min(frame.structure, (rubble + 1) // 2 * (1 if is_capital_ship(ship.kind) else CAPITAL_SCALE))
    if lost > 0:
        frame.structure -= lost
        note_damage(battle, ship, lost, Cause.ASTEROID_FIELD)
        if frame.structure == 0:
            lose_frame(battle, ship, 0, Cause.ASTEROID_FIELD)
    if ship.on_field and is_scoured(battle.field, battle.result.turn, ship.path):
        damage = BEAM_DIE[roll(battle.dice, 6) - 1]
        emit(battle.log, Exposed(ship.id, Cause.DUST))
        damage_every_nose(battle, ship, CAPITAL_SCALE * damage, Cause.DUST)


@rule
def feel_gravity(battle: BattleState, ship: Ship, track: Track) -> None:
    body = pull_pose(battle.field, ship.path, track.end, battle.setting.is_vector)
    if body != NOBODY and (track.end.dq != ship.pose.dq or track.end.dr != ship.pose.dr):
        take_pose(ship, track.end)
        emit(battle.log, Swung(ship.id, battle.field.regions[body].effect, ship.course, ship.speed))
