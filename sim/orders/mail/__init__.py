"""This converts from a file, or an email as it was saved or pasted, to the lines that its writer meant as orders."""
