"""This package covers reports for the terminal."""
