"""This module lists how other bots depart from the captain: in an admiral's tactics, and in a cadet's habits."""

from collections.abc import Iterator, Sequence

from sim.battlespace.rules.parts import Kind
from sim.battlespace.state.battle import BattleState
from sim.battlespace.state.sight import Contact
from sim.core.hexes import column_and_row
from sim.core.orders import Goal, Helm, Task, TaskKind, with_tasks
from sim.core.rule import NOBODY
from sim.core.scripts import AT_THE_NEAREST, Script, Style, automatic
from sim.core.status import Status
from sim.core.tactics import Tactic, enemies_by_range, spans
from sim.space.hexmove import hex_at
from sim.space.landmarks import landmarks

SPEEDS = (2, 5)
RANGES = (3, 18, 30, 45)
HASTES = (-1, 1, 2, 4, 8)
NEAREST_MARKS, LARGEST_MARKS = 2, 3

CADET = (Script(every=2, order=AT_THE_NEAREST),)
RIVALS = (Script(), Script(), Script(style=Style(haste=2)), Script(style=Style(stand_off=18)))


def tactics(battle: BattleState, contacts: Sequence[Contact], units: Sequence[int]) -> Iterator[Tactic]:
    own = [contacts[unit] for unit in units]
    enemies = [contacts[each.id] for each in enemies_by_range(contacts, units)]
    largest = sorted(enemies, key=lambda each: -each.toughness)[:LARGEST_MARKS]
    vital = [each for each in enemies if each.is_objective or each.troops or each.interest][: LARGEST_MARKS + 1]
    for mark in dict.fromkeys([*enemies[:NEAREST_MARKS], *largest, *vital]):
        yield Tactic("concentrate on {}", {"quarry": mark.id}, mark=mark.id)
    yield from (Tactic(f"keep {hexes} hexes from its quarry", {"stand_off": hexes}) for hexes in RANGES)
    yield from (Tactic(f"close at no more than {speed}", {"speed": speed}) for speed in SPEEDS)
    yield from spans("evade", automatic(evade=True), 2, 6)
    yield from spans("hold course and speed, or stay aboard,", automatic(helm=Helm.UNSET), 1, 3, 8)
    yield Tactic("withdraw", order=automatic(helm=Helm.GOAL, withdraw=True))
    for words, x, y in landmarks(battle, own[0]):
        column, row = column_and_row(*hex_at(x, y))
        yield from spans(f"make for {words}", automatic(helm=Helm.GOAL, goal=Goal.POINT, x=column, y=row), 2, 5)
    if any(each.errand != NOBODY for each in own):
        yield from spans("leave its errand, and fight,", automatic(helm=Helm.GOAL, goal=Goal.INTERCEPT), 2, 6)
    wards = [each for each in contacts if each.present and (each.is_objective or each.is_ward) and not each.is_hostile]
    for ward in wards[:NEAREST_MARKS]:
        if ward not in own:
            order = automatic(helm=Helm.GOAL, goal=Goal.ESCORT, mark=ward.id)
            yield Tactic("stay by {}", order=order, mark=ward.id)
    if any(each.troops for each in own):
        yield from (Tactic(_setting_out(turns), {"haste": turns}) for turns in HASTES)
    if all(each.status == Status.CARRIED for each in own):
        leaving = Task(TaskKind.UNDOCK if own[0].kind == Kind.DROPSHIP else TaskKind.LAUNCH)
        yield Tactic("leave its carrier now", order=with_tasks(automatic(), leaving), turns=1)
    if all(each.kind == Kind.SQUADRON for each in own):
        yield from (Tactic(f"overburn by up to {heat}", order=automatic(heat=heat)) for heat in (0, 10))


def _setting_out(turns: int) -> str:
    return f"send the troops {abs(turns)} {'turn' if abs(turns) == 1 else 'turns'} {'early' if turns > 0 else 'late'}"
