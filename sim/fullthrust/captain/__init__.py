"""This package holds the captain bot. It is given a side's Sight and nothing else of the battle.

Each turn it gives every ship a duty (duties, or goals if an order sets one), finds a way past the mines (hazards), and
picks the best of the legal moves (helm or vectors, by merit). Errands has docking and boarding, wings the fighters, and
ordnance the salvos, missiles and mines. Its numbers are judgement, not rules.
"""
