"""This package holds the ground bot.

It decides as each piece's moment comes, from what its side can see, and writes that into the piece's order. So a record
holds plain orders, and the captain is no part of the rules.
"""
