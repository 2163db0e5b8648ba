"""This package covers commanding a side in the window. Only `plotting` draws; the rest is the state of the game."""
