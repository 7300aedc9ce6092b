from dataclasses import replace
from fractions import Fraction
from math import comb, sqrt

import pytest

from roundkeeper import compare, simulate
from roundkeeper.simulation.intervals import mean_interval, paired_interval, share_interval
from tests.simulation.exact import exact_odds
from tests.simulation.kit import ANN, BO, RULESETS, Duellist, brute, duel, written


def test_the_recursion_agrees_with_a_duel_worked_by_hand():
    # Any hit kills, and each hits half the time. In 1e a round ends with Ann alone standing with
    # chance 15/36 * 1/2 + 21/36 * 1/4 = 17/48, and with both down 1/24; it ends at all with 3/4.
    ann, bo = Duellist("Ann", 1, 11, 4), Duellist("Bo", 1, 11, 4)
    assert exact_odds("1e", ann, bo) == (Fraction(17, 36), Fraction(1, 18), Fraction(4, 3))
    assert exact_odds("2e", ann, bo) == (Fraction(1, 2), 0, Fraction(4, 3))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_duel_agrees_with_its_exact_odds(ruleset, tmp_path):
    truth, fights = exact_odds(ruleset, ANN, BO), 2000

    report = simulate(duel(tmp_path, ruleset), fights, seed=1, jobs=1)

    low, high = report.sides["west"].wins.interval
    assert low < truth.wins < high
    low, high = share_interval(round(report.draws * fights), fights)
    assert low <= truth.draws < high
    spread = sqrt(sum(p * (n - report.mean_rounds) ** 2 for n, p in report.rounds.items()))
    assert report.mean_rounds == pytest.approx(truth.rounds, abs=3 * spread / sqrt(fights))


def test_the_intervals_of_many_short_runs_cover_the_truth_about_95_times_in_100(tmp_path):
    ann, bo = replace(ANN, hp=3), replace(BO, hp=2)
    truth, fight = exact_odds("2e", ann, bo).wins, duel(tmp_path, "2e", ann, bo)

    runs = [simulate(fight, 30, seed=seed, jobs=1).sides["west"].wins for seed in range(200)]

    # 190 are expected, give or take 3.
    assert 181 <= sum(run.interval[0] <= truth <= run.interval[1] for run in runs) <= 199


@pytest.mark.parametrize("truth", [0.01, 0.05, 0.3, 0.5, 0.9])
def test_over_every_possible_run_a_share_is_covered_about_95_times_in_100(truth):
    n, covered = 1000, 0
    for count in range(n + 1):
        low, high = share_interval(count, n)
        covered += (
            (low <= truth <= high) * comb(n, count) * truth**count * (1 - truth) ** (n - count)
        )
    assert 0.94 < covered < 0.965


@pytest.mark.parametrize(("gain", "loss"), [(0.1, 0.1), (0.2, 0.05), (0.03, 0.06), (0.4, 0.0)])
def test_over_every_possible_run_a_difference_is_covered_about_95_times_in_100(gain, loss):
    n, covered = 200, 0
    for gained in range(n + 1):
        for lost in range(n + 1 - gained):
            low, high = paired_interval(gained, lost, n)
            chance = gain**gained * loss**lost * (1 - gain - loss) ** (n - gained - lost)
            if low <= gain - loss <= high:
                covered += comb(n, gained) * comb(n - gained, lost) * chance
    assert 0.94 < covered < 0.965


def test_intervals_match_worked_examples():
    # With none seen, Wilson's upper limit is z^2 / (n + z^2).
    assert share_interval(0, 100) == pytest.approx((0, 3.8415 / 103.8415), abs=1e-5)
    # 1, 2, 3 and 6 have mean 3 and variance 14/3.
    half = 1.96 * sqrt(14 / 3 / 4)
    assert mean_interval(12, 50, 4) == pytest.approx((3 - half, 3 + half), abs=1e-3)


def test_a_comparison_finds_the_exact_difference_more_closely_than_two_separate_runs(tmp_path):
    truth = exact_odds("2e", replace(ANN, hp=11), BO).wins - exact_odds("2e", ANN, BO).wins

    before, after = compare(duel(tmp_path, "2e"), "Ann.hp=9,11", 800, seed=1, jobs=1).variants

    low, high = after.difference.wins.interval
    assert 0 < low < truth < high
    unpaired = 2 * 1.96 * sqrt(sum(v.wins["west"] * v.wins["east"] / 800 for v in (before, after)))
    assert high - low < unpaired / 2


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_stalemate_is_a_draw_at_the_round_cap(ruleset, tmp_path):
    sides = {"west": [brute(ruleset, ANN, at="A1")], "east": [brute(ruleset, BO, at="C1")]}

    report = simulate(written(tmp_path, ruleset, sides, map=".#.\n.#.\n"), 2, seed=1, jobs=1)

    assert (report.draws, report.stalemates, report.wins) == (1, 1, {"west": 0, "east": 0})
    assert report.mean_rounds == report.round_cap == 100
