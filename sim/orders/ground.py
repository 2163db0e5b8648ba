"""Reading the clauses that only ground units can be given."""

import re
from collections.abc import Iterator

import lark

from sim.core.names import fold, quote, suggest
from sim.core.orders import Goal, Helm, Order, Task, TaskKind, task_of
from sim.core.scenario import COMPASS, DIRECTIONS, Vocabulary, hex_number
from sim.orders.names import Names
from sim.orders.syntax import OrderError, Tree

VARIANTS = {"sprint to": "sprint", "jump to": "jump"}
GOAL_CLAUSES = ("sprint_to", "jump_to", "exit", "death_from_above")
TASKS = {
    "sprint": TaskKind.SPRINT,
    "dismount": TaskKind.DISMOUNT,
    "climb": TaskKind.CLIMB,
    "dive": TaskKind.DIVE,
    "reserve": TaskKind.RESERVE,
    "first": TaskKind.FIRST,
    "pick_up": TaskKind.PICK_UP,
    "refuse_challenge": TaskKind.DECLINE,
    "waive_dezgra": TaskKind.WAIVE_DEZGRA,
}
TASKS_ON_ENEMIES = {"melee": TaskKind.MELEE, "challenge": TaskKind.CHALLENGE}
HEX_FORMS = 'expected a column and a row, such as "5,12" or "0512"'
PLACE_FORMS = 'expected a settlement, a jump point, or something like "G23", "orbit 2" or "system 0703"'


def add_clause(order: Order, clause: Tree, side: int, names: Names) -> bool:
    """Return False if it is read as it would be for a ship."""
    match clause.data, clause.children:
        case "move", [text] if str(text).strip("- "):
            raise OrderError(
                f'a ground unit has no course or speed to change by {quote(text)}; expected "move to 5,12"'
            )
        case "move" | "hold", _:
            order.helm = Helm.PLOTTED
        case "exit", _:
            order.goal = Goal.EXIT
        case "move_to" | "sprint_to" | "jump_to" as kind, [where]:
            _add_destination(order, kind, where, names)
        case "attack" | "fire_at", [where] if _is_hex(where, names):
            order.tasks.append(Task(TaskKind.FIRE_HEX, hex_number(*_read_hex(where, names))))
        case "face", [way]:
            order.tasks.append(Task(TaskKind.FACE, read_direction(str(way))))
        case "death_from_above", [name]:
            order.goal, order.mark, order.jump = Goal.CHARGE, names.find_enemy(str(name), side), True
        case kind, [name] if kind in TASKS_ON_ENEMIES:
            order.tasks.append(Task(TASKS_ON_ENEMIES[kind], unit=names.find_enemy(str(name), side)))
        case kind, _ if kind in TASKS:
            order.tasks.append(Task(TASKS[kind]))
        case _:
            return False
    return True


def misfits(order: Order, said: list[str]) -> Iterator[str]:
    if order.helm == Helm.PLOTTED and (order.goal != Goal.NONE or order.withdraw):
        yield 'there is both "hold" and a move; keep one'
    if "pick_up" in said and order.goal not in (Goal.NONE, Goal.POINT):
        yield '"pick up" takes the whole of a move; give it alone, or after "move to" the loot\'s hex'
    if "melee" in said and {"attack", "fire_at", "hold_fire", "charge"} & set(said):
        yield "a unit makes one attack a turn; keep melee or the other, since it fires anyway if it cannot strike"
    if task_of(order, TaskKind.CLIMB) and task_of(order, TaskKind.DIVE):
        yield 'there is both "climb" and "dive"; keep one'


def read_direction(text: str) -> int:
    directions = {fold(word): number for word, number in DIRECTIONS.items()}
    if fold(text) not in directions:
        is_sideways = fold(text) in ("east", "west", "e", "w")
        hint = "hexes have no side there; expected north-east, say" if is_sideways else suggest(text, COMPASS)
        raise OrderError(f"cannot face {quote(text.strip())}; {hint}")
    return directions[fold(text)]


def _add_destination(order: Order, kind: str, where: lark.Token, names: Names) -> None:
    if _is_hex(where, names):
        order.goal, (order.x, order.y) = Goal.POINT, map(float, _read_hex(where, names))
    else:
        likely = [*(unit.name for unit in names.scenario.units), *names.scenario.vocabulary.place_names.values()]
        order.goal, order.mark = Goal.INTERCEPT, names.find(str(where), likely)
    order.jump |= kind == "jump_to"
    order.tasks += [Task(TaskKind.SPRINT)] if kind == "sprint_to" else []


def _is_hex(text: lark.Token, names: Names) -> bool:
    places = names.scenario.vocabulary.places
    is_place = fold(text) in places or re.fullmatch(r"(hex )?[0-9]+", fold(text)) is not None
    is_like_one = bool(places) and re.fullmatch(r"(hex |orbit |system )?[a-z]? ?[0-9]+", fold(text)) is not None
    return text.type == "POINT" or ((is_place or is_like_one) and fold(text) not in names.numbers)


def _read_place(text: lark.Token, vocabulary: Vocabulary) -> tuple[int, int]:
    """In a campaign: by its name, or by its column and row on the chart."""
    name, figures = fold(text).removeprefix("hex "), tuple(map(float, re.findall("-?[0-9.]+", text)))
    place = next((each for each in vocabulary.place_names if each == figures), None) if text.type == "POINT" else None
    if place := place or vocabulary.places.get(name) or vocabulary.places.get(name.replace(" ", "")):
        return place
    raise OrderError(f"there is no place {quote(text.strip())}; {PLACE_FORMS}")


def _read_hex(text: lark.Token, names: Names) -> tuple[int, int]:
    """As a column and a row, or as the four figures that a map prints."""
    if names.scenario.vocabulary.places:
        return _read_place(text, names.scenario.vocabulary)
    figures = re.findall("-?[0-9.]+", text)
    if len(figures) == 1 and len(figures[0]) == 4:
        figures = [figures[0][:2], figures[0][2:]]
    if len(figures) != 2 or any(float(figure) % 1 for figure in figures):
        raise OrderError(f"cannot read the hex {quote(text.strip())}; {HEX_FORMS}")
    (column, row), (columns, rows) = (
        (int(float(each)) for each in figures),
        names.scenario.vocabulary.map_size or (0, 0),
    )
    if not (1 <= column <= columns and 1 <= row <= rows):
        raise OrderError(
            f"{column},{row} is off the map; expected a column from 1 to {columns} and a row from 1 to {rows}"
        )
    return column, row
