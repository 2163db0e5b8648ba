"""This module says what missiles and salvos do, once point defence has had its shot."""

from sim.core.dice import roll, roll_total
from sim.core.events import emit
from sim.core.rule import rule
from sim.fullthrust.events import MissilesStruck, PulseFelt
from sim.fullthrust.rules.damage import check_systems
from sim.fullthrust.rules.hits import hit_by_warhead
from sim.fullthrust.rules.needles import OPEN_TO_NEEDLES, needle, pick_system
from sim.fullthrust.rules.systems import SALVOS, Kind, is_among
from sim.fullthrust.state.battle import BattleState, Missile
from sim.fullthrust.state.ship import Ship, screens_of
from sim.space.craft import note_harm

WARHEAD_DICE = 2
NEEDLE_WARHEAD_NEED = 4
PULSE_NEEDS = (0, 0, 0, 5, 5, 4, 4)  # for each system to fail, by the die less screens; 0 for no check


@rule
def strike_home(battle: BattleState, missile: Missile, target: Ship, kills: int) -> None:
    """Ordinary screens stop none of the damage."""
    hits, total = max(0, (roll(battle.dice, 6) if is_among(missile.kind, SALVOS) else 1) - kills), 0
    for _ in range(0 if missile.kind == Kind.EMP_MISSILE else hits):
        dice = WARHEAD_DICE if missile.kind == Kind.MISSILE else 1
        total += hit_by_warhead(target, roll_total(battle.dice, dice, 6), dice)
    note_harm(battle, target, battle.ships[missile.ship].side, total)
    if hits > 0 and missile.kind == Kind.NEEDLE_MISSILE and roll(battle.dice, 6) >= NEEDLE_WARHEAD_NEED:
        needle(target, pick_system(target, missile.aim, OPEN_TO_NEEDLES))
    emit(battle.log, MissilesStruck(missile.ship, target.id, missile.kind, missile.x, missile.y, hits, total))
    if hits > 0 and missile.kind == Kind.EMP_MISSILE:
        need = PULSE_NEEDS[max(0, roll(battle.dice, 6) - screens_of(target))]
        emit(battle.log, PulseFelt(target.id, need))
        if need > 0:
            check_systems(battle, target, need)
    missile.turns_left = 0
