"""This module reads what the sides of any naval scenario have: their teams, their terms, and how each ship comes."""

import abc
from collections.abc import Iterable
from typing import NamedTuple

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, listed, quote
from sim.core.roster import RESERVED_SIDES, Roster
from sim.core.scenario import MAX_SIDES, MAX_TURNS
from sim.core.status import Status
from sim.space.deployment import MAX_SPEED, Zone, read_zone
from sim.space.field import Field
from sim.space.geometry import Point
from sim.space.jump import entry_faults
from sim.space.obstacles import solid_at
from sim.space.scenario import MAX_LAPSES, STATUSES, CraftState, Entrance
from sim.space.sides import Side, first_hostile
from sim.space.terrain import edges_passed, terrain_damage


class Abilities(NamedTuple):
    """An objective may need these things of a ship."""

    has_drive: bool
    has_jump_drive: bool
    has_docks: bool
    can_dock: bool
    arrival_turn: int


@attrs.define(kw_only=True)
class NavalRoster(Roster, abc.ABC):
    field: Field
    zones: list[Zone | None] = attrs.Factory(list)
    teams: list[int] = attrs.Factory(list)
    contenders: list[str] = attrs.Factory(list)
    breaks_off_at: list[int] = attrs.Factory(list)
    objectives: list[Entry] = attrs.Factory(list)  # by side
    awaited: list[tuple[int, Entry]] = attrs.Factory(list)  # each arrival_when, with its side

    @abc.abstractmethod
    def abilities_of(self, unit: int) -> Abilities: ...

    def read_place(self, entry: Entry) -> tuple[float, float]:
        """Return a position in inches."""
        return entry.point()

    @property
    def team_numbers(self) -> dict[str, int]:
        """Return the team that each name stands for, which may be a side's."""
        return dict(zip(self.sides, self.teams, strict=True)) | {name: n for n, name in enumerate(self.contenders)}

    def read_fleets(self, entry: Entry, keys: Iterable[str]) -> list[dict[str, Entry]]:
        tables = self.read_sides(entry, [*keys, "team", "objectives", "breaks_off_at"], MAX_SIDES)
        self._read_teams([table["team"] for table in tables], entry)
        for table in tables:
            self.zones.append(read_zone(table["deployment"]))
            self.objectives.append(table["objectives"])
            self.breaks_off_at.append(table["breaks_off_at"].integer(1, 100, default=0))
        return tables

    def _read_teams(self, entries: list[Entry], sides: Entry) -> None:
        """A side with no team is in one of its own name."""
        names = [entry.name() or side if entry else side for side, entry in zip(self.sides, entries, strict=True)]
        keys = list(map(fold, names))
        self.teams = [list(dict.fromkeys(keys)).index(key) for key in keys]
        for number, (name, entry) in enumerate(zip(names, entries, strict=True)):
            outsiders = (side for side, key in zip(self.sides, keys, strict=True) if key != fold(name))
            if entry and fold(name) in (*RESERVED_SIDES, *map(fold, outsiders)):
                entry.refuse(f"a team cannot be called {quote(name)}: the name is taken; choose another")
            if self.teams[number] == len(self.contenders):
                self.contenders.append(name if keys.count(keys[number]) > 1 else self.sides[number])
        if len(self.contenders) < 2:
            next(filter(None, reversed(entries)), sides).refuse(
                "every side is in one team; leave one out, to be the enemy"
            )
            sides.problems.raise_any()

    def read_entrance(self, table: dict[str, Entry], side: int) -> Entrance:
        by_jump_point = bool(table["arrival"].choice({"jump point": True, "deployed": False}, default=False))
        if by_jump_point and not self.field.has_jump_point:
            table["arrival"].refuse("the field has no jump point; add field.jump_point, or remove arrival")
        arrival_turn, roll = table["arrival_turn"].integer(1, MAX_TURNS, 1), table["arrival_roll"].integer(2, 6, 0)
        when = table["arrival_when"].name() if table["arrival_when"] else ""
        self.awaited += [(side, table["arrival_when"])] if when else []
        status = table["status"].choice({status.word: status for status in STATUSES}, Status.ACTIVE) or Status.ACTIVE
        is_waiting = by_jump_point or arrival_turn > 1 or bool(roll or when)
        if is_waiting and status != Status.ACTIVE:
            table["status"].refuse(f"a {status.word} ship cannot arrive; remove its status or its arrival")
        x, y = table["position"].point()
        state = CraftState(
            status=Status.WAITING if is_waiting else status,
            controller=self._read_captor(table["captor"], side, status),
            on_field=not is_waiting,
            x=x,
            y=y,
            damage=0,
            course=table["course"].integer(0, 12) or 12,
            speed=table["speed"].integer(0, MAX_SPEED),
            lapsed_strikes=table["lapsed_strikes"].integer(0, MAX_LAPSES, default=0),
            is_identified=table["identified"].flag(default=False),
        )
        return Entrance(
            state=state, arrival_turn=arrival_turn, by_jump_point=by_jump_point, arrival_roll=roll, arrival_when=when
        )

    def _read_captor(self, entry: Entry, side: int, status: Status) -> int:
        if status not in (Status.STRUCK, Status.CAPTURED):
            if entry:
                entry.refuse('only a ship with a status of "struck" or "captured" has a captor; remove this')
            return side
        enemies = {name: other for other, name in enumerate(self.sides) if self.teams[other] != self.teams[side]}
        return entry.choice(enemies, first_hostile(list(map(Side, self.teams)), side)) or 0

    def vet_entrance(self, name: str, entrance: Entrance, spot: Point, entry: Entry) -> None:
        """A file may place a ship almost anywhere, but its author should know when a player could not."""
        field, state = self.field, entrance.state
        if body := solid_at(field, entrance.arrival_turn - 1, spot.x, spot.y):
            what = quote(body.name) if body.name else f"the {body.effect.word}"
            entry.rule_out(f"{name} starts inside {what}, which has a radius of {body.radius:g}; move one of them")
        elif edges_passed(field, spot.x, spot.y) and not field.map_size.columns:
            entry.rule_out(f"{name} starts off the table; expected a position within field.edges")
        elif entrance.by_jump_point:
            if faults := entry_faults(field, spot, state.course, state.speed):
                entry.warn(f"a player could only bring {name} in {listed(faults)}")
        elif terrain_damage(field, spot.x, spot.y) > 0:
            entry.warn(f"a player could not deploy {name} in the corona")
