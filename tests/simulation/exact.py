"""The exact odds of a duel, by recursion over hit points. Nothing here uses roundkeeper."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

FIRST, SECOND, TOGETHER = "first", "second", "together"


class Odds(NamedTuple):
    wins: Fraction
    draws: Fraction
    rounds: Fraction


def exact_odds(ruleset, one, other):
    """For `one`, against `other`."""
    if ruleset == "4e":
        # Initiative is rolled once, and with equal modifiers either is as likely to lead.
        leads, follows = (_fight(ruleset, one, other, {order: 1}) for order in (FIRST, SECOND))
        return Odds(*((a + b) / 2 for a, b in zip(leads, follows, strict=True)))
    if ruleset == "2e":
        # A d10 for each side every round, with ties rolled again.
        return _fight(ruleset, one, other, {FIRST: Fraction(1, 2), SECOND: Fraction(1, 2)})
    # A d6 for each side every round. On a tie, claws strike together.
    orders = {FIRST: Fraction(15, 36), SECOND: Fraction(15, 36), TOGETHER: Fraction(6, 36)}
    return _fight(ruleset, one, other, orders)


def _damage(ruleset, who):
    """The chance of each amount from one attack."""
    chances = Counter()
    for d20, face in product(range(1, 21), range(1, who.die + 1)):
        critical = ruleset == "4e" and d20 == 20
        amount = who.die if critical else face if d20 >= who.needs else 0
        chances[amount] += Fraction(1, 20 * who.die)
    return chances


def _fight(ruleset, one, other, orders):
    rounds = list(
        product(orders.items(), _damage(ruleset, one).items(), _damage(ruleset, other).items())
    )

    @cache
    def odds(own_hp, foes_hp):
        if own_hp <= 0 or foes_hp <= 0:
            return Odds(Fraction(own_hp > 0), Fraction(max(own_hp, foes_hp) <= 0), Fraction(0))
        after = Counter()
        for (order, p), (dealt, q), (taken, r) in rounds:
            if order == FIRST and dealt >= foes_hp:
                taken = 0
            if order == SECOND and taken >= own_hp:
                dealt = 0
            after[own_hp - taken, foes_hp - dealt] += p * q * r
        # A round in which both miss only repeats this one.
        moves_on = 1 - after.pop((own_hp, foes_hp))
        wins, draws, more = (
            sum(chance * odds(*hp)[figure] for hp, chance in after.items()) for figure in range(3)
        )
        return Odds(wins / moves_on, draws / moves_on, (1 + more) / moves_on)

    return odds(one.hp, other.hp)
