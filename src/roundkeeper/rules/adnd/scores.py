"""Classes, hit dice, abilities and sizes, as both editions write them."""

import re
from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from roundkeeper.errors import InputError
from roundkeeper.names import exactly, lookup, quoted, typewritten, whole_number

T = TypeVar("T")

WARRIOR, PRIEST, ROGUE, WIZARD = "warrior", "priest", "rogue", "wizard"
GROUP_OF = {
    **dict.fromkeys(("fighter", "warrior", "paladin", "ranger"), WARRIOR),
    **dict.fromkeys(("cleric", "priest", "druid"), PRIEST),
    **dict.fromkeys(("thief", "rogue", "bard", "assassin"), ROGUE),
    **dict.fromkeys(("mage", "wizard", "magic-user", "illusionist"), WIZARD),
}

SIZES = "TSMLHG"
_SIZE_WORDS = ("tiny", "small", "medium", "large", "huge", "gargantuan", "man-sized")
_PLUS = re.compile(r"(.+?),? ?([+-]\d{1,2})|([+-]\d{1,2}) (.+)")


class HitDice(Struct, frozen=True, order=True, gc=False):
    dice: float = 1
    plus: int = 0

    def __str__(self) -> str:
        dice = f"{self.dice:g}" if self.dice >= 1 else f"1/{round(1 / self.dice)}"
        return f"{dice}{self.plus:+}" if self.plus else dice

    @property
    def under_one(self) -> bool:
        return self.dice < 1 or (self.dice == 1 and self.plus < 0)

    @property
    def hit_points(self) -> str:
        if self.dice < 1:
            return f"1d{round(8 * self.dice)}"
        return f"{int(self.dice)}d8{self.plus:+}".removesuffix("+0")

    @property
    def saving_level(self) -> int:
        """Its hit dice, and one more for every 4 extra hit points or part of 4."""
        return 0 if self.under_one else int(self.dice) + (max(0, self.plus) + 3) // 4


def row_for(rows: Mapping[int, T], score: int) -> T:
    """Read a table whose rows are given by their lowest score, in rising order."""
    return rows[max((lowest for lowest in rows if lowest <= score), default=min(rows))]


def backstab_multiplier(thief_level: int) -> int:
    return row_for({1: 2, 5: 3, 9: 4, 13: 5}, thief_level)


def parse_hit_dice(text: str) -> HitDice:
    spelt = typewritten(text).replace("\u2044", "/").replace(" ", "")
    fractions = {"1/2": 0.5, "0.5": 0.5, ".5": 0.5, "1/4": 0.25, "0.25": 0.25, "1/8": 0.125}
    if spelt in fractions:
        return HitDice(fractions[spelt])
    found = re.fullmatch(r"([1-9]\d?)([+-]\d{1,3})?", spelt)
    if not found:
        raise InputError(f"{quoted(text)} is not hit dice, such as 3, 4+1, 1-1 or 1/2", about=text)
    return HitDice(int(found[1]), int(found[2] or 0))


def parse_classes(text: str) -> tuple[str, ...]:
    classes = tuple(lookup(part, GROUP_OF, "class") for part in text.split("/"))
    if len(set(classes)) < len(classes):
        raise InputError(f"{quoted(text)} names a class twice", about=text)
    return classes


def parse_levels(text: str) -> tuple[int, ...]:
    return tuple(whole_number(part, 0, 40) for part in text.split("/"))


def parse_strength(text: str) -> int:
    """In hundredths, so that 18/76 is 1876 and sorts between 18 and 19. 18/00 is 1899."""
    if found := re.fullmatch(r"18 ?[/.(] ?(\d\d|100)%?\)?", text.strip()):
        return 1800 + min(int(found[1]) or 99, 98 if found[1] == "99" else 99)
    return 100 * whole_number(text, 1, 25)


def parse_size(text: str) -> str:
    return exactly(text, SIZES) or lookup(text, _SIZE_WORDS, "size")[0].upper()


def parse_move(text: str) -> int:
    """In feet a round. The books' figure, with or without its inch mark, is a tenth of that."""
    found = re.fullmatch(r"(\d{1,4}) ?(\"|ft\.?|feet|')?", typewritten(text).strip().lower())
    if not found:
        raise InputError(f"{quoted(text)} is not a move rate, such as 12 or 90 ft", about=text)
    if found[2] in (None, '"'):
        return 10 * whole_number(found[1], 0, 99)
    return whole_number(found[1], 0, 990)


def with_plus(text: str) -> tuple[str, int]:
    """`long sword +1` or `+1 long sword` as a name and a plus."""
    found = _PLUS.fullmatch(typewritten(text).strip())
    if not found:
        return text, 0
    return found[1] or found[4], whole_number(found[2] or found[3], -20, 20)
