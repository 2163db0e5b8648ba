"""This package covers ground combat at any scale.

What differs by scale is a profile, such as `strike`; all the rest is written once.
"""
