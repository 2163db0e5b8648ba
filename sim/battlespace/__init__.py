"""This covers BattleSpace: its turn and movement, with the combat tables of Total Warfare and Strategic Operations."""
