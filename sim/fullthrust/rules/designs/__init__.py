"""This package covers ship design: what each edition lets a ship carry, and what that weighs and costs."""
