"""This module holds the BattleForce profile, and its turn."""

from sim.core.entries import Entry
from sim.core.scenario import Option
from sim.core.status import Status
from sim.ground.clauses import EXIT, WITHDRAW
from sim.ground.profile import Profile, Scale
from sim.ground.profiles.counters import combat, counter, reinforcements, specials
from sim.ground.profiles.counters.counter import Counter, CounterSnapshot, CounterState
from sim.ground.profiles.counters.hazards import Drops, Mines, Salvage
from sim.ground.profiles.counters.notation import Printed
from sim.ground.profiles.counters.rosters import unfold
from sim.ground.profiles.counters.types import NOUNS
from sim.ground.rules.attacks import take_attack
from sim.ground.rules.sight import Optics
from sim.ground.rules.turn import begin_turn, end_phase, movement_phase, order_of_play
from sim.ground.specials.blinds import Blinds
from sim.ground.specials.hiding import HiddenUnits
from sim.ground.specials.leaving import Exit
from sim.ground.specials.sided import HoldsInitiative
from sim.ground.specials.special import Special, rules_in
from sim.ground.state.battle import BattleState
from sim.ground.state.piece import Piece
from sim.ground.state.terrain import BUILDINGS

DAY, NIGHT = Optics(blinding_woods=2, heavy_woods=2), Optics(blinding_woods=1, are_low_buildings_blinding=True)
USUAL_COUNTERS = counter.card_of(Printed("M3", "RG", 14)), counter.card_of(Printed("*M1", "RG", 10))
BUILDING_STEPS = dict(zip(BUILDINGS, (2, 4, 6, 8), strict=True))


def play_turn(battle: BattleState) -> None:
    """Each side moves and then attacks, and then its disrupted units recover."""
    begin_turn(battle)
    for side in order_of_play(battle):
        movement_phase(battle, [side])
        for piece in sorted(battle.forces[side], key=_place_in_attack_phase):
            if piece.status is Status.ACTIVE or piece.card.is_off_board:
                take_attack(battle, piece)
        for piece in battle.on_field(side):
            if isinstance(piece, Counter):
                piece.is_disrupted = False
        if battle.stage.victory.early_ending(battle):
            break
    end_phase(battle)


def _place_in_attack_phase(piece: Piece) -> tuple[bool, bool]:
    return not piece.card.is_off_board, not piece.card.is_flying


def read_options(entry: Entry) -> Scale:
    has_blinds = entry.table(["blinds"])["blinds"].flag(default=False)
    setting = Option("blinds", has_blinds, "true or false", "whether an unseen enemy is known only by its place")
    return Scale(settings=(setting,), blinds=USUAL_COUNTERS if has_blinds else ())


def _standing_rules(scale: Scale) -> dict[str, type[Special]]:
    always: dict[str, type[Special]] = {"drops": Drops, "mines": Mines, "salvage": Salvage}
    return always | ({"blinds": Blinds} if scale.has_blinds else {})


BATTLEFORCE = Profile(
    name="battleforce",
    version=2,
    kinds=NOUNS,
    clauses=(EXIT, WITHDRAW),
    specials=rules_in(HoldsInitiative, Exit, HiddenUnits, reinforcements, specials),
    standing_rules=_standing_rules,
    has_mines=True,
    has_drops=True,
    has_designs=False,
    state=CounterState,
    snapshot=CounterSnapshot,
    piece=Counter,
    optics=lambda is_dark: NIGHT if is_dark else DAY,
    building_strength=lambda terrain, scale: BUILDING_STEPS[terrain],
    unfold=unfold,
    read_options=read_options,
    read_card=counter.read_card,
    crew_keys=("off_board",),
    with_crew=counter.with_crew,
    harm_keys=("damage", "disrupted", "bombs_dropped"),
    read_harm=counter.read_harm,
    write_harm=counter.write_harm,
    play_turn=play_turn,
    plan_attack=combat.plan_attack,
    resolve=combat.resolve,
    demolish=combat.shell_hex,
    settle=combat.settle,
)
