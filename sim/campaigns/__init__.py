"""This package covers linked battles."""
