"""These modules read a scenario's data, and write it for the survivors' next battle."""
