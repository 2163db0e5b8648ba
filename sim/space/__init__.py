"""This package holds the physics core that naval rule sets share.

It changes only Craft fields and never calls a rule set.
"""
