"""This package says what surrounds the map, and what is laid over it."""
