"""Maps that other programs drew."""
