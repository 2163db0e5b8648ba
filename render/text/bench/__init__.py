"""The reports of the designer's bench: comparisons, sweeps and odds, and web pages."""
