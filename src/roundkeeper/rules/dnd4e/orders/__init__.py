"""The typed orders of 4e."""
