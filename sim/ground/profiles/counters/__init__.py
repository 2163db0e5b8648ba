"""This package holds the profile for BattleForce counters, each a lance.

The 1987 tables are lost, so the figures are our own.
"""
