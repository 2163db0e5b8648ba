"""These modules read a planetary assault's file, and a referee's changes to it."""
