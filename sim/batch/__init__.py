"""This package covers many battles: compiling the rules, sharing out seeds, and adding up results."""
