"""A game played by post. It is a record that also keeps the orders that the players sent."""

import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import attrs

from sim.battle.battle import Battle
from sim.battle.command import STOCK_BOTS, appoint, find_side
from sim.battle.corrections import tidy_note
from sim.core.dice import MAX_SEED
from sim.core.names import fold, printable
from sim.core.orders import Fire, Helm, Order
from sim.core.plans import FOREVER, Line, Subject
from sim.core.problems import InputError, Problem, Problems, refusal
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.core.status import Status
from sim.files.disk import read_text
from sim.files.records import Letter, Post, Record, Undone
from sim.orders.groups import Groups
from sim.orders.plan import Plan
from sim.orders.reader import read_plan

PLAYERS = "its players"
"""Among a record's commanders."""
LONG_SEED = 1 << 48
"""A player who tried every seed below this one could find the game's, and so foresee the dice."""
ID_LENGTH = 8


class Key(NamedTuple):
    """Lines with the same key in two files are for the same thing, so the later file's replace the earlier's."""

    side: int
    subject: Subject
    unit: int
    is_lasting: bool
    player: str = ""  # of a line for the side itself


@attrs.frozen
class Mailbag:
    """The orders for a game's next turn."""

    earlier: tuple[Plan, ...]
    new: tuple[Plan, ...]
    turn: int
    is_set_up_open: bool

    def in_force(self) -> list[Plan]:
        """Newest first. New orders to a group also release any ship that has left it."""
        plans, taken, groups = [], set[Key](), set[tuple[Key, int]]()
        for plan in reversed((*self.earlier, *self.new)):
            keyed = [(line, key_of(line, plan)) for line in self.current(plan)]
            lines = tuple(line for line, key in keyed if key not in taken and _of_group(key, line) not in groups)
            taken |= {key for _, key in keyed}
            taken |= {
                Key(key.side, Subject.SIDE, NOBODY, True, fold(plan.player)) for _, key in keyed if key.is_lasting
            }
            groups |= {_of_group(key, line) for line, key in keyed if line.group != NOBODY}
            plans += [attrs.evolve(plan, lines=lines)] if lines else []
        return plans

    def current(self, plan: Plan) -> list[Line]:
        return [line for line in plan.lines if line.first_turn <= self.turn <= line.last_turn]


def key_of(line: Line, plan: Plan) -> Key:
    player = fold(plan.player) if line.subject == Subject.SIDE else ""
    return Key(line.side, line.subject, line.unit, line.last_turn == FOREVER, player)


def _of_group(key: Key, line: Line) -> tuple[Key, int]:
    return key._replace(unit=NOBODY), line.group


def game_name(seed: int) -> str:
    """A drawn seed is too long to be found again from this."""
    return hashlib.sha256(f"jumppoint game {seed}".encode()).hexdigest()[:ID_LENGTH]


def start_game(scenario: Scenario, seed: int | None, plans: Sequence[Plan], bots: Mapping[str, str]) -> Record:
    seed = LONG_SEED + secrets.randbelow(MAX_SEED - LONG_SEED) if seed is None else seed
    stock = appoint(scenario, (), bots).descriptions
    chosen = {find_side(scenario, side) for side in bots}
    record = attrs.evolve(
        Battle(scenario, seed=seed, orders=plans[::-1]).record,
        commanders=tuple(bot if side in chosen else PLAYERS for side, bot in enumerate(stock)),
        post=Post(game_name(seed), tuple(_letter(plan, 0) for plan in plans)),
    )
    if faults := [fault for number, plan in enumerate(plans) for fault in _misaddressed(record, plan, plans[:number])]:
        raise InputError(faults)
    return record


def open_mailbag(record: Record, paths: Iterable[os.PathLike[str]]) -> Mailbag:
    """Raises InputError with every fault of every file."""
    scenario, turn = record.scenario, len(record.turns)
    groups: Groups = {}
    earlier, new, problems = [], [], Problems()
    for letter in record.post.letters if record.post else ():
        earlier.append(read_plan(letter.text, scenario, letter.file, groups))
        groups = earlier[-1].groups
    if record.outcome is not None:
        raise refusal("the battle is over; `jumppoint new NAME --from GAME` carries its survivors on")
    for path in paths:
        try:
            new.append(read_plan(read_text(Path(path)), scenario, os.fspath(path), groups))
        except InputError as error:
            problems.faults += error.problems
            continue
        groups = new[-1].groups
        problems.faults += list(_misaddressed(record, new[-1], [*earlier, *new[:-1]])) or _out_of_hand(record, new[-1])
    problems.raise_any()
    return Mailbag(tuple(earlier), tuple(new), turn, is_set_up_open=turn == 1 and not record.turns[0].corrections)


def set_up_anew(record: Record, mailbag: Mailbag) -> Record:
    """Orders for set-up count until a turn is played or a ship is corrected. The same dice are rolled for it again."""
    if not mailbag.is_set_up_open or not any(plan.set_up for plan in mailbag.new):
        return record
    again = Battle(record.scenario, seed=record.seed, orders=mailbag.new[::-1]).record
    return attrs.evolve(again, commanders=record.commanders, post=record.post)


def command_of(record: Record, mailbag: Mailbag) -> tuple[list[Plan], dict[str, str]]:
    """The plans and the bots. Ships with no order are left to their side's bot only if it has no players."""
    scenario, auto = record.scenario, Order(helm=Helm.AUTO, fire=Fire.AUTO)
    bots = {side: bot for side, bot in enumerate(record.commanders) if bot in STOCK_BOTS}
    lines = tuple(Line(side=side, subject=Subject.OTHERS, standing=True, order=auto) for side in bots)
    last_resort = Plan("", scenario, tuple(range(len(scenario.sides))), lines)
    return [*mailbag.in_force(), last_resort], {scenario.sides[side]: bot for side, bot in bots.items()}


def play_turn(record: Record, post: Post, mailbag: Mailbag) -> Record:
    plans, bots = command_of(record, mailbag)
    battle = Battle.resume(set_up_anew(record, mailbag), orders=plans, bots=bots)
    battle.step()
    letters = (*post.letters, *(_letter(plan, mailbag.turn) for plan in mailbag.new))
    return attrs.evolve(battle.record, commanders=record.commanders, post=attrs.evolve(post, letters=letters))


def undo_turn(record: Record, post: Post, note: str) -> Record:
    """The turn is set aside, with the orders that came for it."""
    turn = len(record.turns) - 1
    if turn == 0:
        raise refusal("no turn has been played, so there is none to undo")
    undone = Undone(record.turns[-1], tuple(each for each in post.letters if each.turn == turn), tidy_note(note))
    letters = tuple(each for each in post.letters if each.turn < turn)
    return attrs.evolve(record.until(turn - 1), post=Post(post.game, letters, (*post.undone, undone)))


def _letter(plan: Plan, turn: int) -> Letter:
    return Letter(turn, printable(Path(plan.file).name), printable("\n".join(plan.texts.values())))


def _misaddressed(record: Record, plan: Plan, earlier: Sequence[Plan]) -> Iterator[Problem]:
    """A file with neither a stamp nor a player's name may be the referee's own, and so may speak for both sides."""
    turn, stamp = len(record.turns), plan.stamp
    same_player = [each for each in earlier if plan.player and fold(each.player) == fold(plan.player)]
    if (stamp or plan.player) and len({side for each in (plan, *same_player) for side in each.sides}) > 1:
        yield Problem(plan.file, 0, f"{plan.player or 'a stamped file'} may give orders for one side only")
    if stamp and record.post and stamp.game != record.post.game:
        yield Problem(
            plan.file, 0, f"these orders are stamped for game {stamp.game}, but this is game {record.post.game}"
        )
    elif stamp and stamp.turn != turn:
        yield Problem(plan.file, 0, f"these orders are stamped for turn {stamp.turn}, but the next is turn {turn}")
    elif 0 < plan.last_turn < turn:
        yield Problem(
            plan.file, 0, f"these orders go no further than turn {plan.last_turn}, but the next is turn {turn}"
        )


def _out_of_hand(record: Record, plan: Plan) -> list[Problem]:
    """Orders that begin this turn, for a ship named in them that the side cannot order. A standing one may wait."""
    states, faults = record.turns[-1].snapshot.units, []
    for line in plan.lines:
        if (
            line.subject == Subject.UNIT
            and line.first_turn == len(record.turns)
            and not (line.standing or line.group != NOBODY)
        ):
            state, is_own = states[line.unit], record.units[line.unit].side == line.side
            if state.controller != line.side or not (
                state.on_field or state.status in (Status.WAITING, Status.CARRIED)
            ):
                why = (
                    f"{record.scenario.vocabulary.she.lower()} is {state.status.word}"
                    if is_own
                    else "she is not its prize"
                )
                ship = record.units[line.unit].name if is_own else "that ship"
                faults.append(Problem(plan.file, line.number, f"the side does not control {ship}: {why}"))
    return faults
