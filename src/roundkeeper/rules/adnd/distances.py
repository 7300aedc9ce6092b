"""Distances in definitions: squares of 5 ft, unless `ft` follows."""

import re

from roundkeeper.names import typewritten

FEET_A_SQUARE = 5

_IN_FEET = re.compile(r"(.+?) ?(?:ft\.?|feet|')", re.IGNORECASE)


def without_feet(text: str) -> tuple[str, bool]:
    found = _IN_FEET.fullmatch(typewritten(text).strip())
    return (found[1], True) if found else (text, False)


def in_squares(formula: str) -> str:
    """`60+10n ft` as a formula in squares."""
    number, in_feet = without_feet(formula)
    if not in_feet:
        return formula
    if number.isdecimal() and len(number) < 7:
        return str(int(number) // FEET_A_SQUARE)
    return f"({number})/{FEET_A_SQUARE}"


def feet(squares: int) -> str:
    return f"{squares * FEET_A_SQUARE} ft"
