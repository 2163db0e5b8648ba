"""Each module is a chapter of the rulebook. None knows the captain, or reads a file."""
