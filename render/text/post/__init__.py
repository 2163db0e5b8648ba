"""This package says what a referee reads and sends in a game by post."""
