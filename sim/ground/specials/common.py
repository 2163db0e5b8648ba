"""The special rules that a scenario under any profile may name."""

from sim.ground.specials.dice_rolls import Initiative, Surprise, ToHit
from sim.ground.specials.hiding import HiddenUnits
from sim.ground.specials.honour import Honour
from sim.ground.specials.leaving import Exit, ForcedWithdrawal, WithdrawalRoll
from sim.ground.specials.objectives import Consoles, SeparateAirBattle
from sim.ground.specials.special import Special

COMMON: dict[str, type[Special]] = {
    "hidden units": HiddenUnits,
    "initiative": Initiative,
    "surprise": Surprise,
    "to hit": ToHit,
    "honour": Honour,
    "forced withdrawal": ForcedWithdrawal,
    "exit": Exit,
    "withdrawal roll": WithdrawalRoll,
    "consoles": Consoles,
    "separate air battle": SeparateAirBattle,
}
