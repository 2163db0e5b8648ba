"""This module lists how other bots depart from the captain: in an admiral's tactics, and in a cadet's habits."""

import itertools
from collections.abc import Iterator, Sequence

from sim.core.orders import Fire, Goal, Helm, Task, TaskKind, with_tasks
from sim.core.rule import NOBODY
from sim.core.scripts import AT_THE_NEAREST, Script, Style, automatic
from sim.core.status import Status
from sim.core.tactics import Tactic, enemies_by_range, spans
from sim.fullthrust.captain.decide import CRUISING_SPEEDS, foresee
from sim.fullthrust.captain.hazards import peril_of_move
from sim.fullthrust.captain.intent import Intent
from sim.fullthrust.rules.cinematic import turn_limit
from sim.fullthrust.rules.system_names import MISSILES_SET, SALVOS_SET
from sim.fullthrust.state.battle import BattleState
from sim.fullthrust.state.sight import Contact, Sight
from sim.space.landmarks import landmarks
from sim.space.paths import run_of

SPEEDS = (3, 6, 9, 13, 18)
RANGES = (3, 11, 17, 23, 34)
NEAREST_MARKS, COSTLIEST_MARKS = 2, 2
SAFE_ENOUGH = 0.1
ALWAYS, NEVER = 1000.0, -1.0

CADET = (Script(every=3, order=AT_THE_NEAREST, style=Style(speed=10, least_speed=6, caution=0.5, cohesion=0.0)),)
USUAL_TACTICS = (Tactic("cruise at 8", {"speed": 8}),)
RIVALS = (
    *(Script(style=Style(speed=speed)) for speed in CRUISING_SPEEDS),
    Script(style=Style(speed=14, least_speed=6, cohesion=0.0)),
    Script(style=Style(speed=8, stand_off=22, caution=0.5)),
)


def tactics(battle: BattleState, contacts: Sequence[Contact], units: Sequence[int]) -> Iterator[Tactic]:
    own = [contacts[unit] for unit in units]
    enemies = [contacts[each.id] for each in enemies_by_range(contacts, units)]
    ships = [each for each in enemies if not each.is_fighter_group]
    costliest = sorted(ships, key=lambda each: -each.points)[:COSTLIEST_MARKS]
    cargoes = [each for each in ships if each.interest][:NEAREST_MARKS]
    marks = list(dict.fromkeys([*ships[:NEAREST_MARKS], *costliest, *cargoes]))
    if all(each.is_fighter_group for each in own):
        yield from _sorties(contacts, marks)
        return
    yield from (Tactic("concentrate on {}", {"quarry": each.id}, mark=each.id) for each in marks)
    yield from (Tactic(f"cruise at {speed}", {"speed": speed, "least_speed": speed // 3}) for speed in SPEEDS)
    yield from (Tactic(f'fight at {inches}"', {"stand_off": inches}) for inches in RANGES)
    yield Tactic("keep out of the enemy's arcs", {"caution": 1.0})
    yield Tactic("press on without waiting for the fleet", {"cohesion": 0.0})
    yield Tactic("come to rest and let the enemy close", {"speed": 0, "least_speed": 0})
    under_way = [each for each in own if not each.is_fighter_group and each.status == Status.ACTIVE and each.thrust]
    if under_way:
        yield from (each for each in _manoeuvres(battle, under_way) if _is_safe(battle, contacts, under_way, each))
    yield from _errands(battle, contacts, own, marks)


def _manoeuvres(battle: BattleState, ships: Sequence[Contact]) -> Iterator[Tactic]:
    """Yield plotted moves that the weakest of the ships could make."""
    thrust = min(each.thrust for each in ships)
    yield from spans("hold course and speed", automatic(helm=Helm.PLOTTED), 1, 3)
    if battle.setting.vector_movement:
        for turn in (0, -2, 2, -4, 4, 6):
            order = automatic(helm=Helm.PLOTTED, turn=turn, then_accelerate=thrust)
            yield from spans(f"{_turning('rotate', turn)}burn {thrust}", order, 1)
        return
    widest = min(turn_limit(each, thrust) for each in ships)
    slowest = min(each.speed for each in ships)
    for turn in range(-widest, widest + 1) if len(ships) == 1 else sorted({-widest, 0, widest}):
        spare = thrust - abs(turn)
        for change in sorted({-min(spare, slowest), spare} | ({0} if len(ships) == 1 else set())):
            if turn or change:
                pace = f"{'speed up' if change > 0 else 'slow'} by {abs(change)}" if change else "hold speed"
                order = automatic(helm=Helm.PLOTTED, turn=turn, accelerate=change)
                yield from spans(_turning("turn", turn) + pace, order, 1)


def _is_safe(battle: BattleState, contacts: Sequence[Contact], ships: Sequence[Contact], tactic: Tactic) -> bool:
    """Where a ship is worth nothing to the score, play-outs alone would not keep her off the rocks."""
    if not battle.field.has_obstacles or tactic.order is None:
        return True
    tables = battle.sides, contacts, (), battle.mines, battle.mine_patches, battle.field, battle.objectives
    sight = Sight(ships[0].controller, *tables, battle.setting, battle.result.turn + 1)
    for ship in ships:
        intent = Intent(open_edges=ship.exit_edges)
        foresee(sight, ship, tactic.order, intent)
        speed = run_of(intent.path)
        if peril_of_move(sight, ship, intent, intent.course, intent.new_dx, intent.new_dy, speed) > SAFE_ENOUGH:
            return False
    return True


def _turning(verb: str, points: int) -> str:
    return f"{verb} {abs(points)} to {'starboard' if points > 0 else 'port'} and " if points else ""


def _errands(
    battle: BattleState, contacts: Sequence[Contact], own: Sequence[Contact], marks: Sequence[Contact]
) -> Iterator[Tactic]:
    yield from _detours(battle, contacts, own)
    if battle.field.has_jump_point or battle.field.has_edges:
        yield Tactic("leave the table" if battle.field.has_edges else "make for the jump point", {"beaten_at": ALWAYS})
        yield Tactic("fight on, whatever the damage", {"beaten_at": NEVER, "crippled_at": NEVER})
    else:
        yield Tactic("break off", order=automatic(helm=Helm.GOAL, withdraw=True, break_off=True))
    if any(each.present and each.is_hostile and each.status == Status.STRUCK for each in contacts):
        yield from spans("take the nearest prize", automatic(helm=Helm.GOAL, goal=Goal.PRIZE), 3)
    if any(each.hangars for each in own):
        yield from spans("launch fighters", with_tasks(automatic(), Task(TaskKind.LAUNCH)), 2)
    if any(each.armament.salvo_range or each.armament.missiles for each in own):
        yield from spans("keep back its ordnance", automatic(fire=Fire.AT_WILL), 1)
        for mark in marks:
            tasks = (Task(TaskKind.FIRE_WEAPONS, kinds, mark.id) for kinds in (SALVOS_SET, MISSILES_SET))
            has = any(each.armament.salvo_range for each in own), any(each.armament.missiles for each in own)
            order = with_tasks(
                automatic(fire=Fire.AT_WILL), *(task for task, wanted in zip(tasks, has, strict=True) if wanted)
            )
            yield Tactic("spend its ordnance on {}", order=order, turns=1, mark=mark.id)
    if any(each.has_shroud for each in own):
        yield from spans("raise its shroud", with_tasks(automatic(), Task(TaskKind.SHROUD)), 1, 2)
    for mark in (each for each in marks if each.thrust == 0 and not battle.setting.striking):
        yield Tactic("board {}", order=automatic(helm=Helm.GOAL, goal=Goal.BOARD, mark=mark.id), mark=mark.id)


def _detours(battle: BattleState, contacts: Sequence[Contact], own: Sequence[Contact]) -> Iterator[Tactic]:
    """Yield the places that are worth going by, and what a ship might do in place of its errand."""
    for words, x, y in landmarks(battle, own[0]):
        yield from spans(f"make for {words}", automatic(helm=Helm.GOAL, goal=Goal.POINT, x=x, y=y), 2, 5)
    if any(each.errand != NOBODY for each in own):
        yield from spans("leave its errand, and fight,", automatic(helm=Helm.GOAL, goal=Goal.INTERCEPT), 2, 6)
    wards = (each for each in contacts if each.present and each.is_ward and each not in own)
    for ward in itertools.islice(wards, 1):
        yield Tactic("stay by {}", order=automatic(helm=Helm.GOAL, goal=Goal.ESCORT, mark=ward.id), mark=ward.id)


def _sorties(contacts: Sequence[Contact], marks: Sequence[Contact]) -> Iterator[Tactic]:
    friends = [each for each in contacts if each.present and not each.is_hostile and each.status == Status.ACTIVE]
    wards = sorted((each for each in friends if not each.is_fighter_group), key=lambda each: -each.points)
    raiders = [each for each in contacts if each.present and each.is_hostile and each.is_fighter_group]
    for mark in [*marks, *raiders[:NEAREST_MARKS]]:
        order = automatic(helm=Helm.GOAL, goal=Goal.INTERCEPT, mark=mark.id)
        yield Tactic("attack {}", order=order, turns=4, mark=mark.id)
    for ward in wards[:COSTLIEST_MARKS]:
        order = automatic(helm=Helm.GOAL, goal=Goal.ESCORT, mark=ward.id)
        yield from (Tactic(f"screen {{}} for {n} turns", order=order, turns=n, mark=ward.id) for n in (2, 4))
