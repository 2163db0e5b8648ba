"""This package holds a planetary assault, by rules of our own. Its clashes are fought as BattleForce battles."""
