"""This package holds the words for what naval rule sets share."""
