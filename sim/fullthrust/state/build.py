"""This module converts from a scenario to a battle's tables, and between those and snapshots."""

from collections.abc import Sequence

import attrs

from sim.core.dice import Dice
from sim.core.orders import Order, room_for_tasks
from sim.core.rule import NOBODY
from sim.core.scenario import Mine
from sim.core.state import Result
from sim.fullthrust.rules.armoury import PLAIN_BEAMS
from sim.fullthrust.rules.ending import Ending
from sim.fullthrust.rules.mines import enclose
from sim.fullthrust.rules.systems import JAMMERS, ORDNANCE, SENSORS, is_among
from sim.fullthrust.state.battle import BattleState, Bearing, LaidMine, Missile, Raid, Setting
from sim.fullthrust.state.scenario import FleetScenario, FleetSnapshot, MissileState, ShipState
from sim.fullthrust.state.snapshots import ship_at, state_of
from sim.space.patches import Patch, patches_for
from sim.space.progress import common_tables, progress_of, restore_progress
from sim.space.scoring import keep_score


def new_battle(scenario: FleetScenario) -> BattleState:
    """Return the battle before set-up."""
    return _battle(scenario, [placement.state for placement in scenario.ships], scenario.mines, scenario.missiles)


def restore(scenario: FleetScenario, snapshot: FleetSnapshot) -> BattleState:
    battle = _battle(scenario, snapshot.units, scenario.mines + snapshot.mines_laid, snapshot.missiles)
    battle.dice.a, battle.dice.b, battle.dice.c, battle.dice.counter = snapshot.dice
    for number in snapshot.mines_gone:
        battle.mines[number].live = False
    battle.result.turn, battle.result.ending = snapshot.turn, snapshot.ending
    restore_progress(battle, snapshot)
    keep_score(battle)
    battle.result.side = NOBODY if snapshot.ending_side is None else snapshot.ending_side
    return battle


def take_snapshot(battle: BattleState, cruising_speeds: tuple[int, ...]) -> FleetSnapshot:
    dice, result = battle.dice, battle.result
    mines = [mine for mine in battle.mines if mine.side != NOBODY]
    return FleetSnapshot(
        turn=result.turn,
        dice=(dice.a, dice.b, dice.c, dice.counter),
        units=tuple(map(state_of, battle.ships)),
        mines_gone=tuple(number for number, mine in enumerate(mines) if not mine.live),
        mines_laid=tuple(Mine(mine.side, mine.x, mine.y) for mine in mines[battle.setting.first_mines :]),
        missiles=tuple(_state_of(each, place) for place, each in enumerate(battle.missiles) if each.turns_left > 0),
        cruising_speeds=cruising_speeds,
        ending=Ending(result.ending),
        ending_side=None if result.side == NOBODY else result.side,
        **progress_of(battle),
    )


def _state_of(missile: Missile, place: int) -> MissileState:
    state = MissileState(place=place, **attrs.asdict(missile))
    return attrs.evolve(state, target=None) if missile.target == NOBODY else state


def _battle(
    scenario: FleetScenario,
    states: Sequence[ShipState],
    mines: Sequence[Mine],
    missiles: Sequence[MissileState],
) -> BattleState:
    numbers, options, designs = range(len(states)), scenario.options, scenario.designs
    groups = len(states) - len(designs)
    launchers = sum(is_among(each.kind, ORDNANCE) for design in designs for each in design.fittings)
    launchers += max(len(scenario.missiles), len(missiles))
    setting = Setting(
        edition=options.edition,
        vector_movement=options.vector_movement,
        beam=PLAIN_BEAMS[options.edition],
        has_electronics=any(is_among(each.kind, JAMMERS | SENSORS) for design in designs for each in design.fittings),
        core_explosions=options.core_explosions,
        has_carrying=groups > 0 or any(design.docks for design in designs),
        alternating_fire=options.alternating_fire,
        aft_fire=options.aft_fire,
        striking=options.striking,
        has_fog=scenario.has_fog,
        turn_limit=scenario.heading.turn_limit,
        first_mines=len(scenario.mines),
        minefields=tuple(Patch() for _ in scenario.sides),
    )
    battle = BattleState(
        **common_tables(scenario, [ship_at(scenario, number, states[number]) for number in numbers]),
        mines=[LaidMine(mine.side, mine.x, mine.y) for mine in mines]
        + [LaidMine(NOBODY, 0.0, 0.0, live=False) for _ in range(len(mines), scenario.most_mines)],
        mine_patches=patches_for(max(len(mines), scenario.most_mines)),
        missiles=[Missile() for _ in range(launchers)],
        orders=[Order(tasks=room_for_tasks()) for _ in numbers],
        bearings=[Bearing() for _ in numbers],
        ship_patches=patches_for(len(states)),
        raids=[Raid() for _ in range(groups + launchers)],
        setting=setting,
        result=Result(),
        dice=Dice(),
        log=None,
    )
    for number in range(len(mines)):
        enclose(battle, number)
    for state in missiles:
        if not 0 <= state.place < len(battle.missiles):
            raise ValueError("no ship could have launched so many missiles")
        fields = attrs.asdict(state) | {"target": NOBODY if state.target is None else state.target}
        for field in attrs.fields(Missile):
            setattr(battle.missiles[state.place], field.name, fields[field.name])
    return battle
