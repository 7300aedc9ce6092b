"""AD&D 1st edition: ten segments, HIGH and LOW, and declared movement."""
