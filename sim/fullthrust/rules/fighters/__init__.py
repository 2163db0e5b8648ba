"""This package covers fighter groups.

Each is a unit of its own, a row among the ships, whose hull boxes are its six craft.
"""
