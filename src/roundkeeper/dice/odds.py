"""The exact chance of each total."""

from collections import Counter
from fractions import Fraction
from math import comb, prod

from roundkeeper.dice.notation import Dice, Pool
from roundkeeper.errors import InputError

MOST_FACES = 400


def chances(dice: Dice) -> dict[int, Fraction]:
    if sum(dice.sides) > MOST_FACES or len(dice.pools) > 3:
        raise InputError(f"exact odds stop at three kinds of dice and {MOST_FACES} faces in all")
    ways = Counter({dice.bonus: 1})
    for pool in dice.pools:
        ways = _add(ways, _ways(pool))
    throws = prod(dice.sides)
    return {total: Fraction(count, throws) for total, count in sorted(ways.items())}


def _ways(pool: Pool) -> Counter[int]:
    """Deal the dice out face by face, best first, so that the first ones dealt are those kept."""
    keep = abs(pool.keep) or pool.count
    faces = range(1, pool.sides + 1) if pool.keep < 0 else range(pool.sides, 0, -1)
    ways = Counter({(0, 0): 1})
    for face in faces:
        after: Counter[tuple[int, int]] = Counter()
        for (dealt, total), count in ways.items():
            for showing in range(pool.count - dealt + 1):
                kept = max(0, min(showing, keep - dealt))
                orders = comb(pool.count - dealt, showing)
                after[dealt + showing, total + kept * face * pool.times] += count * orders
        ways = after
    return Counter({total: n for (dealt, total), n in ways.items() if dealt == pool.count})


def _add(first: Counter[int], second: Counter[int]) -> Counter[int]:
    ways: Counter[int] = Counter()
    for one, count in first.items():
        for other, times in second.items():
            ways[one + other] += count * times
    return ways


def describe_odds(dice: Dice, at_least: int | None) -> str:
    odds = chances(dice)
    if at_least is not None:
        chance = sum(share for total, share in odds.items() if total >= at_least)
        return f"{dice} reaches {at_least} or more {float(chance):.1%} of the time ({chance})."
    mean = float(sum(total * share for total, share in odds.items()))
    rows = [f"{total}\t{float(share):.1%}" for total, share in odds.items() if share * 2000 >= 1]
    return "\n".join([f"{dice} averages {mean:g}.", *rows])
