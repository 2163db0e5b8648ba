"""This package serves a game. The event loop only answers; two other processes read and change the game."""
