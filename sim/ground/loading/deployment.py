"""This module finds each unit of a roster its place."""

import itertools
from collections.abc import Mapping, Sequence

import attrs

from sim.core.names import fold
from sim.core.scenario import DIRECTIONS, MAX_TURNS
from sim.ground.loading.sides import GroundRoster, Listing
from sim.ground.rules.layout import nearest_first, open_to, rallying_points
from sim.ground.specials.special import Special
from sim.ground.state.board import Board
from sim.ground.state.grid import Hex, direction_of, length, place_of
from sim.ground.state.piece import NEVER
from sim.ground.state.scenario import PLACE_KEYS, Start
from sim.ground.state.terrain import Terrain
from sim.ground.state.zones import Zone, read_hex, read_zone, why_cannot_stand

HIDING_PLACES = 12


@attrs.define
class Deployment:
    """A deployment places a roster's units: first those with a position, and then the rest, by formation."""

    roster: GroundRoster
    board: Board
    specials: Sequence[Special]
    taken: dict[Hex, str] = attrs.Factory(dict)
    doors: set[Hex] = attrs.Factory(set)
    ranked: dict[tuple[Zone, Hex], list[Hex]] = attrs.Factory(dict)

    def starts(self) -> dict[int, Start]:
        listings, starts = self.roster.listings, dict[int, Start]()
        zones = {each.number: self._zone_of(each) for each in listings}
        points = self._rallying_points(zones)
        for each in sorted(listings, key=lambda each: (each.is_riding, not each.table["position"])):
            zone = zones[each.number]
            start = self._aboard(each, starts) if each.is_riding else self._placed(each, zone, points[each.number])
            if start is not None:
                starts[each.number] = attrs.evolve(start, harm=self.roster.profile.read_harm(each.card, each.table))
        listings[0].entry.problems.raise_any()
        self._check_formations(starts)
        return dict(sorted(starts.items()))

    def _zone_of(self, listing: Listing) -> Zone:
        own = listing.table["deployment"]
        return read_zone(own, self.roster.board) if own else self.roster.zones[listing.unit.side]

    def _rallying_points(self, zones: Mapping[int, Zone]) -> dict[int, Hex]:
        """A side that may start anywhere gathers in its own third of the map, west or east."""
        groups: dict[tuple[int, Zone], dict[str, list[int]]] = {}
        for each in self.roster.listings:
            formations = groups.setdefault((each.unit.side, zones[each.number]), {})
            formations.setdefault(fold(each.formation), []).append(each.number)
        points, columns = dict[int, Hex](), self.board.columns
        for (side, zone), formations in groups.items():
            if len(zone.hexes) == len(self.board.cells):
                third = range(1, columns // 3 + 2) if side == 0 else range(columns - columns // 3, columns + 1)
                zone = attrs.evolve(zone, hexes=frozenset(h for h in zone.hexes if place_of(h)[0] in third))
            for point, units in zip(rallying_points(zone, len(formations)), formations.values(), strict=True):
                points |= dict.fromkeys(units, point)
        return points

    def _placed(self, listing: Listing, zone: Zone, point: Hex) -> Start | None:
        table = listing.table
        is_withheld = listing.card.is_off_board or any(rule.withholds(listing.number) for rule in self.specials)
        if zone.is_drop and not self.roster.profile.has_drops:
            listing.entry.refuse(f"no unit can drop under {self.roster.profile.name}")
        if (table["arrival_turn"] or is_withheld) and not zone.is_entrance:
            (table["arrival_turn"] or listing.entry).refuse(
                'it needs a way in, such as deployment = { enter = true, edge = "east" }'
            )
        is_hidden = table["hidden"].flag(default=False)
        if is_hidden and (
            zone.is_entrance
            or listing.card.is_flying
            or not any(rule.allows_hiding(listing.number) for rule in self.specials)
        ):
            table["hidden"].refuse('only a deployed ground unit that a rule "hidden units" covers can start hidden')
        spots = self._exact(listing, zone) if table["position"] else self._laid_out(listing, zone, point)
        if not spots:
            return None
        if zone.is_entrance:
            self.doors.add(spots[0])
        elif not listing.card.is_flying:
            self.taken[spots[0]] = listing.unit.name
        usual = direction_of(self.board.middle - spots[0]) if zone.facing is None else zone.facing
        return Start(
            hex=spots[0],
            facing=table["facing"].choice(DIRECTIONS, default=usual) or 0,
            zone=zone,
            formation=listing.formation,
            arrival_turn=NEVER
            if is_withheld
            else table["arrival_turn"].integer(1, MAX_TURNS, default=1) * zone.is_entrance,
            is_placed=bool(table["position"]),
            is_hidden=is_hidden,
            hiding_places=tuple(spots) if is_hidden and not table["position"] else (),
        )

    def _exact(self, listing: Listing, zone: Zone) -> list[Hex]:
        entry, name = listing.table["position"], listing.unit.name
        known, place = len(entry.problems.faults), entry.point()
        spot = self.board.find(*place)
        if entry.problems.faults[known:]:
            return []
        if fault := why_cannot_stand(self.board, listing.card, *place):
            entry.refuse(f"{name} {fault}")
        elif (
            spot is not None
            and listing.table["hidden"].value is True
            and self.board.cells[spot].terrain == Terrain.HULK
        ):
            entry.refuse(f"{name} cannot start hidden inside a hulk")
        elif spot in self.taken and not listing.card.is_flying and not zone.is_entrance:
            entry.refuse(f"{name} is in the same hex as {self.taken[spot]}; two units cannot share one")
        elif spot is not None and (spot in zone.hexes or not zone.is_entrance):
            if spot not in zone.hexes:
                entry.warn(f"a player could only start {name} {zone.words}")
            return [spot]
        else:
            entry.refuse(f"{name} cannot come on there; it enters {zone.words}")
        return []

    def _laid_out(self, listing: Listing, zone: Zone, point: Hex) -> list[Hex]:
        """Return the best few hexes that are free."""
        near = read_hex(listing.table["near"], self.board) if listing.table["near"] else None
        key = zone, point if near is None else near
        if key not in self.ranked:
            self.ranked[key] = nearest_first(self.board, *key)
        free = open_to(listing.card, self.board, self.ranked[key], self.doors if zone.is_entrance else self.taken)
        if listing.table["hidden"].value is True:
            free = (spot for spot in free if self.board.cells[spot].terrain != Terrain.HULK)
        spots = list(itertools.islice(free, HIDING_PLACES))
        if zone.is_entrance and not spots:  # it follows another in
            spots = list(open_to(listing.card, self.board, self.ranked[key], ()))[:1]
        if not spots:
            listing.entry.refuse(f"there is no room for {listing.unit.name} {zone.words}")
        return spots

    def _aboard(self, listing: Listing, starts: Mapping[int, Start]) -> Start | None:
        entry, name = listing.table["aboard"], listing.unit.name
        friends = {each.unit.name: each for each in self.roster.listings if each.unit.side == listing.unit.side}
        carrier = entry.choice(friends)
        if carrier is None or (carrier.number not in starts and not carrier.is_riding):
            return None
        if not (listing.card.can_ride and carrier.card.can_carry):
            entry.refuse(f"{name} cannot ride on {carrier.unit.name}; expected battle armour with MEC, on an OMNI unit")
        elif any(start.carrier == carrier.number for start in starts.values()):
            entry.refuse(f"{carrier.unit.name} already carries a squad; expected one to a unit")
        elif given := [key for key in (*PLACE_KEYS, "hidden", "arrival_turn") if listing.table[key]]:
            listing.table[given[0]].refuse(f"{name} goes with {carrier.unit.name}; remove {given[0]}, or aboard")
        elif starts[carrier.number].is_hidden:
            entry.refuse(f"{carrier.unit.name} is hidden, and so cannot start with a rider")
        else:
            ride = attrs.evolve(starts[carrier.number], carrier=carrier.number, formation=listing.formation)
            return attrs.evolve(ride, may_walk=listing.may_walk)
        return None

    def _check_formations(self, starts: Mapping[int, Start]) -> None:
        formations: dict[tuple[int, str], list[Listing]] = {}
        for each in self.roster.listings:
            formations.setdefault((each.unit.side, fold(each.formation)), []).append(each)
        for members in formations.values():
            for each in members:
                if not _is_with_others(each, members, starts):
                    (each.table["position"] or each.entry).refuse(
                        f"{each.unit.name} must start within {starts[each.number].zone.together} hexes of another "
                        f"unit of {each.formation or 'its side'}"
                    )


def _is_with_others(listing: Listing, members: Sequence[Listing], starts: Mapping[int, Start]) -> bool:
    start = starts[listing.number]
    if not start.zone.together or len(members) == 1:
        return True
    return any(length(starts[o.number].hex - start.hex) <= start.zone.together for o in members if o is not listing)
