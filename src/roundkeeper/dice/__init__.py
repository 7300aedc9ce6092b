"""Dice: notation, repeatable rolling and exact odds."""

from roundkeeper.dice.notation import MOST_DICE, Dice, Pool, parse_dice
from roundkeeper.dice.rolling import keyed_faces

D4, D6, D10, D20 = (parse_dice(f"d{sides}") for sides in (4, 6, 10, 20))

__all__ = ["D4", "D6", "D10", "D20", "MOST_DICE", "Dice", "Pool", "keyed_faces", "parse_dice"]
