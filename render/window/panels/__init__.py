"""What surrounds the map, and what is laid over it."""
