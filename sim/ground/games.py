"""This module makes a game of single battles from each profile."""

from sim.ground.game import ground_game
from sim.ground.profiles.counters.profile import BATTLEFORCE
from sim.ground.profiles.destiny.profile import DESTINY
from sim.ground.profiles.gangs.profile import NECROMUNDA
from sim.ground.profiles.strike.profile import STRIKE

ALPHA_STRIKE, COUNTERS, SKIRMISH, GANGS = map(ground_game, (STRIKE, BATTLEFORCE, DESTINY, NECROMUNDA))
