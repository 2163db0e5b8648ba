"""This package holds a game played by post. It is a record that also keeps the orders that the players sent."""
