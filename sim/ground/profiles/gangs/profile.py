"""This module holds the profile for gang fighters."""

from sim.ground.clauses import CHARGE, EXIT, FIRST, MELEE, SPRINTING, WITHDRAW
from sim.ground.events import Balk, Gait
from sim.ground.profile import Attack, Blow, Profile
from sim.ground.profiles.gangs import fighter, figures, harm, melee, shooting, sight, specials, terms
from sim.ground.profiles.gangs.ambush import Ambush
from sim.ground.profiles.gangs.battlefield import Battlefield
from sim.ground.profiles.gangs.captain import steer
from sim.ground.profiles.gangs.fighter import Fighter, FighterState
from sim.ground.profiles.gangs.ledger import GangLedger, GangSnapshot, Tab, drawn_ledger, known_ledger, opponents_of
from sim.ground.profiles.gangs.rewards import Rewards, VictoryPoints
from sim.ground.profiles.gangs.rounds import can_charge, play_round
from sim.ground.rules.sight import Optics
from sim.ground.specials.special import rules_in
from sim.ground.state.battle import BattleState


def plan_attack(battle: BattleState, attacker: Fighter, target: Fighter, blow: Blow) -> Attack | Balk:
    """A fighter that is engaged fights, whatever it was told to fire."""
    if blow in (Blow.MELEE, Blow.CHARGE):
        return melee.plan_brawl(battle, attacker, target, blow)
    if blow != Blow.WEAPONS:
        return Balk.CANNOT_ATTACK
    if opponents := opponents_of(battle, attacker):
        return melee.plan_brawl(battle, attacker, target, Blow.MELEE) if target in opponents else Balk.IN_MELEE
    return shooting.plan_shot(battle, attacker, target)


def resolve(battle: BattleState, attack: Attack) -> None:
    if isinstance(attack, shooting.FighterShot):
        shooting.shoot(battle, attack)
    elif isinstance(attack, melee.Brawl):
        melee.fight(battle, attack)


NECROMUNDA = Profile(
    name="necromunda",
    version=1,
    kinds={rank: rank for rank in figures.RANKS},
    clauses=(EXIT, WITHDRAW, *SPRINTING, MELEE, CHARGE, FIRST),
    specials=rules_in(Battlefield, Ambush, Rewards, specials),
    standing_rules=lambda scale: {"victory points": VictoryPoints},
    drawbacks={Gait.SPRINT: "moves twice, and so cannot attack"},
    state=FighterState,
    snapshot=GangSnapshot,
    piece=Fighter,
    optics=lambda is_dark: Optics(trace=sight.trace),
    side_keys=terms.SIDE_KEYS,
    read_camp=terms.read_gang,
    is_contest=True,
    ledger=lambda sides: GangLedger((Tab(),) * sides),
    known_ledger=known_ledger,
    drawn_ledger=drawn_ledger,
    read_options=terms.read_options,
    read_card=figures.read_card,
    crew_keys=("weapons", "armour", "recovering"),
    with_crew=figures.with_kit,
    harm_keys=fighter.HARM_KEYS,
    read_harm=fighter.read_harm,
    write_harm=fighter.write_harm,
    play_turn=play_round,
    plan_attack=plan_attack,
    resolve=resolve,
    demolish=melee.force_door,
    settle=harm.settle,
    can_charge=can_charge,
    charges_wait=False,
    steer=steer,
)
