"""The vocabulary of special rules, in modules by when they act."""
