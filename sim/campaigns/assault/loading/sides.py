"""This module reads a planetary assault's sides and units."""

from collections.abc import Mapping

import attrs

from sim.campaigns.assault.cards import FIGHTER, FORTRESS, Card, read_card
from sim.campaigns.assault.places import COSTS, CampaignMap
from sim.campaigns.assault.scenario import Start
from sim.campaigns.assault.state import STACKING
from sim.core.entries import Entry
from sim.core.names import MAX_NAME, counted, fold, quote, suggest
from sim.core.roster import Roster
from sim.core.scenario import MAX_UNITS, Unit
from sim.ground.state.grid import Hex, length

LONGEST_NAME = MAX_NAME - 15  # its counters are named after it
MAX_WITHIN = 100


def read_place(entry: Entry, spellings: Mapping[str, Hex]) -> Hex | None:
    name = entry.name()
    if name and fold(name) not in spellings:
        hint = suggest(name, [each for each in spellings if not each[1:].isdigit()])
        entry.refuse(
            f"unknown place {quote(name)}; {hint if hint.endswith('?') else 'expected such as G23 or orbit 2'}"
        )
    return spellings.get(fold(name))


@attrs.define(kw_only=True)
class AssaultRoster(Roster):
    campaign_map: CampaignMap
    spellings: Mapping[str, Hex]
    cards: list[Card] = attrs.Factory(list)
    starts: list[Start] = attrs.Factory(list)

    noun = "unit"

    def read(self, entry: Entry) -> None:
        for side, table in enumerate(self.read_sides(entry, [])):
            if table["deployment"]:
                table["deployment"].refuse("in a campaign, each unit has its own deployment")
            for each in table["units"].items(MAX_UNITS):
                keys = each.table(["name", "force", "position", "deployment", "aboard", "reinforcement"])
                name, card = self.claim(keys["name"], each), read_card(keys["force"])
                if len(name) > LONGEST_NAME:
                    keys["name"].expect(f"a name of at most {LONGEST_NAME} characters")
                start = card and (self._aboard(side, card, keys) if keys["aboard"] else self._placed(side, card, keys))
                if card and start:
                    self.units.append(Unit(name, side, card.design, card.kind, sum(card.prices), sum(card.steps)))
                    self.cards.append(card)
                    self.starts.append(start)
        entry.problems.raise_any()

    def _aboard(self, side: int, card: Card, keys: Mapping[str, Entry]) -> Start | None:
        berths = {n: each.ship.berths for n, each in enumerate(self.cards) if each.ship and each.ship.berths}
        transports = {self.units[number].name: number for number in berths if self.units[number].side == side}
        if not transports:
            keys["aboard"].refuse("no transport is listed before this unit; list a transport above what it carries")
            return None
        if (carrier := keys["aboard"].choice(transports)) is None:
            return None
        load = sum(
            start.carrier == carrier and each.kind != FIGHTER
            for start, each in zip(self.starts, self.cards, strict=True)
        )
        if card.ship or card.kind == FORTRESS:
            keys["aboard"].refuse(f"a {card.kind} cannot be carried")
        elif card.kind != FIGHTER and load >= berths[carrier]:
            keys["aboard"].refuse(f"{self.units[carrier].name} is full; it has room for {counted(load, 'formation')}")
        elif given := [key for key in ("position", "deployment", "reinforcement") if keys[key]]:
            keys[given[0]].refuse(f"this unit goes with {self.units[carrier].name}; remove {given[0]}, or aboard")
        return attrs.evolve(self.starts[carrier], carrier=carrier)

    def _placed(self, side: int, card: Card, keys: Mapping[str, Entry]) -> Start | None:
        campaign_map, entry = self.campaign_map, keys["position"]
        if (spot := read_place(entry, self.spellings)) is None:
            return None
        stack = sum(
            (start.hex, unit.side) == (spot, side) and unit.kind != FORTRESS
            for start, unit in zip(self.starts, self.units, strict=True)
        )
        if card.ship and spot in campaign_map.surface:
            entry.refuse(f"a {card.kind} cannot be on the surface; expected an orbit zone or a hex of the system")
        elif not card.ship and campaign_map.surface.get(spot) not in COSTS:
            entry.refuse(f"a formation cannot be at {campaign_map.names[spot]}; expected a hex of land, or aboard")
        elif not card.ship and card.kind != FORTRESS and stack >= STACKING:
            entry.refuse(f"too many formations at {campaign_map.names[spot]}; the limit is {STACKING} of a side")
        allowed, limit = (
            ({spot}, f"at {entry.value}") if spot not in campaign_map.orbits else (set(campaign_map.orbits), "in orbit")
        )
        if keys["deployment"]:
            table = keys["deployment"].table(["within", "of"])
            within, centre = table["within"].integer(0, MAX_WITHIN), read_place(table["of"], self.spellings)
            allowed = {each for each in campaign_map.steps if length(each - (centre or spot)) <= within}
            limit = f"within {counted(within, 'hex', 'hexes')} of {table['of'].value}"
            if spot not in allowed:
                entry.warn(f"a player could only start this unit {limit}")
        is_late = keys["reinforcement"].flag(default=False)
        if is_late and not card.ship:
            keys["reinforcement"].refuse("a formation can arrive only aboard a transport that is a reinforcement")
        return Start(hex=spot, carrier=None, is_reinforcement=is_late, allowed=frozenset(allowed), limit=limit)
