"""This package covers Full Thrust, 2nd edition with More Thrust, as Age of Iridium plays it."""
