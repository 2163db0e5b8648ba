"""This module puts an objective, and how it stands, into users' terms."""

import attrs

from sim.core.names import counted, listed
from sim.core.objectives import Fate
from sim.core.rule import NOBODY
from sim.core.status import Status
from sim.core.view import ACHIEVED, FAILED, OPEN, ObjectiveView, view_of_tally
from sim.space.craft import Space
from sim.space.field import EDGE_WORDS
from sim.space.objectives import ANY_POINT, USUAL_FATES, Aim, Objective
from sim.space.scenario import NavalScenario
from sim.space.scoring import count_for, counts_for, is_achieved

DONE = {
    Aim.DELIVER: "delivered",
    Aim.EXIT: "out",
    Aim.DESTROY: "lost",
    Aim.DISABLE: "disabled",
    Aim.CAPTURE: "taken",
    Aim.PROTECT: "safe",
    Aim.SURVIVE: "in action",
}


def objective_in_words(scenario: NavalScenario, objective: Objective) -> str:
    task = _task(scenario, objective)
    return f"{task[0].upper()}{task[1:]}. {_reward(objective)}".strip()


def _task(scenario: NavalScenario, objective: Objective) -> str:
    who, aim, last = objective.tally.noun, objective.aim, objective.last_turn
    words = f"{aim.word} {who}"
    if aim == Aim.DELIVER:
        port = objective.port
        words = (
            f"bring {who} to {_place(scenario, objective)}"
            if port == NOBODY
            else f"dock {who} with {scenario.units[port].name}"
        )
    elif aim == Aim.EXIT:
        words = f"take {who} out{_way_out(scenario, objective)}"
    elif aim == Aim.HOLD:
        words = (
            f"keep {who}, and no enemy, {_place(scenario, objective)} for {counted(objective.turns, 'turn')} running"
        )
    elif aim == Aim.SURVIVE:
        return f"have {who} still in action when turn {last} ends"
    elif objective.tally.listed_fates != USUAL_FATES[aim]:
        words += f", counting each that is {objective.tally.fate_words}"
    return words + f", by turn {last}" * (last > 0)


def _reward(objective: Objective) -> str:
    each = "" if objective.tally.is_named else " each"
    rewards = {
        counted(objective.points, "point"): objective.points,
        counted(objective.points_each, "point") + each: objective.points_each,
        "her own points"
        + (f" times {objective.times_price:g}" * (objective.times_price != 1))
        + (each and " for each"): objective.times_price,
        "the battle"
        if objective.ends_battle and objective.aim != Aim.PROTECT
        else "the battle, when it ends": objective.wins,
    }
    gains = [words for words, is_given in rewards.items() if is_given]
    sentences = [f"It wins {listed(gains)}."] if gains else []
    if objective.ends_battle and (objective.aim == Aim.PROTECT or not objective.wins):
        sentences.append("To fail ends the battle." if objective.aim == Aim.PROTECT else "It ends the battle.")
    return " ".join(sentences)


def _place(scenario: NavalScenario, objective: Objective) -> str:
    x, y = scenario.place_at(objective.x, objective.y)
    if scenario.vocabulary.is_on_hexes:
        return f"within {counted(objective.radius, 'hex', 'hexes')} of {x:g},{y:g}"
    return f'within {objective.radius:g}" of ({x:g}, {y:g})'


def _way_out(scenario: NavalScenario, objective: Objective) -> str:
    if objective.edges in EDGE_WORDS:
        return f" by the {EDGE_WORDS[objective.edges]} edge"
    if objective.jump_point == ANY_POINT:
        return "" if objective.edges else " by a jump point"
    return f" by {scenario.field.regions[objective.jump_point].name}"


def view_of_objective(scenario: NavalScenario, space: Space, number: int, viewer: int) -> ObjectiveView:
    objective = space.objectives[number]
    sign, tally = 1 if scenario.are_allies(viewer, objective.side) else -1, objective.tally
    points = tuple(
        sign * (objective.points_each + objective.times_price * scenario.units[unit].points) for unit in tally.units
    )
    view = attrs.evolve(view_of_tally(f"Points for {tally.words}", tally, scenario.units), points=points)
    if objective.aim == Aim.NONE:
        return view
    has_place = objective.aim in (Aim.DELIVER, Aim.HOLD) and objective.port == NOBODY
    return attrs.evolve(
        view,
        words=objective_in_words(scenario, objective),
        name=objective.name,
        side=scenario.sides[objective.side],
        goal=objective.aim.word,
        is_secret=objective.is_secret and objective.is_written,
        position=scenario.place_at(objective.x, objective.y) if has_place else None,
        radius=objective.radius,
        status=_status(space, number),
        progress=_progress(space, number),
    )


def _status(space: Space, number: int) -> str:
    objective, is_over = space.objectives[number], space.result.ending != 0
    if is_achieved(space, number):
        return ACHIEVED if is_over or objective.aim != Aim.PROTECT else OPEN
    ships = (space.ships[unit] for unit in objective.tally.units)
    is_about = (Status.WAITING, Status.CARRIED)
    could_count = sum(counts_for(space, number, each) or each.on_field or each.status in is_about for each in ships)
    is_late = 0 < objective.last_turn <= space.result.turn
    is_beyond_hope = could_count < objective.at_least and not objective.tally.takes_in
    return FAILED if is_over or is_late or is_beyond_hope else OPEN


def _progress(space: Space, number: int) -> str:
    objective, count = space.objectives[number], count_for(space, number)
    if objective.aim == Aim.HOLD:
        return f"held for {space.progress[number].marks} of {counted(objective.turns, 'turn')}"
    needed = f", with {objective.at_least} needed" if objective.at_least < objective.tally.unit_count else ""
    done = DONE[objective.aim] if objective.tally.listed_fates != (Fate.DESTROYED,) else "destroyed"
    return f"{count} of {objective.tally.unit_count} {done}{needed}"
