"""What a change does. Variants play the same numbered fights, so luck largely cancels out."""

from collections import Counter

from msgspec import Struct

from roundkeeper.names import listed
from roundkeeper.simulation.intervals import Interval, mean_interval, paired_interval
from roundkeeper.simulation.playing import Result, Row
from roundkeeper.simulation.report import FailedFight, Report, SideReport, Tally
from roundkeeper.simulation.variants import ALL, Variants

NO_CLEAR_DIFFERENCE = "no clear difference"


class Change(Struct, frozen=True):
    by: float
    interval: Interval

    @property
    def is_clear(self) -> bool:
        return not self.interval[0] <= 0 <= self.interval[1]


class Difference(Struct, frozen=True):
    """A variant less the baseline, for the party."""

    wins: Change
    any_death: Change
    wipe: Change
    rounds: Change
    fights_changed: float
    """The share of fights in which any figure came out otherwise."""
    verdict: str

    @property
    def is_clear(self) -> bool:
        return self.wins.is_clear or self.any_death.is_clear or self.wipe.is_clear


class Variant(Struct, frozen=True, kw_only=True):
    value: str | int
    wins: dict[str, float]
    draws: float
    stalemates: float
    mean_rounds: float
    mean_attacks: float
    sides: dict[str, SideReport]
    difference: Difference | None
    """None for the baseline."""
    failed: int
    failures: list[FailedFight]


class Comparison(Struct, frozen=True, kw_only=True):
    title: str
    ruleset: str
    vary: str
    fights: int
    """For each variant. A fight that failed in any of them is left out of them all."""
    requested: int
    seed: int
    party: str
    baseline: str | int
    variants: list[Variant]
    """In the order given; for `all`, the baseline and then the greatest change first."""
    fairest: int | None
    """Of a range of numbers, the one that brings the party's wins nearest to half."""
    round_cap: int
    assumptions: list[str]
    unplayed: list[str]


class _Pairs:
    """One variant beside the baseline, fight by fight."""

    def __init__(self, party: str) -> None:
        self.party = party
        self.turned = {figure: Counter[int]() for figure in ("wins", "any_death", "wipe")}
        self.fights = self.changed = self.rounds = self.rounds_squared = 0

    def add(self, baseline: Result, variant: Result) -> None:
        self.fights += 1
        self.changed += baseline != variant
        outcomes = zip(self._outcome(baseline), self._outcome(variant), strict=True)
        for turned, (before, after) in zip(self.turned.values(), outcomes, strict=True):
            turned[after - before] += 1
        self.rounds += variant.rounds - baseline.rounds
        self.rounds_squared += (variant.rounds - baseline.rounds) ** 2

    def difference(self) -> Difference:
        n = self.fights
        wins, any_death, wipe = (
            Change((turned[1] - turned[-1]) / n, paired_interval(turned[1], turned[-1], n))
            for turned in self.turned.values()
        )
        rounds = Change(self.rounds / n, mean_interval(self.rounds, self.rounds_squared, n))
        clear = [
            f"{'more' if change.by > 0 else 'fewer'} {figure}"
            for figure, change in (("wins", wins), ("deaths", any_death), ("wipes", wipe))
            if change.is_clear
        ]
        verdict = f"{listed(clear)} for {self.party}" if clear else NO_CLEAR_DIFFERENCE
        if not self.changed:
            verdict += ": it changed no fight"
        return Difference(wins, any_death, wipe, rounds, self.changed / n, verdict)

    def _outcome(self, result: Result) -> tuple[bool, bool, bool]:
        losses = result.sides[self.party]
        return result.winner == self.party, losses.deaths > 0, losses.wiped


class PairedTally:
    def __init__(self, variants: Variants, seed: int, requested: int) -> None:
        self.variants = variants
        self.tallies = [Tally(scenario, seed, requested) for scenario in variants.scenarios]
        self._pairs = [_Pairs(self.tallies[variants.baseline].cast.party) for _ in self.tallies]

    def add(self, row: Row) -> None:
        spoilt = any(result.error for result in row)
        for tally, pairs, result in zip(self.tallies, self._pairs, row, strict=True):
            if result.error or not spoilt:
                tally.add(result)
            if not spoilt:
                pairs.add(row[self.variants.baseline], result)

    def report(self) -> Comparison:
        reports = [tally.report() for tally in self.tallies]
        baseline, values = reports[self.variants.baseline], self.variants.values
        variants = [
            _variant(value, report, None if report is baseline else pairs.difference())
            for value, report, pairs in zip(values, reports, self._pairs, strict=True)
        ]
        if self.variants.vary == ALL:
            variants.sort(key=_weight, reverse=True)
        # Of two walkovers, the longer is the nearer to a fight.
        unfairness = {
            variant.value: (abs(variant.wins[baseline.party] - 0.5), -variant.mean_rounds)
            for variant in variants
            if isinstance(variant.value, int)
        }
        return Comparison(
            title=baseline.title,
            ruleset=baseline.ruleset,
            vary=self.variants.vary,
            fights=baseline.fights,
            requested=baseline.requested,
            seed=baseline.seed,
            party=baseline.party,
            baseline=values[self.variants.baseline],
            variants=variants,
            fairest=min(unfairness, key=unfairness.__getitem__, default=None),
            round_cap=baseline.round_cap,
            assumptions=baseline.assumptions,
            unplayed=baseline.unplayed,
        )


def _variant(value: str | int, report: Report, difference: Difference | None) -> Variant:
    return Variant(
        value=value,
        wins=report.wins,
        draws=report.draws,
        stalemates=report.stalemates,
        mean_rounds=report.mean_rounds,
        mean_attacks=report.mean_attacks,
        sides=report.sides,
        difference=difference,
        failed=report.failed,
        failures=report.failures,
    )


def _weight(variant: Variant) -> tuple[bool, bool, float, float]:
    """The baseline first. A clear change outranks a larger one that may be luck."""
    if (difference := variant.difference) is None:
        return True, True, 0, 0
    size = max(abs(each.by) for each in (difference.wins, difference.any_death, difference.wipe))
    return False, difference.is_clear, size, difference.fights_changed
