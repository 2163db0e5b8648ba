"""This package reads what the naval games' scenario files have in common."""
