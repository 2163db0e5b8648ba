"""This package holds the table of bots, and the admiral with its search."""
