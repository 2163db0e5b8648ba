"""This reads linked battles, each of which may change its scenario's forces and take in the survivors of the last."""

from collections.abc import Mapping

import attrs

from sim.campaigns.battles import battles_of, read_battle
from sim.core.entries import Entry
from sim.core.events import UnitId
from sim.core.names import fold, plainly_keyed
from sim.core.objectives import Fate
from sim.core.scenario import HEADING_KEYS, Heading, Mine, Place
from sim.core.victory import VictoryTable, read_victory
from sim.ground.loading.scenario import Reading, scenario_fields, with_units_unfolded
from sim.ground.loading.sides import MAX_GROUND_UNITS
from sim.ground.profile import Profile
from sim.ground.state.scenario import GroundScenario

SURVIVORS = {"all": frozenset(Fate) - {Fate.DESTROYED}, "exited": frozenset([Fate.EXITED])}
PLACING = ("formation", "near", "deployment", "arrival_turn")
NO_SET_UP = "linked battles take no set-up orders; give the positions in the files of the battles"

Members = dict[str, Entry]


@attrs.frozen(kw_only=True)
class LinkedScenario(GroundScenario):
    table: VictoryTable

    @property
    def scored_for(self) -> int:
        return self.table.scored_for

    returning: tuple[Mapping[UnitId, frozenset[Fate]], ...] = attrs.field(hash=False)
    """For each battle and each unit of the one before, these are the fates with which it takes part."""

    def why_cannot_deploy(self, unit: int, place: Place) -> str | None:
        return NO_SET_UP

    def why_cannot_lay(self, mine: Mine) -> str | None:
        return NO_SET_UP


def read_linked(profile: Profile, heading: Heading, file: Entry) -> LinkedScenario:
    """The campaign's victory table judges each battle too."""
    table = file.table([*HEADING_KEYS, "options", "victory", "battles"])
    readings, returning, data = list[Reading](), list[dict[int, frozenset[Fate]]](), []
    last: list[Members] = []
    for entry in battles_of(table["battles"]):
        members = {key: each for key, each in entry.members().items() if key not in ("variants", "victory")}
        changes = members.pop("changes", attrs.evolve(entry, key="changes", value=None))
        sides = with_units_unfolded(profile, members.get("sides", attrs.evolve(entry, key="sides", value=None)))
        forces, fates = [side.members() for side in sides.items(2)], dict[str, frozenset[Fate]]()
        for change in changes.items(len(forces)):
            fates |= _change(profile, change, forces, last)
        members["sides"] = attrs.evolve(sides, value=[_table(sides, force) for force in forces])
        members |= {"victory": table["victory"]} if table["victory"] else {}
        earlier = (fold(unit.name) for reading in readings for unit in reading.units)
        numbers = {name: number for number, name in enumerate(earlier) if name in fates}
        reading = read_battle(profile, _table(entry, members), table["options"], readings, numbers)
        readings.append(reading)
        returning.append({number: fates[name] for name, number in numbers.items()})
        data.append(plainly_keyed(entry.bare()) | {key: reading.data[key] for key in reading.data.keys() & {"maps"}})
        last = forces
    whole = attrs.evolve(heading, data=plainly_keyed(heading.data) | {"battles": data})
    victory = read_victory(table["victory"], readings[0].sides, table["battles"])
    fields = scenario_fields(profile, whole, readings, file)
    levels = tuple(dict.fromkeys(victory.names))
    return LinkedScenario(**fields, levels=levels, table=victory, returning=tuple(returning))


def _change(profile: Profile, entry: Entry, forces: list[Members], last: list[Members]) -> dict[str, frozenset[Fate]]:
    """Change one side's units. Return the survivors among them, by folded name."""
    table = entry.table(["side", "leave_out", "survivors", "units"])
    side = table["side"].choice({force["name"].name(): n for n, force in enumerate(forces) if "name" in force})
    if side is None:
        return {}
    units = _units_of(forces[side])
    formations = {name: fold(name) for unit in units if (name := _formation_of(unit))}
    left_out = {each.choice(formations) for each in table["leave_out"].one_or_more(MAX_GROUND_UNITS)}
    units = [unit for unit in units if fold(_formation_of(unit)) not in left_out]
    units += [unit for each in table["units"].items(MAX_GROUND_UNITS) for unit in profile.unfold(each)]
    carried, fates = list[Members](), SURVIVORS["all"]
    if table["survivors"] and not last:
        table["survivors"].refuse("the first battle has no survivors to take in")
    elif table["survivors"]:
        keys = table["survivors"].table(["who", *PLACING])
        fates = keys.pop("who").choice(SURVIVORS, default=fates) or fates
        carried = [_placed_anew(unit.members(), keys) for unit in _units_of(last[side])]
    forces[side]["units"] = attrs.evolve(entry, key="units", value=[*units, *(_table(entry, each) for each in carried)])
    return {fold(unit["name"].name()): fates for unit in carried}


def _units_of(force: Members) -> list[Entry]:
    return force["units"].items(MAX_GROUND_UNITS) if "units" in force else []


def _formation_of(unit: Entry) -> str:
    return unit.members()["formation"].name() if "formation" in unit.members() else ""


def _placed_anew(unit: Members, keys: Members) -> Members:
    """Off-board artillery stays as it was."""
    if "names" in unit:
        unit["names"].refuse("a unit that may go on to another battle needs a table of its own, with name")
        unit["names"].problems.raise_any()
    if "off board" in unit:
        return unit
    return {key: unit[key] for key in ("name", "design")} | {key: each for key, each in keys.items() if each}


def _table(like: Entry, members: Members) -> Entry:
    return attrs.evolve(like, value={each.key: each for each in members.values()})
