"""This package holds the ground scene."""
