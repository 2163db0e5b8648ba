"""This package holds the pages of a hosted game, and the data that they show. It knows nothing of HTTP."""
