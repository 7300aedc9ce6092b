"""D&D 4th edition, with ten house rules."""
