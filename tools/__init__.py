"""This package holds the command line, a thin file for each command, and the benchmark."""
