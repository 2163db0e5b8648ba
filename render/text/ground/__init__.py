"""This package holds the words that every ground profile shares."""
