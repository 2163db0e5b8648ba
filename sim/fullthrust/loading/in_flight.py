"""This reads what a scenario has already in flight: fighter groups that are listed by themselves, and missiles."""

from collections.abc import Mapping

from sim.core.entries import Entry
from sim.core.scenario import MAX_TURNS
from sim.fullthrust.loading.fittings import Outfitter
from sim.fullthrust.rules.designs.design import Design
from sim.fullthrust.rules.fighters.combat import BALKS_TO_GO_HOME
from sim.fullthrust.rules.fighters.traits import full_endurance
from sim.fullthrust.rules.fitting import Fitting
from sim.fullthrust.rules.ordnance import MISSILE_TURNS
from sim.fullthrust.rules.systems import MISSILES, NAMES, Kind, is_among
from sim.fullthrust.state.scenario import GroupState, MissileState

GROUP_KEYS = (
    *("name", "group", "fighters", "aboard", "position", "course", "speed", "identified"),
    *("home", "endurance", "turns_spent", "balks", "ready_turn"),
)
MAX_MISSILES = 5000


def read_group_type(entry: Entry, rules: type[Design]) -> Fitting:
    try:
        fittings = Outfitter(rules).parse(entry.name())
    except ValueError:
        fittings = []
    if [each.kind for each in fittings] != [Kind.FIGHTER_GROUP]:
        entry.expect('one type of fighter group, such as "fast attack fighter group"')
        return Fitting(Kind.FIGHTER_GROUP)
    return fittings[0]


def read_group_state(table: Mapping[str, Entry], home: int, design: Design, traits: int) -> GroupState:
    whole = full_endurance(design.edition, traits)
    return GroupState(
        home=home,
        endurance=table["endurance"].integer(0, whole, default=whole),
        turns_spent=table["turns_spent"].integer(0, MAX_TURNS, default=0),
        balks=table["balks"].integer(0, BALKS_TO_GO_HOME, default=0),
        ready_turn=table["ready_turn"].integer(0, MAX_TURNS, default=0),
    )


def read_missile(
    entry: Entry, place: int, friends: Mapping[str, int], enemies: Mapping[str, int], aims: Mapping[str, int]
) -> MissileState:
    table = entry.table(["kind", "from", "target", "aim_for", "position", "course", "turns_left"])
    kinds, (x, y) = {NAMES[kind]: kind for kind in Kind if is_among(kind, MISSILES)}, table["position"].point()
    return MissileState(
        place=place,
        kind=table["kind"].choice(kinds, default=Kind.MISSILE) or Kind.MISSILE,
        ship=table["from"].choice(friends, default=min(friends.values(), default=0)) or 0,
        target=table["target"].choice(enemies) if table["target"] else None,
        aim=table["aim_for"].choice(aims, default=0) or 0,
        x=x,
        y=y,
        course=table["course"].integer(0, 12) or 12,
        turns_left=table["turns_left"].integer(1, MISSILE_TURNS),
    )
