"""This package covers gang fighters, under Necromunda's rules. A hex is an inch."""
