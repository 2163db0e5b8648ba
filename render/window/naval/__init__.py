"""The scene for naval battles, on inches or on hexes."""
