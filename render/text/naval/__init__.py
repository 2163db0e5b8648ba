"""The words for what naval rule sets share."""
