"""This package covers scenarios and records, to and from disk."""
