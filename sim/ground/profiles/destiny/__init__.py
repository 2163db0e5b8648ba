"""This package covers MechWarrior: Destiny, with miniatures."""
