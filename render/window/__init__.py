"""The pygame window, and pictures made without one. Only `naval` and the table in `scenes` know any one game."""
