"""This package holds the pygame window, and pictures made without one.

Only `naval`, `ground` and `scenes` know any one game.
"""
