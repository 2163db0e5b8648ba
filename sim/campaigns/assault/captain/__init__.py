"""The captain gives a campaign's formations and ships their orders."""
