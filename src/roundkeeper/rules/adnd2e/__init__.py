"""AD&D 2nd edition with phase initiative. Start reading at `round`."""
