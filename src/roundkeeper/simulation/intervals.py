"""95% intervals. Everything is counted in whole numbers first, so no order of adding matters."""

from math import sqrt
from statistics import NormalDist

Interval = tuple[float, float]

Z = NormalDist().inv_cdf(0.975)


def share_interval(count: int, fights: int) -> Interval:
    """Wilson's score interval, which stays honest near 0 and 1, where the odds of a wipe lie."""
    middle = (count + Z * Z / 2) / (fights + Z * Z)
    half = Z * sqrt(count * (fights - count) / fights + Z * Z / 4) / (fights + Z * Z)
    return (middle - half if count else 0.0, middle + half if count < fights else 1.0)


def paired_interval(gained: int, lost: int, fights: int) -> Interval:
    """For the change in a share, from the fights that a change turned one way and the other.

    This is Agresti and Min's interval: half a fight is added to each of the four kinds of pair,
    so that a run in which no fight turned does not claim that none could.
    """
    pairs, change = fights + 2, gained - lost
    half = Z * sqrt(gained + lost + 1 - change * change / pairs) / pairs
    return max(-1.0, change / pairs - half), min(1.0, change / pairs + half)


def mean_interval(total: int, squares: int, fights: int) -> Interval:
    """From the sum of the values and the sum of their squares."""
    mean = total / fights
    variance = (squares * fights - total * total) / (fights * max(1, fights - 1))
    half = Z * sqrt(variance / fights)
    return mean - half, mean + half
