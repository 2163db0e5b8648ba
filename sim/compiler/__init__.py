"""This package compiles the naval rules. Nothing else imports Numba."""
