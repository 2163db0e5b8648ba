"""This module starts a game, plays its next turn, and takes one back."""

import contextlib
import os
import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path

import attrs

from sim.battle.battle import Battle
from sim.battle.command import find_side
from sim.battle.corrections import corrected, tidy_note
from sim.battle.post.desk import open_mailbag
from sim.battle.post.links import without_secrets
from sim.battle.post.mailbag import Mailbag
from sim.battle.post.stamps import LONG_SEED, game_name
from sim.bots.table import is_bot
from sim.core.dice import MAX_SEED
from sim.core.names import printable
from sim.core.orders import Fire, Helm, Order
from sim.core.plans import FOREVER, Line, Subject
from sim.core.problems import InputError, refusal
from sim.core.scenario import Scenario
from sim.files.records import Laying, Letter, Post, Record, Undone
from sim.files.rewrite import deployed, layings_of
from sim.orders.plan import Plan
from sim.orders.setup import SetUp

PLAYERS = "its players"
"""This stands among a record's commanders for a side that is played by email."""
PLACE_KEYS = ("position", "course", "speed", "facing", "heading")


def start_game(
    scenario: Scenario, seed: int | None, paths: Iterable[os.PathLike[str]], bots: Mapping[str, str]
) -> tuple[Record, Mailbag]:
    seed = LONG_SEED + secrets.randbelow(MAX_SEED - LONG_SEED) if seed is None else seed
    record, chosen = Battle(scenario, seed=seed, bots=bots).record, {find_side(scenario, side) for side in bots}
    commanders = tuple(bot if side in chosen else PLAYERS for side, bot in enumerate(record.bots))
    post = Post(game_name(seed), mine_stock=scenario.mine_stock)
    record = attrs.evolve(record, commanders=commanders, post=post, is_repeatable=False)
    mailbag = open_mailbag(record, paths, is_starting=True)
    return _with_letters(set_up_anew(record, mailbag), mailbag), mailbag


def set_up_anew(record: Record, mailbag: Mailbag) -> Record:
    """Orders for set-up count until a turn is played. The same dice are rolled, and corrections are made again."""
    post, new = record.post or Post(""), [plan.for_battle(record.scenario) for plan in mailbag.new[::-1] if plan.set_up]
    if not new:
        return record
    earlier = [
        Plan("an earlier file", record.scenario, (), (), SetUp(mines=[*each.mines]), hand=each.hand)
        for each in post.layings
    ]
    stock, placed = post.mine_stock or record.scenario.mine_stock, {unit for plan in new for unit in plan.set_up.places}
    layings = layings_of([*new, *earlier[::-1]])
    again = Battle(deployed(record.scenario, [*new, *earlier[::-1]], stock), seed=record.seed).record
    for each in record.turns[0].corrections:
        changes = {key: text for key, text in each.changes.items() if each.unit not in placed or key not in PLACE_KEYS}
        with contextlib.suppress(InputError):  # she is now as it would make her, or did not survive the set-up
            again = corrected(again, each.unit, changes, each.note)
    post = attrs.evolve(
        post, mine_stock=stock, layings=tuple(Laying(hand, mines) for (hand, _), mines in reversed(layings.items()))
    )
    return attrs.evolve(
        record,
        scenario=again.scenario,
        units=again.units,
        turns=again.turns,
        rules_version=again.rules_version,
        post=record.post and post,
    )


def command_of(record: Record, mailbag: Mailbag) -> tuple[list[Plan], dict[str, str]]:
    """Return the plans and the bots. Ships with no order are left to their side's bot only if it has no players."""
    scenario, auto = record.scenario, Order(helm=Helm.AUTO, fire=Fire.AUTO)
    unmanned = [side for side, commander in enumerate(record.commanders) if is_bot(commander)]
    lines = tuple(Line(side=side, subject=Subject.OTHERS, standing=True, order=auto, age=FOREVER) for side in unmanned)
    last_resort = Plan("", scenario, tuple(range(len(scenario.sides))), lines)
    in_force = (plan.for_battle(scenario) for plan in mailbag.in_force())
    return [*in_force, last_resort], dict(zip(scenario.sides, record.bots, strict=True))


def play_turn(record: Record, mailbag: Mailbag) -> Record:
    record = set_up_anew(record, mailbag)
    plans, bots = command_of(record, mailbag)
    battle = Battle.resume(record, orders=plans, bots=bots)
    battle.step()
    post = record.post and attrs.evolve(
        without_secrets(record.post) if battle.outcome else record.post, pending=(), due=None
    )
    return _with_letters(attrs.evolve(record, turns=battle.record.turns, outcome=battle.outcome, post=post), mailbag)


def undo_turn(record: Record, post: Post, note: str) -> Record:
    """The turn is set aside, with the orders that came for it and for the next."""
    turn = len(record.turns) - 1
    if turn == 0:
        raise refusal("no turn has been played, so there is none to undo")
    undone = Undone(
        record.turns[-1], (*(each for each in post.letters if each.turn == turn), *post.pending), tidy_note(note)
    )
    letters = tuple(each for each in post.letters if each.turn < turn)
    return attrs.evolve(
        record.until(turn - 1),
        post=attrs.evolve(post, letters=letters, undone=(*post.undone, undone), pending=(), due=None),
    )


def _with_letters(record: Record, mailbag: Mailbag) -> Record:
    new = (
        Letter(
            each.turn, printable(Path(each.plan.file).name), each.plan.text, each.plan.sender, is_whole=each.is_whole
        )
        for each in mailbag.letters
        if each.is_new
    )
    return attrs.evolve(record, post=record.post and attrs.evolve(record.post, letters=(*record.post.letters, *new)))
