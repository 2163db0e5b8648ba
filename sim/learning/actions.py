"""This module lists an agent's actions. Under each, the captain fires the ship's weapons."""

from sim.core.orders import Goal, Helm, Order
from sim.core.scripts import automatic

TURNS, CHANGES = (0, -1, 1, -2, 2), (0, 2, -2)
HOLD = 0  # which any unit may always take

ACTIONS: tuple[Order, ...] = (
    automatic(helm=Helm.UNSET),
    *(
        automatic(helm=Helm.PLOTTED, turn=turn, accelerate=change)
        for turn in TURNS
        for change in CHANGES
        if turn or change
    ),
    automatic(helm=Helm.GOAL, goal=Goal.INTERCEPT),
    automatic(helm=Helm.GOAL, withdraw=True),
    automatic(),
)
