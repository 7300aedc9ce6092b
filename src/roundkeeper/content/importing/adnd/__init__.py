"""AD&D stat blocks, in the modules' one-line style and the monster books' columns."""
