"""This package measures speed and memory. Run it with python -m tools.benchmark."""
