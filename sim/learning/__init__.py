"""This package offers naval battles to learning agents. It needs the rl extra."""
