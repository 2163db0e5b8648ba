"""This package holds the campaign map."""
