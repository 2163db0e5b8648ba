"""This module reads what a line tells a unit to do, by the clauses that its rule set declares."""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import lark

from sim.core.clauses import DECLARED, Clause, Part, Takes
from sim.core.names import quote
from sim.core.orders import ANY_SPEED, MAX_TASKS, Fire, Goal, Helm, Order, Task, TaskKind, directs_fire
from sim.core.rule import NOBODY
from sim.core.scenario import hex_number
from sim.core.vocabulary import Vocabulary
from sim.orders import burns
from sim.orders.moves import parse_move
from sim.orders.names import Names
from sim.orders.places import is_hex, read_direction, read_hex
from sim.orders.syntax import OrderError, Tree, accepted, explain_clauses, parse, spelling_of, split_list, tidy
from sim.orders.targets import find_word, is_nearest, read_aiming_point, read_targets, read_weapons

AT_THE_END_OF_A_MOVE = (Goal.NONE, Goal.BOARD, Goal.DOCK, Goal.RAM)


def read_order(text: str, side: int, names: Names) -> Order:
    """Read the clauses after a line's colon, as given by a side."""
    text = tidy(text)
    try:
        return build_order(parse(text, "clauses"), side, names)
    except lark.UnexpectedInput as error:
        raise explain_clauses(text, error, names.scenario.vocabulary) from None


def build_order(clauses: Tree, side: int, names: Names) -> Order:
    order, vocabulary, said, faults = Order(), names.scenario.vocabulary, list[Clause](), list[str]()
    for tree in clauses.children:
        try:
            if tree.data in ("move", "burn"):
                _add_move(order, _read_move(str(tree.children[0]), tree.data == "burn", vocabulary))
            else:
                said.append(_clause_spelt(tree.data, names))
                _add_clause(order, said[-1], tree.children, side, names)
        except ValueError as error:
            faults += error.args
    faults += _repeats([tree.data for tree in clauses.children], said)
    is_auto = any(each.does(Helm.AUTO) for each in said)
    if order.helm == Helm.UNSET:
        order.helm = Helm.GOAL if order.withdraw or order.goal != Goal.NONE else Helm.AUTO if is_auto else Helm.UNSET
    if faults := faults or list(_misfits(order, said, vocabulary)):
        raise OrderError(*faults)
    if any(each.takes is Takes.STATION for each in said):
        order.goal = Goal.STATION
    order.tasks.sort(key=lambda task: task.kind == TaskKind.FIRE_ALL)  # which takes what the others leave
    order.task_count = len(order.tasks)
    if order.fire == Fire.UNSET:
        order.fire = Fire.AT_WILL if order.sweep or directs_fire(order) else Fire.AUTO if is_auto else Fire.UNSET
    return order


@functools.cache
def _by_spelling(clauses: tuple[Clause, ...]) -> dict[str, Clause]:
    return {spelling_of(clause): clause for clause in clauses}


def _clause_spelt(spelling: str, names: Names) -> Clause:
    vocabulary = names.scenario.vocabulary
    if (clause := _by_spelling(vocabulary.clauses).get(spelling)) is None:
        keyword = next(each.keyword for each in DECLARED if spelling_of(each) == spelling)
        raise OrderError(f'"{keyword}" is no order under {names.scenario.heading.rules}; {accepted(vocabulary)}')
    return clause


def _repeats(kinds: list[str], said: list[Clause]) -> Iterator[str]:
    moves = kinds.count("move") + sum(each.does(Helm.PLOTTED) for each in said)
    if moves > 1:
        yield 'there are two moves; write the turn and the change of speed together, as in "P2 +4"'
    if kinds.count("burn") > 1:
        yield 'there are two moves; write the parts together, with commas between, as in "TP3,MD6"'
    elif moves and "burn" in kinds:
        yield "there are two moves; keep one"
    if sum(each.part is Part.FIRE for each in said) > 1:
        yield 'there are two fire orders; keep one, and list further targets as in "fire at A or B"'
    if sum(each.is_a_goal for each in said) > 1:
        yield "there are two goals, such as move to, intercept, keep or withdraw; keep one"
    singles = Counter(
        each.keyword for each in said if each.takes in (Takes.NUMBER, Takes.MOVE, Takes.STATION, Takes.DIRECTION)
    )
    yield from (f'"{keyword}" is given twice; keep one' for keyword, count in singles.items() if count > 1)


def _misfits(order: Order, clauses: list[Clause], vocabulary: Vocabulary) -> Iterator[str]:
    said = {each.keyword for each in clauses}
    if order.after and not order.turn:
        yield '"after" says where to turn, but there is no turn; expected something like "S1 after 3"'
    if len(order.tasks) > MAX_TASKS:
        yield f"too many targets, systems, bays and craft in one order; the limit is {MAX_TASKS}"
    if "station" in said and order.goal != Goal.FOLLOW:
        yield '"station" needs a ship to keep it on; expected something like "follow Variag; station astern 3"'
    if {"speed", "thrust"} & said and order.helm not in (Helm.GOAL, Helm.AUTO):
        yield '"speed" and "thrust" limit a goal or "auto"; to change speed, write a move such as "+2"'
    if order.helm == Helm.PLOTTED and order.goal not in AT_THE_END_OF_A_MOVE and not vocabulary.is_on_hexes:
        yield "there is both a move and a goal; keep one"
    if not vocabulary.has_courses and order.helm == Helm.PLOTTED and (order.goal != Goal.NONE or order.withdraw):
        yield 'there is both "hold" and a move; keep one'
    if "pick up" in said and order.goal not in (Goal.NONE, Goal.POINT):
        yield '"pick up" takes the whole of a move; give it alone, or after "move to" the loot\'s hex'
    if "melee" in said and {"attack", "fire at", "hold fire", "charge"} & said:
        yield "a unit makes one attack a turn; keep melee or the other, since it fires anyway if it cannot strike"
    if {"climb", "dive"} <= said:
        yield 'there is both "climb" and "dive"; keep one'
    if order.goal == Goal.POINT and vocabulary.is_on_hexes and (order.x % 1 or order.y % 1):
        yield 'a hex has whole numbers; expected something like "move to 10,20"'


def _add_clause(order: Order, clause: Clause, tokens: Sequence[lark.Token], side: int, names: Names) -> None:
    """The first token is the keyword as it was spelt, and any second is its argument."""
    keyword, argument, vocabulary = str(tokens[0]), tokens[1] if tokens[1:] else None, names.scenario.vocabulary
    if clause.manner:
        _add_clause(order, clause.manner, tokens[:1], side, names)
    match clause.takes, argument:
        case Takes.NUMBER, lark.Token():
            if clause.most is not None and int(argument) > clause.most:
                raise OrderError(f"{clause.keyword} cannot be {argument}; expected 0 to {clause.most}")
            setattr(order, str(clause.sets), int(argument))
        case Takes.MOVE, lark.Token():
            _add_second_move(order, _read_move(str(argument), False, vocabulary))
        case Takes.STATION, _:
            given = {word: float(number) for word, number in re.findall(r"([a-z]+) ?([0-9.]+)", keyword.lower())}
            order.x = given.get("starboard", 0.0) - given.get("port", 0.0)
            order.y = given.get("ahead", 0.0) - given.get("astern", 0.0)
        case Takes.PLACE, lark.Token():
            _add_destination(order, clause, argument, names)
        case Takes.TARGETS, lark.Token():
            _add_targets(order, argument, side, names)
        case Takes.WEAPONS, lark.Token():
            order.tasks += _read_directed_fire(keyword, argument, side, names)
        case Takes.SYSTEMS, lark.Token():
            named = split_list(argument, "then|or|and")
            order.tasks += [Task(clause.task, find_word(name, vocabulary.systems, "system")) for name in named]
        case Takes.DIRECTION, lark.Token():
            order.tasks.append(Task(clause.task, read_direction(str(argument))))
        case _:
            if clause.takes is Takes.RANGE:
                order.distance = float(re.findall("[0-9.]+", keyword)[0])
            _set(order, clause, NOBODY if argument is None else _read_unit(str(argument), clause.takes, side, names))


def _set(order: Order, clause: Clause, unit: int) -> None:
    match clause.sets:
        case Goal() as goal:
            order.goal, order.mark = goal, unit
        case Fire() as fire:
            order.fire, order.target = fire, unit
        case Helm() as helm:
            order.helm = order.helm if helm == Helm.AUTO else helm  # the bot is left only what the rest leave
        case str() as field:
            setattr(order, field, True)
        case _:
            order.tasks.append(Task(clause.task, unit=unit))


def _read_unit(name: str, takes: Takes, side: int, names: Names) -> int:
    if takes in (Takes.FRIEND, Takes.ENEMY):
        return names.find_own(name, side) if takes is Takes.FRIEND else names.find_enemy(name, side)
    return NOBODY if takes is not Takes.UNIT and is_nearest(name, names) else names.find_any(name)


def _add_destination(order: Order, clause: Clause, where: lark.Token, names: Names) -> None:
    vocabulary = names.scenario.vocabulary
    if is_hex(where, names):
        order.goal, (order.x, order.y) = Goal.POINT, map(float, read_hex(where, names))
    elif where.type == "POINT":
        order.goal, (order.x, order.y) = Goal.POINT, map(float, re.findall("-?[0-9.]+", where))
    else:
        likely = [*(unit.name for unit in names.listed.units), *vocabulary.place_names.values()]
        order.goal, order.mark = Goal.JOIN if clause.does(Goal.JOIN) else Goal.INTERCEPT, names.find(str(where), likely)


def _add_targets(order: Order, targets: lark.Token, side: int, names: Names) -> None:
    if is_hex(targets, names):
        order.tasks.append(Task(TaskKind.FIRE_HEX, hex_number(*read_hex(targets, names))))
    elif targets.type == "POINT":
        raise OrderError(
            f'a ship fires at a ship, and not at the point {quote(targets.strip())}; only "fire salvos at" takes one'
        )
    elif names.is_name(targets):
        order.fire, order.target = Fire.AT_TARGET, names.find_enemy(str(targets), side)
    else:
        order.tasks += read_targets(str(targets), Task(TaskKind.FIRE_ALL), side, names)


def _read_directed_fire(weapons: str, targets: lark.Token, side: int, names: Names) -> list[Task]:
    if targets.type == "POINT":
        return [read_aiming_point(weapons, targets, names.scenario.vocabulary)]
    return read_targets(str(targets), read_weapons(weapons, names.scenario.vocabulary), side, names)


def _read_move(text: str, is_burn: bool, vocabulary: Vocabulary) -> Order:
    if is_burn and not vocabulary.is_on_vectors:
        raise OrderError(
            f"{quote(text)} is for Full Thrust's vector movement, which is not in use; {accepted(vocabulary)}"
        )
    if not vocabulary.has_courses and text.strip("- "):
        raise OrderError(f'a ground unit has no course or speed to change by {quote(text)}; expected "move to 5,12"')
    if vocabulary.is_on_vectors and not is_burn and text.strip("- "):
        raise OrderError(f"{quote(text)} is no move under vector movement; {burns.ACCEPTED}")
    return burns.parse_burn(text) if is_burn else parse_move(text)


def _add_move(order: Order, move: Order) -> None:
    order.helm, order.turn, order.accelerate, order.from_speed = (
        Helm.PLOTTED,
        move.turn,
        move.accelerate,
        move.from_speed,
    )
    order.push, order.push_toward, order.pushes_first = move.push, move.push_toward, move.pushes_first
    order.then_accelerate += move.then_accelerate


def _add_second_move(order: Order, move: Order) -> None:
    if move.from_speed != ANY_SPEED:
        raise OrderError('"then" takes no speeds; expected something like "then P1 -4"')
    order.helm, order.then_turn, order.then_accelerate = Helm.PLOTTED, move.turn, move.accelerate
