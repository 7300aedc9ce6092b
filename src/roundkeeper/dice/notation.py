"""Dice as players write them: `1D8 + 2`, `d%`, `2d6x2`, `4d6kh3`, `2-7`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from roundkeeper.errors import InputError
from roundkeeper.names import quoted, typewritten

MOST_DICE = 1000
MOST_SIDES = 10_000
LONGEST_NOTATION = 200

_REAL_DICE = (4, 6, 8, 10, 12, 20, 3, 100)
_TERM = re.compile(
    r"(?P<sign>[+-])(?:(?P<count>\d*)d(?P<sides>\d+|%)(?:k(?P<end>[hl]?)(?P<keep>\d+))?"
    r"(?:[x*](?P<times>\d+))?|(?P<flat>\d+))(?=[+-]|$)"
)


@dataclass(frozen=True)
class Pool:
    """Like dice thrown together. The highest `keep` of them count, or if negative the lowest."""

    count: int
    sides: int
    keep: int = 0
    times: int = 1

    def total(self, faces: Sequence[int]) -> int:
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
        return sum(faces) * self.times

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        times = f"x{abs(self.times)}" if abs(self.times) != 1 else ""
        return f"{'-' if self.times < 0 else '+'}{self.count}d{self.sides}{keep}{times}"


@dataclass(frozen=True)
class Dice:
    pools: tuple[Pool, ...] = ()
    bonus: int = 0

    def __post_init__(self) -> None:
        count = sum(pool.count for pool in self.pools)
        if count > MOST_DICE:
            raise InputError(f"{count:,} dice are too many: the limit is {MOST_DICE:,} in a roll")

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """The size of each die, in the order in which faces are given."""
        return tuple(pool.sides for pool in self.pools for _ in range(pool.count))

    @cached_property
    def _all_count_once(self) -> bool:
        return all(pool.times == 1 and not pool.keep for pool in self.pools)

    def total(self, faces: Sequence[int]) -> int:
        if self._all_count_once:
            return self.bonus + sum(faces)
        total, start = self.bonus, 0
        for pool in self.pools:
            total += pool.total(faces[start : start + pool.count])
            start += pool.count
        return total

    @cached_property
    def lowest(self) -> int:
        return self.bonus + sum(min(_ends(pool)) for pool in self.pools)

    @cached_property
    def highest(self) -> int:
        return self.bonus + sum(max(_ends(pool)) for pool in self.pools)

    @cached_property
    def middle(self) -> float:
        """Halfway between the extremes: the mean, unless dice are dropped."""
        return (self.lowest + self.highest) / 2

    def plus(self, other: "Dice") -> "Dice":
        return Dice(self.pools + other.pools, self.bonus + other.bonus)

    def times(self, factor: int) -> "Dice":
        pools = tuple(replace(pool, times=pool.times * factor) for pool in self.pools)
        return Dice(pools, self.bonus * factor)

    @cached_property
    def notation(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus or not self.pools else ""
        return ("".join(map(str, self.pools)) + bonus).removeprefix("+")

    def __str__(self) -> str:
        return self.notation


@lru_cache(maxsize=2048)
def parse_dice(text: str) -> Dice:
    spelt = typewritten(text).lower().strip()
    # Closing up "1d6 2" would make it a d62.
    if len(spelt) > LONGEST_NOTATION or re.search(r"\d\s+\d|\d{7}", spelt):
        raise _not_dice(text)
    try:
        return _parse(re.sub(r"\s+", "", spelt), text)
    except InputError as error:
        error.about = text
        raise


def _parse(spelt: str, text: str) -> Dice:
    if whole := re.fullmatch(r"\(([^()]+)\)[x*](\d+)", spelt):
        return _parse(whole[1], text).times(int(whole[2]))
    if span := re.fullmatch(r"(\d+)-(\d+)([+-]\d+)?", spelt):
        return _from_range(int(span[1]), int(span[2]), text).plus(Dice(bonus=int(span[3] or 0)))
    if re.search(r"[+-]\d+[x*]\d+$", spelt):
        raise InputError(f"{quoted(text)} can be read two ways: write (1d4+1)x10 or 1d4+10")

    rest = spelt if spelt.startswith(("+", "-")) else "+" + spelt
    pools, bonus, position = [], 0, 0
    while position < len(rest):
        term = _TERM.match(rest, position)
        if not term:
            raise _not_dice(text)
        sign = -1 if term["sign"] == "-" else 1
        if term["flat"]:
            bonus += sign * int(term["flat"])
        else:
            pools.append(_pool(term, sign, text))
        position = term.end()
    return Dice(tuple(pools), bonus)


def _pool(term: re.Match[str], sign: int, text: str) -> Pool:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] in ("%", "00") else int(term["sides"])
    keep = int(term["keep"] or 0)
    if not count or not 1 <= sides <= MOST_SIDES:
        raise InputError(f"{quoted(text)} needs at least one die, of 1 to {MOST_SIDES:,} sides")
    if term["keep"] and not 1 <= keep <= count:
        raise InputError(f"{quoted(text)} keeps {keep} of {count} dice")
    return Pool(count, sides, -keep if term["end"] == "l" else keep, sign * int(term["times"] or 1))


def _from_range(low: int, high: int, text: str) -> Dice:
    """The books' ranges: plain dice where they fit (3-12 is 3d4), else few dice and a bonus."""
    if not 0 < high - low < MOST_SIDES:
        raise InputError(f"{quoted(text)} is not a range that dice can roll, such as 2-7")
    if low and high % low == 0 and high // low in _REAL_DICE:
        return Dice((Pool(low, high // low),))
    for count in range(1, 21):
        for sides in _REAL_DICE:
            if count * (sides - 1) == high - low and count <= max(low, 1):
                return Dice((Pool(count, sides),), low - count)
    return Dice((Pool(1, high - low + 1),), low - 1)


def _ends(pool: Pool) -> tuple[int, int]:
    kept = abs(pool.keep) or pool.count
    return kept * pool.times, kept * pool.sides * pool.times


def _not_dice(text: str) -> InputError:
    return InputError(f"{quoted(text)} is not dice: write them like 1d8+2, d% or 2-7", about=text)
