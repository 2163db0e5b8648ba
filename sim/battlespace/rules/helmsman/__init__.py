"""The helmsman turns a goal, such as `intercept` or `board`, into a move, at the moment when the unit's turn comes.

It is a rule and not a bot, so it sees where earlier units have moved, and winning the initiative counts. It sets an
aim (aims), tries some plots (search) and keeps the best (merit). It never spends so much thrust as to risk a roll.
"""
