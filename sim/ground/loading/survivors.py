"""This converts from a unit's state back to the keys of a scenario file, and from a referee's keys to its state."""

from collections.abc import Sequence

import attrs

from sim.core.entries import Entry, Table
from sim.core.scenario import DIRECTIONS
from sim.core.status import Status
from sim.ground.profile import Profile
from sim.ground.state.piece import PieceState
from sim.ground.state.scenario import GroundScenario
from sim.ground.state.zones import why_cannot_stand


def survivor(
    profile: Profile, scenario: GroundScenario, states: Sequence[PieceState], unit: int, turn: int, table: Table
) -> Table | None:
    """It starts where it first did, in the state that it is in now, and on foot if its carrier is lost."""
    if states[unit].status == Status.DESTROYED:
        return None
    carrier = scenario.start_of(unit).carrier
    gone = [
        *profile.harm_keys,
        *(["aboard"] if carrier is not None and states[carrier].status == Status.DESTROYED else []),
    ]
    return {key: value for key, value in table.items() if key not in gone} | profile.write_harm(
        scenario.cards[unit], states[unit]
    )


def correct(
    profile: Profile, scenario: GroundScenario, states: Sequence[PieceState], unit: int, entry: Entry
) -> PieceState:
    """Whether it is now crippled is judged again at the end of the next turn."""
    table, card = entry.table(["position", "facing", "status", *profile.harm_keys]), scenario.cards[unit]
    state, name = states[unit], scenario.units[unit].name
    x, y = table["position"].point() if table["position"] else (state.x, state.y)
    entry.problems.raise_any()
    faults = [why_cannot_stand(stage.board, card, x, y) for stage in scenario.stages if unit in stage.starts]
    if table["position"] and all(faults):
        table["position"].refuse(f"{name} {faults[-1]}")
    statuses = {status.word: status for status in (Status.ACTIVE, Status.DESTROYED)}
    status = table["status"].choice(statuses, default=Status.ACTIVE) or Status.ACTIVE
    for number, other in enumerate(states):
        is_in_the_way = other.on_field and number != unit and not (card.is_flying or scenario.cards[number].is_flying)
        if is_in_the_way and (other.x, other.y) == (x, y):
            table["position"].refuse(f"{name} would be in the same hex as {scenario.units[number].name}")
        if other.carrier == unit and status == Status.DESTROYED:
            table["status"].refuse(f"{name} carries {scenario.units[number].name}, who must dismount first")
    harm = profile.read_harm(card, table)
    return attrs.evolve(
        state,
        x=x,
        y=y,
        facing=table["facing"].choice(DIRECTIONS, default=state.facing) or 0,
        status=status,
        on_field=status == Status.ACTIVE,
        is_hidden=state.is_hidden and status == Status.ACTIVE,
        is_crippled=state.is_crippled and not harm,
        is_withdrawing=state.is_withdrawing and not harm,
        **harm,
    )
