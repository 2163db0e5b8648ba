"""The words that every ground profile shares."""
