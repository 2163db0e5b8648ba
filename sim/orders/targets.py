"""This module reads which weapons are to fire, and their list of targets."""

import re
from collections.abc import Sequence

import attrs

from sim.core.names import fold, listed, quote, split_count, stem, suggest
from sim.core.orders import NO_LIMIT, Task, TaskKind
from sim.core.vocabulary import Vocabulary
from sim.orders.names import Names
from sim.orders.syntax import OrderError, split_list

NEAREST = ("nearest", "nearest enemy")


def find_word(text: str, words: Sequence[str], what: str, others: Sequence[str] = ()) -> int:
    """Return the text's place among the words, in the singular or the plural."""
    stems = [stem(word) for word in words]
    if stem(text) not in stems:
        raise OrderError(f"unknown {what} {quote(text)}; {suggest(text, [*words, *others])}")
    return stems.index(stem(text))


def is_nearest(text: str, names: Names) -> bool:
    return fold(text) in NEAREST and fold(text) not in names.numbers


def read_weapons(text: str, vocabulary: Vocabulary) -> Task:
    """Read the weapons in "fire nose at", "fire bay 3 at" or "fire 2 A batteries at"."""
    weapons = " ".join(fold(text).split()[1:-1])
    if vocabulary.arcs and (number := re.fullmatch("bay ?([1-9][0-9]{0,2})", weapons)):
        return Task(TaskKind.FIRE_BAY, int(number[1]) - 1)
    if weapons in vocabulary.arcs:
        return Task(TaskKind.FIRE_ARC, vocabulary.arcs.index(weapons))
    count, name = split_count(weapons)
    what, others = ("arc or weapons", (*vocabulary.arcs, "bay 1")) if vocabulary.arcs else ("weapons", ())
    is_known = stem(name) in map(stem, vocabulary.weapons)
    word = (
        name
        if is_known
        else re.sub("^pulse |(?<=salvo) missiles?$|(?<=needle) beams?$| packs?$|(?<=bolt) launchers?$", "", name)
    )
    number_of_set = find_word(word, vocabulary.weapons, what, others)
    return Task(TaskKind.FIRE_WEAPONS, number_of_set, most=NO_LIMIT if name == weapons else count)


def read_aiming_point(weapons: str, point: str, vocabulary: Vocabulary) -> Task:
    """Read a task from "fire salvos at" and "30,40"."""
    task = read_weapons(weapons, vocabulary)
    if task.kind != TaskKind.FIRE_WEAPONS or vocabulary.weapons[task.number] not in vocabulary.weapons_for_points:
        raise OrderError(f"only {listed(vocabulary.weapons_for_points or ['salvos'])} go to a point; expected a ship")
    task.kind = TaskKind.FIRE_POINT
    task.x, task.y = map(float, re.findall("-?[0-9.]+", point))
    return task


def read_targets(text: str, weapons: Task, side: int, names: Names) -> list[Task]:
    """Read the targets in "Asama or any cruiser or nearest"."""
    tasks: list[Task] = []
    for part in [text] if fold(text) in names.numbers else split_list(text, "or|else|then"):
        task = attrs.evolve(weapons, is_fallback=bool(tasks))
        kind = re.fullmatch("(?:any|an?) (.+)", fold(part))
        if kind and fold(part) not in names.numbers:
            word = kind[1].removesuffix(" ship").strip("'").replace("armor", "armour")
            task.target_kind = find_word(word, names.scenario.vocabulary.kinds, f"kind of {names.noun}")
        elif not is_nearest(part, names):
            task.unit = names.find_enemy(part, side)
        tasks.append(task)
    return tasks
