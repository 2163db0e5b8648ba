"""This package holds what a map of a battle shows, whether it is drawn in the window or in a browser."""
