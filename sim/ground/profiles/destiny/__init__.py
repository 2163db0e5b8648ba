"""MechWarrior: Destiny, with miniatures."""
