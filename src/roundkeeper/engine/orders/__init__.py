"""Typed orders: their grammar, and those that mean the same in every game."""
