"""This package writes the reports of the designer's bench: comparisons, sweeps and odds, and web pages."""
