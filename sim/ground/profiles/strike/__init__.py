"""This package holds the profile for single 'Mechs and squads, each with an Alpha Strike card."""
