"""This package holds the captain bot.

It is given a side's contacts and nothing else of the battle, and sets goals for the helmsman.

Its numbers are judgement, not rules.
"""
