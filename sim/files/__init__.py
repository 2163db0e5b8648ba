"""Scenarios and records, to and from disk."""
