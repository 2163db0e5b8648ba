"""This module covers nerve, running when broken, bottle tests and rallying."""

from sim.core.dice import roll, roll_2d6
from sim.core.events import Withdrew
from sim.core.status import Status
from sim.ground.profiles.gangs.events import BottleRolled, RunRolled, Trial
from sim.ground.profiles.gangs.fighter import Fighter
from sim.ground.profiles.gangs.figures import CHAMPION, LEADER, RANKS
from sim.ground.profiles.gangs.ledger import crew_of, deal, ledger_of, near, passes, plays, present, rule_of
from sim.ground.profiles.gangs.rewards import escaped
from sim.ground.profiles.gangs.specials import LateBottleTests, TacticsCards, nearest_edge
from sim.ground.profiles.gangs.terms import Tactic
from sim.ground.rules.movement import travel
from sim.ground.rules.reach import reach_of
from sim.ground.state.battle import BattleState
from sim.ground.state.grid import Hex, length
from sim.ground.state.piece import Mobility

NERVE_RANGE = 3
EXAMPLE_RANGES = {LEADER: 12, CHAMPION: 6}  # within which one that stays keeps its friends from fleeing
REFUGES_TRIED, WATCHERS = 24, 3


def shake_friends(battle: BattleState, casualty: Fighter) -> None:
    for friend in near(battle, casualty, casualty.side, NERVE_RANGE):
        if (
            friend.is_steady
            and not _keeps_cool(battle, friend, Trial.NERVE)
            and not plays(battle, friend.side, Tactic.STEADY_NERVES)
        ):
            friend.is_broken = True
            run_for_cover(battle, friend)


def run_for_cover(battle: BattleState, fighter: Fighter) -> None:
    """If it can reach an edge it leaves. Otherwise it seeks room, to be out of sight, cover, and then distance."""
    inches, gait = fighter.card.stats.move // 2 if fighter.is_prone else roll_2d6(battle.dice), fighter.gait
    battle.emit(RunRolled(fighter.id, inches, is_charge=False))
    reach = reach_of(battle, fighter, mobility=Mobility(inches, inches, is_mobile=True))
    enemies = sorted(present(battle, 1 - fighter.side), key=lambda each: length(each.hex - fighter.hex))[:WATCHERS]

    def room(spot: Hex) -> int:
        return min((length(each.hex - spot) for each in enemies), default=0)

    def safety(spot: Hex) -> tuple[bool, int, int]:
        sights = [battle.eyes.look(each.hex, 1, spot, 1) for each in enemies]
        return room(spot) > NERVE_RANGE, min((3 if s is None else s.hindrance for s in sights), default=0), room(spot)

    spots = sorted(reach.gaits, key=lambda spot: (-room(spot), spot))
    refuge = max(spots[:: 1 + len(spots) // REFUGES_TRIED], key=safety, default=fighter.hex)
    travel(battle, fighter, reach.way_off(nearest_edge(battle, fighter)) or reach.route_to(refuge))
    fighter.has_fled, fighter.has_exited, fighter.gait = fighter.status is Status.WITHDRAWN, False, gait


def take_bottle_test(battle: BattleState, side: int) -> None:
    crew, delay = crew_of(battle, side), rule_of(battle, LateBottleTests)
    casualties = sum(
        each.is_down or each.status in (Status.DESTROYED, Status.WITHDRAWN)
        for each in crew
        if each not in escaped(battle, side)
    )
    if not casualties or ledger_of(battle).sides[side].has_bottled or (delay and battle.turn <= delay.rounds):
        return
    total = roll(battle.dice, 6) + casualties
    battle.emit(BottleRolled(side, total, len(crew)))
    if total > len(crew):
        battle.update_ledger(side, has_bottled=not plays(battle, side, Tactic.HOLD_THE_LINE))
    elif delay and rule_of(battle, TacticsCards):
        deal(battle, side)


def flee_the_field(battle: BattleState, side: int) -> None:
    """Fighters flee from a gang that has bottled out. Leaders test first."""
    examples: list[Fighter] = []
    for fighter in sorted(present(battle, side), key=lambda each: RANKS.index(each.card.kind)):
        if any(length(each.hex - fighter.hex) <= EXAMPLE_RANGES[each.card.kind] for each in examples):
            continue
        if not passes(battle, fighter, Trial.FLIGHT, fighter.card.stats.cool):
            fighter.status, fighter.has_fled = Status.WITHDRAWN, True
            battle.emit(Withdrew(fighter.id))
        elif fighter.card.kind in EXAMPLE_RANGES and fighter.is_steady:
            examples.append(fighter)


def rally(battle: BattleState, fighter: Fighter) -> None:
    fighter.is_broken = not _keeps_cool(battle, fighter, Trial.RALLY)


def _keeps_cool(battle: BattleState, fighter: Fighter, trial: Trial) -> bool:
    support = sum(each.is_steady for each in near(battle, fighter, fighter.side, NERVE_RANGE))
    return passes(battle, fighter, trial, fighter.card.stats.cool - support)
