"""How quickly the table answers, tactics play and the command starts."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from roundkeeper import Fight
from roundkeeper.content.encounter import load_encounter
from roundkeeper.engine.referee import play_out, seeded

ENCOUNTERS = {"5 v 8, 2e": str(Path(__file__).with_name("5v8-2e.yaml"))}
ENCOUNTERS |= {name: name for name in ("crypt-1e", "bridge-4e")}
SAVED_FIGHTS, UNWATCHED_FIGHTS = 20, 300


def answer_times(source: str, folder: Path) -> list[float]:
    """Milliseconds for the heaviest kind of answer, with its save.

    That is `next` with tactics playing everyone: in AD&D it declares and plays a whole round.
    """
    times = []
    for seed in range(SAVED_FIGHTS):
        with Fight.open(source, seed=seed, auto=True) as fight:
            fight.save(folder / f"{seed}.fight")
            while not fight.finished:
                start = time.perf_counter()
                fight.order("next")
                times.append(1000 * (time.perf_counter() - start))
    return times


def fights_a_second(source: str) -> float:
    encounter = load_encounter(source)
    start = time.perf_counter()
    for seed in range(UNWATCHED_FIGHTS):
        play_out(seeded(encounter.rules, encounter.start, seed))
    return UNWATCHED_FIGHTS / (time.perf_counter() - start)


def help_seconds() -> float:
    times = []
    for _ in range(9):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "roundkeeper", "--help"], capture_output=True, check=True
        )
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    for name, source in ENCOUNTERS.items():
        with tempfile.TemporaryDirectory() as folder:
            times = answer_times(source, Path(folder))
        slow = statistics.quantiles(times, n=20)[-1]
        rate = fights_a_second(source)
        print(f"{name}: answer {slow:.1f} ms at p95 of {len(times)}; {rate:.0f} fights/s")
    print(f"roundkeeper --help: {help_seconds():.2f} s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    main()
