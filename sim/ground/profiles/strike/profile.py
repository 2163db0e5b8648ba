"""This module holds the Alpha Strike profile, and its turn."""

from sim.core.status import Status
from sim.ground.clauses import (
    CHALLENGE,
    CHARGE,
    CLIMB,
    DEATH_FROM_ABOVE,
    DISMOUNT,
    DIVE,
    EXIT,
    MELEE,
    MOUNT,
    OVERHEAT,
    REFUSE_CHALLENGE,
    SPRINTING,
    WAIVE_DEZGRA,
    WITHDRAW,
)
from sim.ground.events import Gait
from sim.ground.profile import Profile
from sim.ground.profiles.strike import cards, element, specials
from sim.ground.profiles.strike.air import change_altitude, roll_for_control
from sim.ground.profiles.strike.combat import demolish, resolve
from sim.ground.profiles.strike.damage import settle
from sim.ground.profiles.strike.element import SHUTDOWN, Element, ElementState, StrikeSnapshot
from sim.ground.profiles.strike.heat import settle_heat
from sim.ground.profiles.strike.kinds import NOUNS
from sim.ground.profiles.strike.shots import ElementAttack, can_charge, plan_attack
from sim.ground.rules.sight import Optics
from sim.ground.rules.turn import begin_turn, combat_phase, end_phase, movement_phase, roll_initiative
from sim.ground.specials import dice_rolls, hiding, honour, leaving, objectives
from sim.ground.specials.special import rules_in
from sim.ground.state.battle import BattleState

BLINDING_WOODS = 3
GOOD_ODDS = 7  # the most that the captain will need to hit when it overheats


def play_turn(battle: BattleState) -> None:
    begin_turn(battle)
    sides = roll_initiative(battle)
    movement_phase(battle, sides)
    for each in _on_field(battle):
        change_altitude(battle, each)
    combat_phase(battle, sides)
    for each in _on_field(battle):
        settle_heat(battle, each)
        roll_for_control(battle, each)
        each.is_stunned = each.will_be_stunned
    end_phase(battle)


def advise_attack(battle: BattleState, shot: ElementAttack) -> int | None:
    """It overheats to finish a target, or when it has nothing to lose; and it cools once heat spoils its aim."""
    attacker = shot.attacker
    if attacker.is_doomed:
        return shot.overheat
    wanted = shot.target.hull_left - int(shot.damage)
    if shot.need <= GOOD_ODDS and wanted <= min(shot.overheat, SHUTDOWN - 1 - attacker.heat):
        return max(0, wanted)
    return None if attacker.heat > 1 or (attacker.heat and shot.need > GOOD_ODDS + 1) else 0


def _on_field(battle: BattleState) -> list[Element]:
    return [each for each in battle.cast if each.status is Status.ACTIVE and isinstance(each, Element)]


STRIKE = Profile(
    name="alpha-strike",
    version=2,
    kinds=NOUNS,
    clauses=(
        EXIT,
        WITHDRAW,
        *SPRINTING,
        CHALLENGE,
        REFUSE_CHALLENGE,
        WAIVE_DEZGRA,
        MELEE,
        CHARGE,
        DEATH_FROM_ABOVE,
        OVERHEAT,
        MOUNT,
        DISMOUNT,
        CLIMB,
        DIVE,
    ),
    specials=rules_in(dice_rolls, hiding, honour, leaving, objectives, specials),
    drawbacks={
        Gait.JUMP: "jumps, which spoils a 'Mech's aim",
        Gait.SPRINT: "sprints, and so cannot attack",
        Gait.CRAWL: "crawls, and is as easy to hit as if it stood",
    },
    state=ElementState,
    snapshot=StrikeSnapshot,
    piece=Element,
    optics=lambda is_dark: Optics(BLINDING_WOODS),
    building_strength=specials.building_strength,
    read_options=cards.read_options,
    read_card=cards.read_card,
    crew_keys=cards.CREW_KEYS,
    with_crew=cards.with_crew,
    harm_keys=element.HARM_KEYS,
    read_harm=element.read_harm,
    write_harm=element.write_harm,
    play_turn=play_turn,
    plan_attack=plan_attack,
    resolve=resolve,
    demolish=demolish,
    settle=settle,
    can_charge=can_charge,
    advise_attack=advise_attack,
)
