"""This reads the letters that a game holds and those that have just come, and refuses any that it cannot take."""

import datetime
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import attrs

from sim.battle.intake import Intake
from sim.battle.positions import match_at, silent_command
from sim.battle.post.mailbag import Filed, Mailbag
from sim.battle.post.players import Players
from sim.battle.post.stamps import why_misstamped
from sim.core.names import fold, listed, quote
from sim.core.observation import Observation
from sim.core.plans import Subject
from sim.core.problems import InputError, Problem, Problems, refusal
from sim.core.rule import NOBODY
from sim.core.scenario import Scenario
from sim.core.state import Snapshot
from sim.core.status import Status
from sim.files.plans import load_message
from sim.files.records import Letter, Record
from sim.orders.groups import Group, Groups
from sim.orders.mail.message import Message, from_text
from sim.orders.mail.sifting import STRAY, Sifted, as_kept, sift
from sim.orders.names import Names, Strangers
from sim.orders.plan import Plan
from sim.orders.reader import read_sifted
from sim.orders.setup import SetUp
from sim.orders.writer import write_name
from sim.space.scenario import CraftState

ONE_SIDE_ONLY = "in a game, a file may give orders for one side only"


def open_mailbag(record: Record, paths: Iterable[os.PathLike[str]], is_starting: bool = False) -> Mailbag:
    """Return the orders for the next turn. Raises InputError with every fault of every file."""
    desk, problems, messages, turn = _open_desk(record), Problems(), list[tuple[str, Message]](), len(record.turns)
    for path in paths:
        try:
            messages.append((os.fspath(path), load_message(Path(path))))
        except InputError as error:
            problems.faults += error.problems
    for file, message in _by_date(messages):
        try:
            desk.take_in(file, message, 0 if is_starting else turn)
        except InputError as error:
            problems.faults += error.problems
    problems.raise_any()
    return desk.mailbag(turn)


def mailbag_with(record: Record, letter: Letter) -> Mailbag:
    """Return the orders for the next turn, with a letter that has just come by a side's link."""
    desk = _open_desk(record)
    desk.take_by_link(letter, is_checked=True)
    return desk.mailbag(len(record.turns))


def _open_desk(record: Record) -> "_Desk":
    """Letters that came by link were checked then, and no later correction can hold the turn up."""
    if record.outcome is not None:
        raise refusal("the battle is over; `jumppoint new NAME --from GAME` carries its survivors on")
    desk = _Desk(record)
    desk.read_kept(len(record.turns) + 1)
    for letter in record.post.pending if record.post else ():
        desk.take_by_link(letter, is_checked=False)
    return desk


def last_mailbag(record: Record) -> Mailbag:
    """Return the orders under which the last turn was played."""
    desk, turn = _Desk(record), len(record.turns) - 1
    desk.read_kept(turn)
    return desk.mailbag(turn)


def _by_date(messages: Sequence[tuple[str, Message]]) -> list[tuple[str, Message]]:
    """Emails take their turns by when they were sent, whatever their files are called. The rest stay as given."""
    never = datetime.datetime.min.replace(tzinfo=datetime.UTC)
    dated = iter(sorted((each for each in messages if each[1].date), key=lambda each: each[1].date or never))
    return [next(dated) if each[1].date else each for each in messages]


@attrs.define
class _Desk:
    record: Record
    letters: list[Filed] = attrs.Factory(list)
    _players: Players = attrs.Factory(Players)
    _groups: dict[tuple[int, str], dict[str, Group]] = attrs.Factory(dict)  # and then by writer, the latest last

    seen: list[Observation[Scenario, Snapshot]] = attrs.field(init=False)  # by side
    _names: list[Names] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        scenario = self.record.scenario
        intake = Intake(scenario, match_at(self.record, -1, silent_command(scenario)))
        seats = [intake.seat(side) for side in range(len(scenario.sides))]
        self.seen, self._names = [seat.seen for seat in seats], [seat.names for seat in seats]

    def mailbag(self, turn: int) -> Mailbag:
        pairs = zip(self.seen, self._names, strict=True)
        return Mailbag(
            tuple(self.letters), turn, tuple(attrs.evolve(each, scenario=names.scenario) for each, names in pairs)
        )

    def read_kept(self, new_turn: int) -> None:
        for letter in self.record.post.letters if self.record.post else ():
            plan = self._read_as_its_side(
                [as_kept(letter.text, letter.sender)] * len(self.seen), letter.file, Strangers.ANY
            )
            self._file(plan, letter.turn, is_new=letter.turn == new_turn, is_whole=letter.is_whole)

    def take_in(self, file: str, message: Message, turn: int) -> None:
        siftings = []
        for side, names in enumerate(self._names):
            names.strangers, groups = Strangers.NONE, [name for owner, name in self._groups if owner == side]
            siftings.append(sift(message, names, file, groups, len(self.record.turns)))
        plan = self._read_as_its_side(siftings, file, Strangers.NAMES)
        self._check(plan)
        self._file(_without_the_past(plan, len(self.record.turns)), turn, is_new=True)

    def take_by_link(self, letter: Letter, is_checked: bool) -> None:
        """The link says whose it is, so it needs no side, and it is never read in another side's names."""
        side, turn = letter.side or 0, len(self.record.turns)
        names, own = self._names[side], self.record.scenario.sides[side]
        names.strangers, groups = Strangers.NONE, [name for owner, name in self._groups if owner == side]
        message = from_text(letter.text)
        heading = f"side {write_name(own)}"
        sifted = sift(message, names, letter.file, groups, turn)
        if not sifted.sides:
            sifted = sift(Message([(0, heading), *message.body]), names, letter.file, groups, turn)
        if set(sifted.sides) != {fold(own)}:
            raise refusal(f'this link gives orders for one side only; expected "{heading}", or none', letter.file)
        names.strangers = Strangers.NAMES
        unsigned = [each for each in sifted.lines if not attrs.evolve(sifted, lines=[each]).player]
        plan = self._read(attrs.evolve(sifted, lines=unsigned, sender=letter.sender), side, letter.file)
        if is_checked:
            self._check(plan)
        self._file(_without_the_past(plan, turn), turn, is_new=True, is_whole=letter.is_whole)

    def _check(self, plan: Plan) -> None:
        faults = [Problem(plan.file, 0, why) for why in self._misaddressed(plan) if why] or [
            *(each for each in plan.warnings if each.message == STRAY),
            *self._ambiguous_groups(plan),
            *_out_of_hand(self.seen[plan.sides[0]].snapshot, plan),
        ]
        if faults:
            raise InputError(faults)

    def _read_as_its_side(self, siftings: Sequence[Sifted], file: str, strangers: Strangers) -> Plan:
        """A letter is read in the names that its side knows. It comes as each side's names would sift it."""
        sides, errors = self.record.scenario.sides, list[InputError]()
        named = [side for side, each in enumerate(siftings) if fold(sides[side]) in each.sides]
        if not self.record.scenario.has_secret_units:
            return self._read(siftings[named[0] if named else 0], named[0] if named else 0, file)
        for side in named:
            self._names[side].strangers = strangers
            try:
                if (plan := self._read(siftings[side], side, file)).sides == (side,):
                    return plan
            except InputError as error:
                errors.append(error)
        if len(named) == 1 and errors:
            raise errors[0]
        wanted = " or ".join(f'"side {side}"' for side in sides)
        raise refusal(ONE_SIDE_ONLY if named else f"the file names no side of this game; expected {wanted} first", file)

    def _read(self, sifted: Sifted, side: int, file: str) -> Plan:
        """A name stands for the writer's own group, or else for a team-mate's."""
        writer, record, names = self._players.writer_of(sifted.player, sifted.sender), self.record, self._names[side]
        groups: Groups = {key: owned.get(writer) or [*owned.values()][-1] for key, owned in self._groups.items()}
        own = [each.unit for each in record.turns[0].corrections if record.units[each.unit].side == side]
        states = {names.numbers[fold(record.units[unit].name)]: record.turns[0].snapshot.units[unit] for unit in own}
        blank = SetUp(
            mine_stock=record.post.mine_stock if record.post else (),
            corrected={unit: state.place for unit, state in states.items() if isinstance(state, CraftState)},
        )
        plan = read_sifted(sifted, names, file, groups, blank)
        return attrs.evolve(plan, sides=_sides_ordered(plan))

    def _file(self, plan: Plan, turn: int, is_new: bool, is_whole: bool = False) -> None:
        writer = self._players.writer_of(plan.player, plan.sender)
        plan = attrs.evolve(plan, hand=self._players.enrol(plan, turn))
        for key, group in plan.groups.items():
            owned = self._groups.setdefault(key, {})
            owned.pop(writer, None)
            owned[writer] = group
        self.letters.append(Filed(plan, turn, writer, self._players.name_of(writer), is_new, is_whole))

    def _misaddressed(self, plan: Plan) -> Iterator[str | None]:
        turn = len(self.record.turns)
        if len(plan.sides) > 1:
            yield ONE_SIDE_ONLY
            return
        yield self._players.why_not_theirs(plan, self.record.scenario.sides)
        is_stale = 0 < plan.last_turn < turn
        stale = f"these orders go no further than turn {plan.last_turn}, but the next is turn {turn}"
        yield why_misstamped(self.record, plan) or (stale if is_stale else None)

    def _ambiguous_groups(self, plan: Plan) -> Iterator[Problem]:
        writer, used = self._players.writer_of(plan.player, plan.sender), {each.group: each for each in plan.lines}
        for key, owned in self._groups.items():
            group, *others = dict.fromkeys(owned.values())
            if (
                others
                and writer not in owned
                and key not in plan.groups
                and key[0] in plan.sides
                and group.number in used
            ):
                owners = listed(self._players.name_of(each) or "an unsigned file" for each in owned)
                advice = f"{owners} each have a group {quote(group.name)}; define your own, or say which player you are"
                yield Problem(plan.file, used[group.number].number, advice)


def _sides_ordered(plan: Plan) -> tuple[int, ...]:
    """A side's name with nothing under it orders nobody."""
    set_up, units = plan.set_up, plan.scenario.units
    ordered = {line.side for line in plan.lines} | {side for side, _ in (*plan.groups, *set_up.buildings)}
    ordered |= {mine.side for mine in set_up.mines} | {units[unit].side for unit in set_up.places}
    return tuple(side for side in plan.sides if side in ordered) or plan.sides


def _without_the_past(plan: Plan, turn: int) -> Plan:
    """Set aside what can no longer be done, so that no receipt confirms it. Its warnings go in the receipt too."""
    past = {line.number for line in plan.lines if line.last_turn < turn}
    notes = [Problem(plan.file, n, f"set aside, since its turn is past: {quote(plan.texts[n])}") for n in sorted(past)]
    if is_late := turn > 1 and bool(plan.set_up):
        notes.append(Problem(plan.file, 0, "set aside: its orders for set-up, which is past"))
    lines = tuple(line for line in plan.lines if line.number not in past)
    return attrs.evolve(
        plan, lines=lines, set_up=SetUp() if is_late else plan.set_up, notes=(*plan.notes, *plan.warnings, *notes)
    )


def _out_of_hand(seen: Snapshot, plan: Plan) -> Iterator[Problem]:
    """Find this turn's orders for a named ship that the side cannot order. A standing one may wait."""
    for line in plan.lines:
        if line.subject != Subject.UNIT or line.first_turn != seen.turn + 1 or line.standing or line.group != NOBODY:
            continue
        unit = plan.scenario.units[line.unit]
        if unit.side != line.side and (unit.side == NOBODY or seen.units[line.unit].controller != line.side):
            yield Problem(plan.file, line.number, "the side does not control that ship: she is not its prize")
            continue
        state = seen.units[line.unit]
        if state.controller != line.side or not (state.on_field or state.status in (Status.WAITING, Status.CARRIED)):
            why = f"{unit.name}: {plan.scenario.vocabulary.wording.she.lower()} is {state.status.word}"
            yield Problem(plan.file, line.number, f"the side does not control {why}")
