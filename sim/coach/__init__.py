"""This package holds the coach, which advises a side and reviews its battles with the admiral's search."""
