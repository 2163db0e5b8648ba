"""This package holds the scene for naval battles, on inches or on hexes."""
