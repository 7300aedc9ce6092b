"""The simulator's speed, scaling and memory: python -m benchmarks.simulator [RULESET...]"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from roundkeeper import simulate
from roundkeeper.dice import parse_dice
from roundkeeper.engine import referee
from roundkeeper.engine.events import Attacked, Damaged
from roundkeeper.reading.document import parse_yaml
from roundkeeper.simulation.scenario import Scenario, Written, scenario_of
from roundkeeper.simulation.workers import cores

RULESETS = ("1e", "2e", "4e")
FIGHTS = 300
REPEATS = 3

# A process's peak memory counts its parent's at the fork, so a small one stands between.
_PEAK_OF = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / (2**20 if sys.platform == "darwin" else 2**10))
"""


class Brawler(NamedTuple):
    side: str
    hp: int
    needs: int
    dice: tuple[int, ...]
    bonus: int


def main(rulesets: tuple[str, ...] = RULESETS) -> None:
    files = {name: Path(__file__).with_name(f"5v8-{name}.yaml") for name in rulesets}
    print(f"Simulator, 5 v 8, one core, by processor time (best of {REPEATS} x {FIGHTS} fights)")
    print("      fights/s  attacks/s  bare fights/s  bare attacks/s  bare/ours, by attack")
    for name, file in files.items():
        print(f"{name:4}{_speed(file)}")
    print("\nOne creature's turn, in microseconds")
    print("      5 v 8  50 v 80  ratio")
    for name, file in files.items():
        few, many = _turn_cost(file, 1), _turn_cost(file, 10)
        print(f"{name:4}{few:7.0f}{many:9.0f}{many / few:7.2f}")
    print(f"\nFights/s by the clock, pool start included ({cores()} cores here), and peak memory")
    print("      1 job  2 jobs  ratio  MB, 100 fights  MB, 1,000")
    for name, file in files.items():
        one, two = (_by_the_clock(file, jobs) for jobs in (1, 2))
        short, long = _peak(file, 100), _peak(file, 1000)
        print(f"{name:4}{one:7.0f}{two:8.0f}{two / one:7.2f}{short:>16}{long:>11}")


def _speed(file: Path) -> str:
    seconds, report = _best_of(lambda seed: simulate(file, FIGHTS, seed=seed, jobs=1))
    assert not report.failed, report.failures
    brawlers, bare_fights = _brawlers(scenario_of(file)), 10 * FIGHTS
    bare_seconds, bare_attacks = _best_of(lambda seed: _bare_loop(brawlers, bare_fights, seed))
    ours, bare = FIGHTS * report.mean_attacks / seconds, bare_attacks / bare_seconds
    return (
        f"{FIGHTS / seconds:10,.0f}{ours:11,.0f}{bare_fights / bare_seconds:15,.0f}"
        f"{bare:16,.0f}{bare / ours:22.0f}"
    )


def _best_of(work: Callable[[int], Any]) -> tuple[float, Any]:
    """Each run has its own seed, or the routes remembered from the first would flatter the rest."""
    runs = []
    for seed in range(1, REPEATS + 1):
        start = time.process_time()
        result = work(seed)
        runs.append((time.process_time() - start, result))
    return min(runs, key=lambda run: run[0])


def _brawlers(scenario: Scenario) -> list[Brawler]:
    """The same creatures, with the chance to hit and the usual damage that they show in play."""
    events = [e for seed in range(50) for e in referee.play_out(scenario.seeded(seed)).events]
    brawlers = []
    for creature in scenario.seeded(0).state.creatures.values():
        own = [event for event in events if event.actor == creature.name]
        hits = [event.hit for event in own if isinstance(event, Attacked)] or [True]
        wounds = Counter(event.dice for event in own if type(event) is Damaged and event.dice)
        dice = parse_dice(wounds.most_common(1)[0][0] if wounds else "1d4")
        needs = 21 - max(1, round(20 * sum(hits) / len(hits)))
        brawlers.append(Brawler(creature.side, creature.hp, needs, dice.sides, dice.bonus))
    return brawlers


def _bare_loop(brawlers: list[Brawler], fights: int, seed: int) -> int:
    """The baseline: each in turn rolls against the first enemy standing. No grid, rules or log."""
    roll, attacks = random.Random(seed).randint, 0
    foes = [[n for n, other in enumerate(brawlers) if other.side != b.side] for b in brawlers]
    for _ in range(fights):
        hp, fighting = [brawler.hp for brawler in brawlers], True
        while fighting:
            for number, (_, _, needs, dice, bonus) in enumerate(brawlers):
                if hp[number] <= 0:
                    continue
                for target in foes[number]:
                    if hp[target] > 0:
                        break
                else:
                    fighting = False
                    break
                attacks += 1
                if roll(1, 20) >= needs:
                    hp[target] -= bonus + sum([roll(1, sides) for sides in dice])
    return attacks


def _turn_cost(file: Path, times: int) -> float:
    """Two lines in an open room. It grows in length alone, so they have as far to close."""
    document = parse_yaml(file.read_text(encoding="utf-8")).plain()
    document["map"] = f"20x{20 * times}"
    for entries in document["sides"].values():
        for entry in entries:
            entry["count"] = times * int(entry.get("count", 1))
            del entry["at"]
    scenario = scenario_of(Written(json.dumps(document)))

    def play(run: int) -> range:
        seeds = range(100 * run, 100 * run + 100 // times)
        for seed in seeds:
            referee.play_out(scenario.seeded(seed))
        return seeds

    seconds, seeds = _best_of(play)
    return 1e6 * seconds / sum(_turns(scenario, seed) for seed in seeds)


def _turns(scenario: Scenario, seed: int) -> int:
    """One for each creature that is up as a round begins."""
    table, turns, counted = scenario.seeded(seed), 0, 0
    state = table.state
    while not state.over and state.round <= referee.LAST_ROUND:
        if state.round > counted:
            counted = state.round
            turns += sum(not table.rules.is_helpless(creature) for creature in state.on_map())
        table.play_step()
    return turns


def _by_the_clock(file: Path, jobs: int) -> float:
    start = time.perf_counter()
    report = simulate(file, 4 * FIGHTS, seed=1, jobs=jobs)
    return report.fights / (time.perf_counter() - start)


def _peak(file: Path, fights: int) -> str:
    """Of the largest process of the command."""
    if sys.platform == "win32":
        return "not measured"
    command = [sys.executable, "-m", "roundkeeper", "simulate", str(file), "-n", str(fights)]
    return f"{float(subprocess.check_output([sys.executable, '-c', _PEAK_OF, *command])):.0f}"


if __name__ == "__main__":
    main(tuple(sys.argv[1:]) or RULESETS)
