"""This package holds one battle under any rule set: commanding it, stepping it, and checking its record."""
