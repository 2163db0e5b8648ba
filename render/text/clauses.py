"""One order, in plain words."""

from rich.text import Text

from render.text.names import unit_name
from render.text.page import joined, line
from sim.core.names import counted
from sim.core.orders import (
    ANY_SPEED,
    NO_LIMIT,
    USUAL_HEAT,
    Fire,
    Goal,
    Helm,
    Order,
    Task,
    TaskKind,
    directs_fire,
    is_for_fire,
)
from sim.core.rule import NOBODY
from sim.core.scenario import COMPASS, Scenario, hex_in
from sim.orders.burns import burn_parts
from sim.orders.writer import lists_of_tasks, write_weapons

GOALS = {
    Goal.JOIN: "match the position and velocity of ",
    Goal.INTERCEPT: "close on ",
    Goal.BOARD: "board ",
    Goal.DOCK: "dock with or land on ",
    Goal.RAM: "ram ",
    Goal.ESCORT: "escort ",
    Goal.PRIZE: "put a prize crew aboard ",
    Goal.CHARGE: "charge ",
    Goal.MOUNT: "climb onto ",
    Goal.FOLLOW: "keep her present station on ",
}
BURNS = {
    "MD": "main drive {}",
    "TP": "rotate {} to port",
    "TS": "rotate {} to starboard",
    "PP": "push {} to port",
    "PS": "push {} to starboard",
    "PR": "push {} astern",
}
FLAGS = {
    "withdraw": "make for the way out and leave",
    "jump": "jump out at the end of the turn",
    "evade": "evade",
    "roll": "roll over",
    "sweep": "sweep for mines in place of firing",
    "break_off": "offer to break off",
    "strike": "strike her colours",
}
GROUND_FLAGS = {"withdraw": "make for its home edge and leave", "jump": "by jumping"}
GROUND_TASKS = {
    TaskKind.SPRINT: "at a sprint",
    TaskKind.CLIMB: "climb a step",
    TaskKind.DIVE: "dive a step",
    TaskKind.DISMOUNT: "get off its carrier",
    TaskKind.RESERVE: "be set aside for the next battle",
    TaskKind.FIRST: "act before the rest of its side",
    TaskKind.PICK_UP: "pick up the loot",
    TaskKind.DECLINE: "refuse a challenge from another weight class",
    TaskKind.WAIVE_DEZGRA: "spare its opponent any Dezgra Point",
}


def order_in_words(scenario: Scenario, order: Order) -> Text:
    target, is_ground = unit_name(scenario, order.target), scenario.vocabulary.is_ground
    rest = "fire" if not directs_fire(order) else "failing that fire" if is_ground else "fire the rest"
    fire: dict[Fire, str | Text] = {
        Fire.AT_WILL: "" if order.sweep else f"{rest} at the best target",
        Fire.AT_TARGET: line("fire at ", target),
        Fire.PREFER_TARGET: line("fire at the best target, favouring ", target),
        Fire.HOLD: "hold fire",
        Fire.AUTO: "the bot fires",
    }
    is_plotted = order.helm == Helm.PLOTTED
    move = "stand" if is_ground else _move(scenario, order.turn, order.accelerate) or "hold course and speed"
    heat = f"{'overheat' if is_ground else 'overburn'} by at most {order.heat}"
    then = _move(scenario, order.then_turn, order.then_accelerate)
    if scenario.vocabulary.is_on_vectors:
        move, then = ", then ".join(BURNS[code].format(points) for code, points in burn_parts(order)) or "drift", ""
    clauses = (
        "the bot steers" if order.helm == Helm.AUTO else "",
        move + (f" from speed {order.from_speed}" if order.from_speed != ANY_SPEED else "") if is_plotted else "",
        f"turning after {counted(order.after, 'hex', 'hexes')}" if order.after else "",
        f"then {then}" if then else "",
        _goal(scenario, order),
        f"at no more than speed {order.top_speed}" if order.top_speed != NO_LIMIT else "",
        f"on no more than thrust {order.top_thrust}" if order.top_thrust != NO_LIMIT else "",
        *(words for flag, words in (GROUND_FLAGS if is_ground else FLAGS).items() if getattr(order, flag)),
        *(_tasks(scenario, tasks) for tasks in lists_of_tasks(order)),
        fire.get(order.fire, ""),
        heat if order.heat != USUAL_HEAT else "",
    )
    return joined([clause for clause in clauses if clause] or ["no order"], ", ")


def _goal(scenario: Scenario, order: Order) -> str | Text:
    nearest = "the nearest ship that has struck" if order.goal == Goal.PRIZE else "the nearest enemy"
    mark = nearest if order.mark == NOBODY else unit_name(scenario, order.mark)
    match order.goal:
        case Goal.POINT if scenario.vocabulary.places:
            return f"go to {scenario.vocabulary.name_of(order.x, order.y)}"
        case Goal.POINT:
            return f"go to {'hex ' if scenario.vocabulary.is_on_hexes else ''}{order.x:.10g},{order.y:.10g} and stop"
        case Goal.MOUNT if scenario.vocabulary.places:
            return line("go aboard ", mark)
        case Goal.EXIT:
            return "make for its exit and leave"
        case Goal.CLOSE | Goal.KEEP:
            return line(
                f"{'close to' if order.goal == Goal.CLOSE else 'keep'} a range of {order.distance:g} from ", mark
            )
        case Goal.STATION:
            ahead, abeam = "ahead" if order.y > 0 else "astern", "port" if order.x < 0 else "starboard"
            return line(f"keep station {abs(order.y):g} {ahead} and {abs(order.x):g} to {abeam} of ", mark)
    return line(GOALS[order.goal], mark) if order.goal in GOALS else ""


def _tasks(scenario: Scenario, tasks: list[Task]) -> Text:
    task = tasks[0]
    named = None if task.unit == NOBODY else unit_name(scenario, task.unit)
    if words := _ground_task(scenario, task, named):
        return words
    if is_for_fire(task):
        weapons = write_weapons(task, scenario)
        verb = " ".join(filter(None, ("fire", "the" if task.kind == TaskKind.FIRE_ARC else "", weapons, "at ")))
        return line(verb, Text(" or else ").join(Text.assemble(_target(scenario, each)) for each in tasks))
    match task.kind:
        case TaskKind.REPAIR:
            return line(f"put repairs to {scenario.vocabulary.systems[task.number]} first")
        case TaskKind.AIM:
            return line(f"aim needles for the {scenario.vocabulary.systems[task.number]}")
        case TaskKind.LAY_MINES:
            return line("lay mines")
        case TaskKind.SCAN:
            return line("scan ", named or "the nearest contacts")
        case TaskKind.REFUSE:
            return line("refuse the surrender of ", named or "any ship")
    haste = " past the safe rate" if task.kind == TaskKind.SCRAMBLE else ""
    return line(f"{task.kind.name.lower()} ", named or "whatever can", haste)


def _ground_task(scenario: Scenario, task: Task, named: Text | None) -> Text | None:
    match task.kind:
        case TaskKind.FIRE_HEX:
            return line(f"attack the hex {scenario.vocabulary.name_of(*hex_in(task.number))}")
        case TaskKind.FACE:
            return line(f"face {COMPASS[task.number]}")
        case TaskKind.MELEE:
            return line("make a physical attack on ", named or "")
        case TaskKind.CHALLENGE:
            return line("challenge ", named or "")
    return line(GROUND_TASKS[task.kind]) if task.kind in GROUND_TASKS else None


def _target(scenario: Scenario, task: Task) -> str | Text:
    if task.kind == TaskKind.FIRE_POINT:
        return f"the point {task.x:.10g},{task.y:.10g}"
    if task.unit != NOBODY:
        return unit_name(scenario, task.unit)
    return "the nearest" if task.target_kind == NOBODY else f"the best {scenario.vocabulary.kinds[task.target_kind]}"


def _move(scenario: Scenario, turn: int, accelerate: int) -> str:
    parts = []
    if turn:
        parts.append(
            f"turn {counted(abs(turn), scenario.vocabulary.turns_by)} to {'port' if turn < 0 else 'starboard'}"
        )
    if accelerate:
        parts.append(f"{'speed up' if accelerate > 0 else 'slow down'} by {abs(accelerate)}")
    return " and ".join(parts)
