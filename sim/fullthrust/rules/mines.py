"""This module covers mines: laying them, meeting them and sweeping them."""

from sim.core.dice import roll
from sim.core.events import emit
from sim.core.rule import NOBODY, rule
from sim.core.status import Cause
from sim.fullthrust.events import MineExploded, MineHeated, MineLaid, MineSwept, Sweep
from sim.fullthrust.rules.damage import suffer
from sim.fullthrust.rules.hits import roll_beams
from sim.fullthrust.rules.systems import Kind
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.capabilities import update_capabilities
from sim.fullthrust.state.ship import Ship, count_working, is_working, screens_of, use_up
from sim.space.colours import is_fighting
from sim.space.craft import note_harm
from sim.space.events import OrderRefused, Refusal
from sim.space.field import Effect
from sim.space.geometry import NEVER
from sim.space.motion import log_flight
from sim.space.patches import PATCH, Patch, nears, stretch
from sim.space.paths import TICKS, Path, first_contact, position_at
from sim.space.sides import is_hostile
from sim.space.terrain import region_at, roll_damage, terrain_damage

MINE_RADIUS = 3.0
MINE_DICE = 2
SWEEP_TABLE = (Sweep.DETONATED, Sweep.MISSED, Sweep.CLEARED, Sweep.CLEARED, Sweep.CLEARED, Sweep.CLEARED)


@rule
def heat_mines(battle: BattleState) -> None:
    """The sun heats mines before the game. One point of damage destroys a mine."""
    for number, mine in enumerate(battle.mines[: battle.setting.first_mines]):
        band = region_at(battle.field, Effect.HEAT, mine.x, mine.y)
        if band != NOBODY:
            mine.live = roll_damage(battle.field.regions[band], battle.dice) == 0
            emit(battle.log, MineHeated(number, not mine.live))
        elif terrain_damage(battle.field, mine.x, mine.y) > 0:
            mine.live = False
            emit(battle.log, MineHeated(number, True))


@rule
def stream_sweeps(battle: BattleState) -> None:
    for ship in battle.ships:
        ordered = ship.on_field and not ship.is_fighter_group and battle.orders[ship.id].sweep
        ship.sweeping = ordered and ship.can_sweep and is_fighting(ship)
        if ordered and not ship.sweeping:
            emit(battle.log, OrderRefused(ship.id, Refusal.NO_SWEEPER if is_fighting(ship) else Refusal.NOT_FIGHTING))


@rule
def passes_near(path: Path, patch: Patch) -> bool:
    for leg in path.legs[: path.count]:
        if nears(patch, leg.x, leg.y, leg.dx, leg.dy, MINE_RADIUS):
            return True
    return False


@rule
def find_next_mine(battle: BattleState, ship: Ship, after_time: float, after_mine: int) -> bool:
    """Note the next live enemy mine on the ship's path, taking them by time and then by number."""
    ship.next_mine, ship.next_mine_time = NOBODY, NEVER
    if not passes_near(ship.path, battle.setting.minefields[ship.side]) or not is_fighting(ship):
        return False
    for patch in battle.mine_patches:
        for number in range(patch.first, patch.end if passes_near(ship.path, patch) else 0):
            mine = battle.mines[number]
            if mine.live and is_hostile(battle.sides, ship.side, mine.side):
                time = first_contact(ship.path, mine.x, mine.y, MINE_RADIUS)
                is_later = time > after_time or (time == after_time and number > after_mine)
                if is_later and time < ship.next_mine_time:
                    ship.next_mine, ship.next_mine_time = number, time
    return ship.next_mine != NOBODY


@rule
def meet_mines(battle: BattleState, tick: int) -> None:
    """Resolve every contact up to this tick. Where several ships reach one mine, the earliest takes it."""
    while True:
        first, time = NOBODY, NEVER
        for ship in battle.ships:
            if ship.next_mine_time < time:
                first, time = ship.id, ship.next_mine_time
        if time > tick / TICKS:
            return
        ship = battle.ships[first]
        if battle.mines[ship.next_mine].live:
            meet_mine(battle, ship, ship.next_mine, time)
            if not ship.on_field:
                log_flight(battle, ship, tick)
        find_next_mine(battle, ship, time, ship.next_mine)


@rule
def meet_mine(battle: BattleState, ship: Ship, number: int, time: float) -> None:
    if ship.sweeping:
        result = SWEEP_TABLE[roll(battle.dice, 6) - 1]
        emit(battle.log, MineSwept(ship.id, number, time, result))
        if result != Sweep.DETONATED:
            battle.mines[number].live = result == Sweep.MISSED
            return
    battle.mines[number].live = False
    damage = roll_beams(battle.dice, battle.setting.beam, ship, MINE_DICE, screens_of(ship), 0)[0]
    emit(battle.log, MineExploded(ship.id, number, time, screens_of(ship), damage))
    note_harm(battle, ship, battle.mines[number].side, 1)
    suffer(battle, ship, Cause.MINE)


@rule
def lay_mines(battle: BattleState, ship: Ship) -> None:
    """Mines are laid once every ship has moved, so that they are armed from the next turn.

    Ours: they are spaced along its path.
    """
    layers, laid = count_working(ship, Kind.MINELAYER) if is_fighting(ship) else 0, 0
    for system in ship.systems[: ship.system_count]:
        if layers > 0 and system.kind == Kind.MINELAYER and is_working(system):
            laid += 1
            if lay_mine(battle, ship, max(1, TICKS * laid // layers)):
                use_up(system)
    if laid == 0:
        emit(battle.log, OrderRefused(ship.id, Refusal.NO_MINES if is_fighting(ship) else Refusal.NOT_FIGHTING))
    update_capabilities(ship)


@rule
def lay_mine(battle: BattleState, ship: Ship, tick: int) -> bool:
    for number, mine in enumerate(battle.mines):
        if mine.side == NOBODY:
            mine.x, mine.y = position_at(ship.path, tick)
            mine.side, mine.live = ship.side, terrain_damage(battle.field, mine.x, mine.y) == 0
            enclose(battle, number)
            emit(battle.log, MineLaid(ship.id, number, tick / TICKS))
            return True
    return False


@rule
def enclose(battle: BattleState, number: int) -> None:
    """Stretch a mine's patch to hold it, and the minefield that threatens each hostile side."""
    mine = battle.mines[number]
    stretch(battle.mine_patches[number // PATCH], mine.side, mine.x, mine.y)
    for side in range(len(battle.sides)):
        if is_hostile(battle.sides, side, mine.side):
            stretch(battle.setting.minefields[side], mine.side, mine.x, mine.y)
