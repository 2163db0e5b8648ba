"""This package shows battles, as text and in a window. Nothing here works out a rule."""
