"""Compiling the naval rules. Nothing else imports Numba."""
