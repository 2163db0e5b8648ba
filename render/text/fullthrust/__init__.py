"""The words for Full Thrust."""
