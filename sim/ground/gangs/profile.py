"""The profile for gang fighters, and what it adds to the captain."""

from sim.core.orders import Goal, Helm, clear_goal
from sim.core.status import Status
from sim.ground.battle import Battle
from sim.ground.captain import helm
from sim.ground.events import Balk, Gait
from sim.ground.gangs import fighter, figures, harm, melee, shooting, sight, specials, terms
from sim.ground.gangs.ambush import Ambush
from sim.ground.gangs.battlefield import Battlefield
from sim.ground.gangs.fighter import Fighter, FighterState
from sim.ground.gangs.ledger import GangLedger, GangSnapshot, Tab, near, opponents_of
from sim.ground.gangs.rewards import Rewards, VictoryPoints
from sim.ground.gangs.rounds import can_charge, play_round
from sim.ground.grid import length
from sim.ground.profile import Attack, Blow, Profile
from sim.ground.reach import reach_of
from sim.ground.sight import Optics

STANDING = 1_000  # the strength of a building, which nothing here attacks


def plan_attack(battle: Battle, attacker: Fighter, target: Fighter, blow: Blow) -> Attack | Balk:
    """One that is engaged fights, whatever it was told to fire."""
    if blow in (Blow.MELEE, Blow.CHARGE):
        return melee.plan_brawl(battle, attacker, target, blow)
    if blow != Blow.WEAPONS:
        return Balk.CANNOT_ATTACK
    if opponents := opponents_of(battle, attacker):
        return melee.plan_brawl(battle, attacker, target, Blow.MELEE) if target in opponents else Balk.IN_MELEE
    return shooting.plan_shot(battle, attacker, target)


def resolve(battle: Battle, attack: Attack) -> None:
    if isinstance(attack, shooting.Shot):
        shooting.shoot(battle, attack)
    elif isinstance(attack, melee.Brawl):
        melee.fight(battle, attack)


def steer(battle: Battle, piece: Fighter) -> None:
    """It stays in a fight, and charges an enemy that it can reach and that it would do more harm with blows."""
    order = piece.order
    if order.helm == Helm.AUTO and piece.status is Status.ACTIVE:
        if opponents_of(battle, piece):
            order.helm = Helm.PLOTTED
            clear_goal(order)
        elif quarry := can_charge(piece) and _worth_charging(battle, piece):
            order.helm, order.goal, order.mark = Helm.GOAL, Goal.CHARGE, quarry.id
    helm.steer(battle, piece)


def _worth_charging(battle: Battle, piece: Fighter) -> Fighter | None:
    def gain(enemy: Fighter) -> float:
        blows = (
            1.0 if enemy.is_down else melee.expected_of(piece, enemy, True) - melee.expected_of(enemy, piece, False) / 2
        )
        return blows - piece.firepower(max(2, length(enemy.hex - piece.hex)))

    enemies = [each for each in near(battle, piece, 1 - piece.side, piece.card.stats.move + 2) if gain(each) > 0]
    spots = reach_of(battle, piece).gaits if enemies else {}
    return max(
        (each for each in enemies if any(length(each.hex - spot) <= 2 for spot in spots)), key=gain, default=None
    )


NECROMUNDA = Profile(
    name="necromunda",
    version=1,
    kinds={rank: rank for rank in figures.RANKS},
    clauses=("exit", "withdraw", "sprint", "melee", "charge", "first"),
    specials={
        "battlefield": Battlefield,
        "ambush": Ambush,
        "tactics cards": specials.TacticsCards,
        "surprise attack": specials.SurpriseAttack,
        "turning tide": specials.TurningTide,
        "escape": specials.Escape,
        "late bottle tests": specials.LateBottleTests,
        "rewards": Rewards,
    },
    standing_rules=lambda scale: {"victory points": VictoryPoints},
    drawbacks={Gait.SPRINT: "moves twice, and so cannot attack"},
    state=FighterState,
    snapshot=GangSnapshot,
    piece=Fighter,
    optics=lambda is_dark: Optics(trace=sight.trace),
    building_strength=lambda terrain, scale: STANDING,
    side_keys=terms.SIDE_KEYS,
    read_camp=terms.read_gang,
    is_contest=True,
    ledger=lambda sides: GangLedger((Tab(),) * sides),
    read_options=terms.read_options,
    read_card=figures.read_card,
    crew_keys=("weapons", "armour", "recovering"),
    with_crew=figures.with_kit,
    harm_keys=("damage",),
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
    advise_attack=lambda battle, attack: 0,
)
