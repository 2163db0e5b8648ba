"""What a referee reads and sends in a game by post."""
