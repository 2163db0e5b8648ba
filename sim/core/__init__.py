"""This package says what every game shares: dice, events, orders, victory tables and the battle protocol."""
