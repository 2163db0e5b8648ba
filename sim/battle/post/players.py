"""This module says who wrote each letter."""

from collections import Counter

import attrs

from sim.core.names import fold
from sim.orders.plan import Plan


@attrs.define
class Players:
    """A player is known by the name that a letter gives, or else by the address that it came from."""

    _writers: dict[str, str] = attrs.Factory(dict)  # by "player NAME" or "sender ADDRESS"
    _names: dict[str, str] = attrs.Factory(dict)  # by writer
    _sides: dict[str, int] = attrs.Factory(dict)  # by the same keys as the writers
    _unsigned: Counter[tuple[int, int]] = attrs.Factory(Counter)  # by turn and side

    def writer_of(self, player: str, sender: str) -> str:
        """Return what stands for one person throughout a game, or nothing for a letter with no name or address."""
        by_name, by_address = _keys(player, sender)
        writer = self._writers.get(by_address, by_address)
        if player:
            is_first_naming = sender and writer not in self._names
            return self._writers.get(by_name, writer if is_first_naming else by_name)
        return writer if sender else ""

    def name_of(self, writer: str) -> str:
        return self._names.get(writer, writer.removeprefix("sender "))

    def why_not_theirs(self, plan: Plan, sides: tuple[str, ...]) -> str | None:
        for who, key in zip((plan.player, plan.sender), _keys(plan.player, plan.sender), strict=True):
            if who and (side := self._sides.get(key, plan.sides[0])) != plan.sides[0]:
                return f"{who} plays for the {sides[side]} side, and may give orders for one side only"
        return None

    def enrol(self, plan: Plan, turn: int) -> str:
        """Note who wrote it, and return its hand. Unsigned letters of one turn are taken to be from several people."""
        writer = self.writer_of(plan.player, plan.sender)
        for who, key in zip((plan.player, plan.sender), _keys(plan.player, plan.sender), strict=True):
            if who:
                self._writers[key], self._sides[key] = writer, plan.sides[0]
        if plan.player:
            self._names[writer] = plan.player
        if writer:
            return writer
        self._unsigned[turn, plan.sides[0]] += 1
        count = self._unsigned[turn, plan.sides[0]]
        return f"letter {count} of turn {turn}" if count > 1 else ""


def _keys(player: str, sender: str) -> tuple[str, str]:
    return f"player {fold(player)}", f"sender {sender}"
