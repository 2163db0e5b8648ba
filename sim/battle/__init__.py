"""One battle under any rule set: commanding it, stepping it, and checking its record."""
