"""This package holds the words for the coach's advice and reviews."""
