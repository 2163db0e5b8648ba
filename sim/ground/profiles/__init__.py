"""Each profile supplies what differs at one scale of play."""
