"""Reading what a line tells a unit to do."""

import re
from collections.abc import Iterator

import lark

from sim.core.names import quote
from sim.core.orders import ANY_SPEED, MAX_TASKS, Fire, Goal, Helm, Order, Task, TaskKind, directs_fire
from sim.core.rule import NOBODY
from sim.core.scenario import Vocabulary
from sim.orders import burns, ground
from sim.orders.moves import parse_move
from sim.orders.names import Names
from sim.orders.syntax import OrderError, Tree, accepted, explain_clauses, parse, split_list, tidy
from sim.orders.targets import find_word, is_nearest, read_aiming_point, read_targets, read_weapons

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
    "escort": Goal.ESCORT,
    "follow": Goal.FOLLOW,
    "close_to": Goal.CLOSE,
    "keep": Goal.KEEP,
    "take_prize": Goal.PRIZE,
    "charge": Goal.CHARGE,
    "mount": Goal.MOUNT,
}
TASKS = {
    "launch": TaskKind.LAUNCH,
    "scramble": TaskKind.SCRAMBLE,
    "undock": TaskKind.UNDOCK,
    "recover": TaskKind.RECOVER,
    "lay_mines": TaskKind.LAY_MINES,
}
TASKS_ON_SYSTEMS = {"repair": TaskKind.REPAIR, "aim_for": TaskKind.AIM}
TASKS_ON_ENEMIES = {"scan": TaskKind.SCAN, "refuse_surrender": TaskKind.REFUSE}
NUMBERS = {"after": "after", "heat": "heat", "speed": "top_speed", "thrust": "top_thrust"}
ONE_EACH = {
    'there are two moves; write the turn and the change of speed together, as in "P2 +4"': ("move", "hold"),
    'there are two moves; write the parts together, with commas between, as in "TP3,MD6"': ("burn",),
    'there are two fire orders; keep one, and list further targets as in "fire at A or B"': (*FIRE_CLAUSES, "attack"),
    "there are two goals, such as move to, intercept, keep or withdraw; keep one": (
        *GOALS,
        *ground.GOAL_CLAUSES,
        "withdraw",
    ),
    **{f'"{word}" is given twice; keep one': (word,) for word in ("then", "station", "face", *NUMBERS)},
}
AT_THE_END_OF_A_MOVE = (Goal.NONE, Goal.BOARD, Goal.DOCK, Goal.RAM)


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
    if order.helm == Helm.UNSET:
        has_goal = order.withdraw or order.goal != Goal.NONE
        order.helm = Helm.GOAL if has_goal else Helm.AUTO if "auto" in said else Helm.UNSET
    if faults := faults or list(_misfits(order, said, names.scenario.vocabulary)):
        raise OrderError(*faults)
    if "station" in said:
        order.goal = Goal.STATION
    order.tasks.sort(key=lambda task: task.kind == TaskKind.FIRE_ALL)  # which takes what the others leave
    order.task_count = len(order.tasks)
    if order.fire == Fire.UNSET:
        is_directed = order.sweep or directs_fire(order)
        order.fire = Fire.AT_WILL if is_directed else Fire.AUTO if "auto" in said else Fire.UNSET
    return order


def _misfits(order: Order, said: list[str], vocabulary: Vocabulary) -> Iterator[str]:
    if "burn" in said and "move" in said:
        yield "there are two moves; keep one"
    if order.after and not order.turn:
        yield '"after" says where to turn, but there is no turn; expected something like "S1 after 3"'
    if len(order.tasks) > MAX_TASKS:
        yield f"too many targets, systems, bays and craft in one order; the limit is {MAX_TASKS}"
    if "station" in said and order.goal != Goal.FOLLOW:
        yield '"station" needs a ship to keep it on; expected something like "follow Variag; station astern 3"'
    if ("speed" in said or "thrust" in said) and order.helm not in (Helm.GOAL, Helm.AUTO):
        yield '"speed" and "thrust" limit a goal or "auto"; to change speed, write a move such as "+2"'
    if order.helm == Helm.PLOTTED and order.goal not in AT_THE_END_OF_A_MOVE and not vocabulary.is_on_hexes:
        yield "there is both a move and a goal; keep one"
    if vocabulary.is_ground:
        yield from ground.misfits(order, said)
    if order.goal == Goal.POINT and vocabulary.is_on_hexes and (order.x % 1 or order.y % 1):
        yield 'a hex has whole numbers; expected something like "move to 10,20"'


def _add_clause(order: Order, clause: Tree, side: int, names: Names) -> None:
    word, vocabulary = clause.data.replace("_", " "), names.scenario.vocabulary
    if word not in ("move", "burn") and ground.VARIANTS.get(word, word) not in vocabulary.clauses:
        raise OrderError(f'"{word}" is no order under {names.scenario.heading.rules}; {accepted(vocabulary)}')
    if vocabulary.is_ground and ground.add_clause(order, clause, side, names):
        return
    match clause.data, clause.children:
        case "move" | "burn" | "then", [text]:
            _add_move(order, _read_move(str(text), word == "burn", vocabulary), is_first=word != "then")
        case kind, [number] if kind in NUMBERS:
            if word == "heat" and int(number) > MAX_HEAT:
                raise OrderError(f"heat cannot be {number}; expected 0 to {MAX_HEAT}, the overburn to allow")
            setattr(order, NUMBERS[kind], int(number))
        case "station", [text]:
            order.x, order.y = _read_station(str(text))
        case kind, arguments if kind in GOALS:
            _add_goal(order, GOALS[kind], arguments, side, names)
        case kind, arguments if kind in (*FIRE_CLAUSES, "fire_weapons", "attack"):
            _add_fire(order, "fire_at" if kind == "attack" else kind, arguments, side, names)
        case kind, arguments if kind in (*TASKS, *TASKS_ON_ENEMIES, *TASKS_ON_SYSTEMS):
            order.tasks += _read_tasks(kind, list(map(str, arguments)), side, names)
        case kind, _ if kind != "auto":
            setattr(order, kind, True)


def _read_move(text: str, is_burn: bool, vocabulary: Vocabulary) -> Order:
    if is_burn and not vocabulary.is_on_vectors:
        raise OrderError(
            f"{quote(text)} is for Full Thrust's vector movement, which is not in use; {accepted(vocabulary)}"
        )
    if vocabulary.is_on_vectors and not is_burn and text.strip("- "):
        raise OrderError(f"{quote(text)} is no move under vector movement; {burns.ACCEPTED}")
    return burns.parse_burn(text) if is_burn else parse_move(text)


def _add_fire(order: Order, kind: str, tokens: list[lark.Token], side: int, names: Names) -> None:
    arguments = list(map(str, tokens))
    if kind == "fire_weapons" and tokens[1].type == "POINT":
        order.tasks.append(read_aiming_point(arguments[0], arguments[1], names.scenario.vocabulary))
    elif kind == "fire_weapons":
        order.tasks += read_targets(arguments[1], read_weapons(arguments[0], names.scenario.vocabulary), side, names)
    elif kind == "fire_at" and not names.is_name(arguments[0]):
        order.tasks += read_targets(arguments[0], Task(TaskKind.FIRE_ALL), side, names)
    else:
        order.fire = FIRE_CLAUSES[kind]
        order.target = names.find_enemy(arguments[0], side) if arguments else NOBODY


def _read_tasks(kind: str, arguments: list[str], side: int, names: Names) -> list[Task]:
    if kind in TASKS_ON_SYSTEMS:
        systems, named = names.scenario.vocabulary.systems, split_list(arguments[0], "then|or|and")
        return [Task(TASKS_ON_SYSTEMS[kind], find_word(name, systems, "system")) for name in named]
    find = names.find_own if kind in TASKS else names.find_enemy
    return [Task((TASKS | TASKS_ON_ENEMIES)[kind], unit=find(arguments[0], side) if arguments else NOBODY)]


def _read_station(text: str) -> tuple[float, float]:
    given = {word: float(number) for word, number in re.findall(r"([a-z]+) ?([0-9.]+)", text.lower())}
    return given.get("starboard", 0.0) - given.get("port", 0.0), given.get("ahead", 0.0) - given.get("astern", 0.0)


def _add_move(order: Order, move: Order, is_first: bool) -> None:
    order.helm = Helm.PLOTTED
    if is_first:
        order.turn, order.accelerate, order.from_speed = move.turn, move.accelerate, move.from_speed
        order.push, order.push_toward, order.pushes_first = move.push, move.push_toward, move.pushes_first
        order.then_accelerate += move.then_accelerate
    elif move.from_speed != ANY_SPEED:
        raise OrderError('"then" takes no speeds; expected something like "then P1 -4"')
    else:
        order.then_turn, order.then_accelerate = move.turn, move.accelerate


def _add_goal(order: Order, goal: Goal, arguments: list[lark.Token], side: int, names: Names) -> None:
    order.goal = goal
    if goal in (Goal.CLOSE, Goal.KEEP):
        order.distance = float(re.findall("[0-9.]+", arguments[0])[0])
        arguments = arguments[1:]
    if not arguments:
        return
    mark = str(arguments[0])
    if arguments[0].type == "POINT":
        order.goal = Goal.POINT
        order.x, order.y = map(float, re.findall("-?[0-9.]+", mark))
    elif goal in (Goal.INTERCEPT, Goal.CLOSE, Goal.KEEP) and is_nearest(mark, names):
        order.mark = NOBODY
    elif goal in (Goal.BOARD, Goal.RAM, Goal.PRIZE, Goal.CHARGE):
        order.mark = names.find_enemy(mark, side)
    else:
        order.mark = names.find_own(mark, side) if goal in (Goal.DOCK, Goal.MOUNT) else names.find_any(mark)
