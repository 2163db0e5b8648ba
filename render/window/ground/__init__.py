"""The ground scene."""
