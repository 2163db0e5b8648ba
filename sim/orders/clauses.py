"""Reading what a line tells a unit to do."""

import re

import lark

from sim.core.names import fold, quote, suggest
from sim.core.orders import ANY_SPEED, MAX_TASKS, Chore, Fire, Goal, Helm, Order, Task
from sim.core.rule import NOBODY
from sim.core.scenario import Vocabulary
from sim.orders.moves import parse_move
from sim.orders.names import Names
from sim.orders.syntax import OrderError, Tree, accepted, explain_clauses, parse, tidy

MAX_HEAT = 15
FIRE_CLAUSES = {
    "fire_at": Fire.AT_TARGET,
    "prefer": Fire.PREFER_TARGET,
    "fire_at_will": Fire.AT_WILL,
    "hold_fire": Fire.HOLD,
}
GOALS = {
    "move_to": Goal.JOIN,
    "intercept": Goal.INTERCEPT,
    "board": Goal.BOARD,
    "dock_with": Goal.DOCK,
    "ram": Goal.RAM,
}
CHORES = {"launch": Chore.LAUNCH, "scramble": Chore.SCRAMBLE, "undock": Chore.UNDOCK, "recover": Chore.RECOVER}
ONE_EACH = {
    'there are two moves; write the turn and the change of speed together, as in "P2 +4"': ("move",),
    "there are two fire orders; keep one of fire at, prefer, fire at will and hold fire": tuple(FIRE_CLAUSES),
    "there are two goals; keep one of move to, intercept, board, dock with, ram and withdraw": (*GOALS, "withdraw"),
    **{f'"{word}" is given twice; keep one': (word,) for word in ("then", "after", "heat")},
}


def read_order(text: str, side: int, names: Names) -> Order:
    """The clauses after a line's colon, as given by this side."""
    text = tidy(text)
    try:
        return build_order(parse(text, "clauses"), side, names)
    except lark.UnexpectedInput as error:
        raise explain_clauses(text, error, names.scenario.vocabulary) from None


def build_order(clauses: Tree, side: int, names: Names) -> Order:
    order = Order()
    faults: list[str] = []
    said = [clause.data for clause in clauses.children]
    for clause in clauses.children:
        try:
            _add_clause(order, clause, side, names)
        except ValueError as error:
            faults += error.args
    faults += [fault for fault, words in ONE_EACH.items() if sum(word in words for word in said) > 1]
    if order.after and not order.turn:
        faults.append('"after" says where to turn, but there is no turn; expected something like "S1 after 3"')
    if len(order.tasks) > MAX_TASKS:
        faults.append(f"too many clauses for bays and craft; the limit is {MAX_TASKS}")
    if faults:
        raise OrderError(*faults)
    order.task_count = len(order.tasks)
    if order.helm == Helm.UNSET:
        has_goal = order.withdraw or order.goal != Goal.NONE
        order.helm = Helm.GOAL if has_goal else Helm.AUTO if "auto" in said else Helm.UNSET
    if order.fire == Fire.UNSET:
        is_directed = order.sweep or "fire_bay" in said
        order.fire = Fire.AT_WILL if is_directed else Fire.AUTO if "auto" in said else Fire.UNSET
    return order


def _add_clause(order: Order, clause: Tree, side: int, names: Names) -> None:
    word, vocabulary = clause.data.replace("_", " "), names.scenario.vocabulary
    if word != "move" and word not in vocabulary.clauses:
        raise OrderError(f'"{word}" is no order under {names.scenario.heading.rules}; {accepted(vocabulary)}')
    match clause.data, clause.children:
        case "move" | "then", [text]:
            _add_move(order, parse_move(str(text)), is_first=word == "move")
        case "after" | "heat", [number]:
            if word == "heat" and int(number) > MAX_HEAT:
                raise OrderError(f"heat cannot be {number}; expected 0 to {MAX_HEAT}, the overburn to allow")
            setattr(order, word, int(number))
        case "fire_bay", [bay, name]:
            order.tasks.append(Task(*_read_bay(str(bay), vocabulary), names.find_enemy(str(name), side)))
        case kind, arguments if kind in FIRE_CLAUSES:
            order.fire = FIRE_CLAUSES[kind]
            order.target = names.find_enemy(str(arguments[0]), side) if arguments else NOBODY
        case kind, [mark] if kind in GOALS:
            _add_goal(order, GOALS[kind], mark, side, names)
        case kind, craft if kind in CHORES:
            order.tasks.append(Task(CHORES[kind], unit=names.find_own(str(craft[0]), side) if craft else NOBODY))
        case kind, _ if kind != "auto":
            setattr(order, kind, True)


def _add_move(order: Order, move: Order, is_first: bool) -> None:
    order.helm = Helm.PLOTTED
    if is_first:
        order.turn, order.accelerate, order.from_speed = move.turn, move.accelerate, move.from_speed
    elif move.from_speed != ANY_SPEED:
        raise OrderError('"then" takes no speeds; expected something like "then P1 -4"')
    else:
        order.then_turn, order.then_accelerate = move.turn, move.accelerate


def _add_goal(order: Order, goal: Goal, mark: lark.Token, side: int, names: Names) -> None:
    order.goal = goal
    if mark.type == "HEX":
        order.goal = Goal.HEX
        order.column, order.row = map(int, re.findall("-?[0-9]+", mark))
    elif goal in (Goal.BOARD, Goal.RAM):
        order.mark = names.find_enemy(str(mark), side)
    elif goal == Goal.DOCK:
        order.mark = names.find_own(str(mark), side)
    else:
        order.mark = names.find(str(mark), (unit.name for unit in names.scenario.units))


def _read_bay(text: str, vocabulary: Vocabulary) -> tuple[Chore, int]:
    """From "fire nose at" or "fire bay 3 at"."""
    bay = " ".join(fold(text).split()[1:-1])
    if number := re.fullmatch("bay ?([1-9][0-9]{0,2})", bay):
        return Chore.FIRE_BAY, int(number[1]) - 1
    if bay not in vocabulary.arcs:
        raise OrderError(f"unknown arc {quote(bay)}; {suggest(bay, [*vocabulary.arcs, 'bay 1'])}")
    return Chore.FIRE_ARC, vocabulary.arcs.index(bay)
