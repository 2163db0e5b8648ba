"""This module reads the objectives that a naval scenario writes out, and refuses any that could never be met."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from sim.core.entries import Entry
from sim.core.names import fold, listed, quote, suggest
from sim.core.objectives import Fate, Tally
from sim.core.rule import NOBODY
from sim.core.scenario import MAX_TURNS, MAX_UNITS
from sim.space.field import EDGE_WORDS, FATAL, Effect
from sim.space.loading.roster import NavalRoster
from sim.space.objectives import AGAINST_THE_ENEMY, ANY_POINT, GONE, LOST, MAX_OBJECTIVES, USUAL_FATES, Aim, Objective

MAX_POINTS, MAX_TIMES_PRICE, LARGEST_PLACE = 1_000_000, 100, 10_000
COMMON_KEYS = ("name", "goal", "ships", "side", "kind", "at_least", "points", "ends_battle", "wins", "secret")
FOR_EACH, PLACE = ("points_each", "times_price"), ("position", "radius")
OWN_KEYS = {
    Aim.DELIVER: (*FOR_EACH, "by", "to", *PLACE),
    Aim.EXIT: (*FOR_EACH, "by", "to"),
    **dict.fromkeys(AGAINST_THE_ENEMY, (*FOR_EACH, "by", "fate")),
    Aim.PROTECT: (*FOR_EACH, "fate"),
    Aim.HOLD: ("by", "turns", *PLACE),
    Aim.SURVIVE: ("until",),
}
OPTIONAL_KEYS = tuple(dict.fromkeys(key for keys in OWN_KEYS.values() for key in keys))
FATES = {fate.word: fate for fate in (Fate.FUNCTIONAL, Fate.DISABLED, *LOST, *GONE)}
ANY_ONE_WILL_DO = (Aim.HOLD, Aim.SURVIVE)


@attrs.frozen
class ObjectiveReader:
    roster: NavalRoster
    kinds: Sequence[str]
    turn_limit: int
    can_capture: Sequence[bool]  # by side

    def read_all(self) -> list[Objective]:
        objectives: list[Objective] = []
        for side, listing in enumerate(self.roster.objectives):
            for entry in listing.items(MAX_OBJECTIVES):
                if (new := self._read(entry, side)) is None:
                    continue
                if any(each.is_called(side, new.name) for each in objectives):
                    entry.refuse(f"this side already has an objective called {quote(new.name)}; give each its own name")
                if len(objectives) == MAX_OBJECTIVES:
                    entry.refuse(f"too many objectives; the limit is {MAX_OBJECTIVES}, among all the sides")
                    entry.problems.raise_any()
                objectives.append(new)
        for side, entry in self.roster.awaited:
            _vet_awaited(objectives, side, entry)
        return objectives

    def _read(self, entry: Entry, side: int) -> Objective | None:
        table, faults = entry.table([*COMMON_KEYS, *OPTIONAL_KEYS]), len(entry.problems.faults)
        name, aim = table["name"].name(), table["goal"].choice({aim.word: aim for aim in OWN_KEYS})
        if aim is None:
            return None
        for key in (key for key in OPTIONAL_KEYS if table[key] and key not in OWN_KEYS[aim]):
            table[key].refuse(f"an objective to {aim.word} has no {key}; its own keys are {listed(OWN_KEYS[aim])}")
        objective = Objective(
            name=name,
            side=side,
            aim=aim,
            is_written=True,
            is_secret=table["secret"].flag(default=False),
            **self._read_who(table, aim, side),
            **self._read_where(table, aim, side),
            **_read_when(table, aim),
            **_read_reward(table, aim),
        )
        if len(entry.problems.faults) == faults and (reason := next(self._why_never_met(objective), None)):
            entry.rule_out(f"{quote(name)} can never be met: {reason}")
        return objective

    def _read_who(self, table: dict[str, Entry], aim: Aim, side: int) -> dict[str, Any]:
        roster, least = self.roster, table["at_least"]
        named = tuple(dict.fromkeys(self._read_ship(each) for each in table["ships"].one_or_more(MAX_UNITS)))
        if table["ships"] and (table["side"] or table["kind"]):
            table["ships"].refuse("there is both ships and a side or a kind; keep one way of saying which ships count")
        sides, whose = self._read_sides(table["side"], aim, side)
        kinds = [kind for each in table["kind"].one_or_more() if (kind := each.choice({k: k for k in self.kinds}))]
        units = [
            number
            for number, unit in enumerate(roster.units)
            if unit.side in sides and (unit.kind in kinds if kinds else not unit.fighters)
        ]
        noun = f"the {whose} " + listed(each + "s" * (not each.endswith("craft")) for each in kinds or ["ship"])
        if table["ships"]:
            units = list(named := tuple(unit for unit in named if unit != NOBODY))
            noun = listed(roster.units[unit].name for unit in named)
        is_all = (
            fold(least.value) == "all" if isinstance(least.value, str) else not least and aim not in ANY_ONE_WILL_DO
        )
        at_least = len(units) if is_all else least.integer(1, MAX_UNITS, default=1)
        if len(named) != 1:
            noun = f"at least {at_least} of {noun}" if not is_all else noun if named else f"all {noun}"
        fates = tuple(fate for each in table["fate"].one_or_more(len(FATES)) if (fate := each.choice(FATES)))
        takes_in = () if table["ships"] or kinds else tuple(sides)
        tally = Tally(tuple(units), fates or USUAL_FATES[aim], noun, len(named) == 1, takes_in)
        return {"tally": tally, "at_least": at_least, "named": named}

    def _read_ship(self, entry: Entry) -> int:
        units, name = self.roster.units, entry.name()
        found = next((number for number, unit in enumerate(units) if fold(unit.name) == fold(name)), NOBODY)
        if name and found == NOBODY:
            entry.refuse(f"unknown ship {quote(name)}; {suggest(name, (unit.name for unit in units))}")
        return found

    def _read_sides(self, entry: Entry, aim: Aim, side: int) -> tuple[list[int], str]:
        """Return the sides whose ships count, and a word for them."""
        roster = self.roster
        members = {
            name: [n for n, each in enumerate(roster.teams) if each == team]
            for team, name in enumerate(roster.contenders)
        }
        members |= {name: [number] for number, name in enumerate(roster.sides)}
        if entry and (name := entry.choice({name: name for name in members})):
            return members[name], name
        if aim in AGAINST_THE_ENEMY:
            return [number for number, team in enumerate(roster.teams) if team != roster.teams[side]], "enemy"
        return [side], roster.sides[side]

    def _read_where(self, table: dict[str, Entry], aim: Aim, side: int) -> dict[str, Any]:
        if aim == Aim.EXIT:
            return self._read_way_out(table["to"])
        if aim == Aim.DELIVER and table["to"]:
            if table["position"] or table["radius"]:
                table["to"].refuse(
                    "there is both to and a place; keep to for a ship to dock with, or position and radius"
                )
            return {"port": self._read_ship(table["to"])}
        if aim not in (Aim.DELIVER, Aim.HOLD):
            return {}
        x, y = self.roster.read_place(table["position"])
        return {"x": x, "y": y, "radius": table["radius"].number(0, LARGEST_PLACE)}

    def _read_way_out(self, entry: Entry) -> dict[str, Any]:
        field = self.roster.field
        ways = {f"{word}{more}": (edge, NOBODY) for edge, word in EDGE_WORDS.items() for more in ("", " edge")}
        ways |= {"jump point": (0, ANY_POINT)}
        ways |= {
            each.name: (0, n) for n, each in enumerate(field.regions) if each.name and each.effect == Effect.JUMP_POINT
        }
        way = entry.choice(ways) if entry else None
        return {} if way is None else {"edges": way[0], "jump_point": way[1]}

    def _why_never_met(self, objective: Objective) -> Iterator[str]:
        units, needed = objective.tally.units, max(1, objective.at_least)
        if len(units) < needed:
            there = f"there {'is' if len(units) == 1 else 'are'} {len(units) or 'none'}"
            yield f"it asks for {objective.tally.noun}, and {there}"
        faults = [fault for unit in units if (fault := self._why_cannot_count(objective, unit))]
        if len(units) - len(faults) < needed:
            yield from faults
        last = min(self.turn_limit, objective.last_turn or MAX_TURNS)
        if objective.aim == Aim.SURVIVE and objective.last_turn > self.turn_limit:
            yield f"the battle ends after turn {self.turn_limit}; raise turn_limit"
        if objective.turns > last:
            yield f"it takes {objective.turns} turns, and there are only {last}"
        if objective.aim == Aim.CAPTURE and not self.can_capture[objective.side]:
            yield "no ship strikes in this scenario, and the side has no troops to board with"
        yield from self._why_no_such_place(objective)

    def _why_cannot_count(self, objective: Objective, unit: int) -> str:
        roster, aim = self.roster, objective.aim
        name, owner, able = roster.units[unit].name, roster.units[unit].side, roster.abilities_of(unit)
        port_moves = objective.port != NOBODY and roster.abilities_of(objective.port).has_drive
        is_friend, last = roster.teams[owner] == roster.teams[objective.side], objective.last_turn or self.turn_limit
        faults = {
            f"{name} is no enemy of this side": aim in AGAINST_THE_ENEMY and is_friend,
            f"{name} is not this side's ship": aim in (Aim.DELIVER, Aim.EXIT, Aim.HOLD) and owner != objective.side,
            f"{name} has no drive": aim in (Aim.DELIVER, Aim.EXIT) and not able.has_drive and not port_moves,
            f"{name} has no jump drive": aim == Aim.EXIT and not objective.edges and not able.has_jump_drive,
            f"{name} cannot dock": objective.port != NOBODY and (not able.can_dock or unit == objective.port),
            f"{name} does not arrive until turn {able.arrival_turn}": able.arrival_turn > last and aim != Aim.PROTECT,
        }
        return next((words for words, is_so in faults.items() if is_so), "")

    def _why_no_such_place(self, objective: Objective) -> Iterator[str]:
        roster, field = self.roster, self.roster.field
        if objective.aim == Aim.EXIT and objective.edges in EDGE_WORDS and not field.has_edges:
            yield "the field has no edges"
        if objective.aim == Aim.EXIT and not objective.edges and not field.has_jump_point:
            yield "the field has no jump point"
        if (port := objective.port) != NOBODY:
            if roster.units[port].side != objective.side or not roster.abilities_of(port).has_docks:
                yield f"{roster.units[port].name} is not a ship of this side with docks"
        elif objective.aim in (Aim.DELIVER, Aim.HOLD):
            x, y, edges = objective.x, objective.y, field.edges
            nearest = min(max(x, edges.west), edges.east), min(max(y, edges.south), edges.north)
            if math.dist((x, y), nearest) > objective.radius:
                yield "its place is off the table"
            for body in (
                each for each in field.regions if each.effect in (Effect.PLANET, Effect.SUN) or each.damage == FATAL
            ):
                if not body.is_band and math.dist((x, y), (body.x, body.y)) + objective.radius <= body.radius:
                    yield f"its place is wholly inside the {body.effect.word}; give it a larger radius"


def _read_when(table: dict[str, Entry], aim: Aim) -> dict[str, Any]:
    if table["by"] and (table["points_each"] or table["times_price"]):
        table["by"].refuse(
            "points for each ship are counted whenever they come; remove by, or give points in their place"
        )
    last_turn = table["until"].integer(1, MAX_TURNS) if aim == Aim.SURVIVE else table["by"].integer(1, MAX_TURNS, 0)
    return {"last_turn": last_turn, "turns": table["turns"].integer(1, MAX_TURNS, 1) if aim == Aim.HOLD else 0}


def _read_reward(table: dict[str, Entry], aim: Aim) -> dict[str, Any]:
    limits = {"points": MAX_POINTS, "points_each": MAX_POINTS, "times_price": MAX_TIMES_PRICE}
    points = {key: table[key].number(-most, most) if table[key] else 0.0 for key, most in limits.items()}
    wins = table["wins"].flag(default=False)
    ends_battle = table["ends_battle"].flag(default=wins and aim != Aim.PROTECT)
    return points | {"wins": wins, "ends_battle": ends_battle, "is_pursued": wins or min(points.values()) >= 0}


def _vet_awaited(objectives: Sequence[Objective], side: int, entry: Entry) -> None:
    name = entry.name()
    found = [each for each in objectives if fold(each.name) == fold(name)]
    found = [each for each in found if each.side == side] or found
    if not found:
        hint = suggest(name, (each.name for each in objectives)) if objectives else "the scenario has none"
        entry.refuse(f"unknown objective {quote(name)}; {hint}")
    elif found[1:]:
        entry.refuse(f"several sides have an objective called {quote(name)}; give the one that is meant its own name")
    elif found[0].is_secret:
        entry.refuse(f"{quote(name)} is secret, and an arrival would give it away; wait on one that is not")
